"""Kills the editor as it works: python -m tests.stress.kills --seconds 600 --seed 1

Each round starts it, adds nodes by keyboard, and kills it. The nodes left on disk tell which edits
survived. After the options may come the command of an installed program.
"""

import random
import shutil
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

import bnstudio
from bnstudio import Network, Node
from tests.stress.setting import ROOT, options_parser, own_desktop, scratch_folder

MOST_SECONDS_LOST = 30
MOMENTS = ("during a save", "at random", "during a recovery copy", "long after a save")
FROM_SOURCE = [sys.executable, str(ROOT / "main.py")]


class Outcome(NamedTuple):
    edits: int
    seconds_lost: float
    mid_write: bool
    faults: list[str]


def slow_to_save(seed):
    roots = [Node(f"R{at}", ["a", "b"], table=[0.5, 0.5]) for at in range(13)]
    table = np.random.default_rng(seed).dirichlet([1] * 4, 2 ** len(roots))
    return Network([*roots, Node("Wide", list("wxyz"), [root.name for root in roots], table)])


def snapshot(folder):
    try:
        return {path: path.stat().st_mtime_ns for path in folder.glob("*bnjson*")}
    except FileNotFoundError:
        return None


def await_writing(folder, before):
    deadline = time.monotonic() + 20
    while snapshot(folder) == before:
        assert time.monotonic() < deadline, f"nothing was written in {folder}"
        time.sleep(0.0001)


def one_round(scratch, environment, program, chance, moment, seconds):
    file, recovery = (
        scratch / "files/work.bnjson",
        scratch / ".local/share/bnstudio/bnstudio/recovery",
    )
    for folder in (file.parent, recovery):
        shutil.rmtree(folder, ignore_errors=True)
    file.parent.mkdir()
    original, edited = slow_to_save(chance.randrange(2**32)), []
    bnstudio.save(original, file)

    def xdotool(*arguments):
        return subprocess.Popen(["xdotool", *arguments], env=environment, stdout=subprocess.DEVNULL)

    with subprocess.Popen([*program, file], cwd=file.parent, env=environment) as editor:
        try:
            await_window(xdotool, editor)
            end = time.monotonic() + seconds
            while time.monotonic() < end or not edited:
                if edited and moment != "long after a save" and chance.random() < 0.15:
                    xdotool("key", "ctrl+s").wait()
                edited.append(time.monotonic())
                xdotool("key", "Insert", "Return").wait()
                time.sleep(chance.uniform(0.05, 0.6))
            if moment == "during a save":
                before, keys = snapshot(file.parent), xdotool("key", "ctrl+s")
                await_writing(file.parent, before)
            elif moment == "during a recovery copy":
                edited.append(time.monotonic())
                before, keys = snapshot(recovery), xdotool("key", "Insert", "Return")
                await_writing(recovery, before)
            else:
                keys = xdotool("sleep", "0")
            time.sleep(chance.choice([0, 0, chance.uniform(0, 0.003)]))
            faults = [] if editor.poll() is None else [f"it had ended, with {editor.returncode}"]
        finally:
            editor.kill()
            killed = time.monotonic()
    keys.wait()

    kept = 0
    for path in (file, *recovery.glob("*.bnjson")):
        try:
            found = bnstudio.load(path)
        except bnstudio.Error as error:
            faults.append(f"damaged: {error}")
            continue
        kept = max(kept, len(found) - len(original))
        if not all(np.array_equal(found.table(v), original.table(v)) for v in original):
            faults.append(f"damaged: {path} has other numbers")
    lost = killed - edited[kept] if kept < len(edited) else 0
    faults += [f"lost {lost:.0f} seconds of work"] * (lost > MOST_SECONDS_LOST)
    return Outcome(len(edited), lost, any(scratch.rglob("*.tmp")), faults)


def await_window(xdotool, editor):
    deadline = time.monotonic() + 60
    search = ("search", "--onlyvisible", "--name", "^work.bnjson", "windowfocus", "--sync")
    while xdotool(*search).wait():
        assert editor.poll() is None and time.monotonic() < deadline, "the window did not open"
        time.sleep(0.1)
    # The title comes a moment before the network.
    time.sleep(1)


if __name__ == "__main__":
    parser = options_parser(__doc__)
    parser.add_argument("program", nargs="*", default=FROM_SOURCE)
    options = parser.parse_args()
    # Each round runs in a folder of its own, where a relative path would not find the program.
    options.program[0] = Path(shutil.which(options.program[0]) or options.program[0]).absolute()
    scratch, chance = scratch_folder(options.scratch), random.Random(options.seed)
    end, outcomes = time.monotonic() + options.seconds, []
    # Only a long round can lose more than the limit, so every tenth is one.
    moments = cycle([*MOMENTS, *MOMENTS[:3] * 2])
    with own_desktop(scratch) as environment:
        while time.monotonic() < end:
            moment = next(moments)
            seconds = chance.uniform(0, 5) + (MOST_SECONDS_LOST + 3) * (moment == MOMENTS[-1])
            outcome = one_round(scratch, environment, options.program, chance, moment, seconds)
            outcomes.append(outcome)
            print(
                f"{moment}: {outcome.edits} edits, {outcome.seconds_lost:.1f} s lost",
                *outcome.faults,
            )
    faults = sum(len(outcome.faults) for outcome in outcomes)
    print(
        f"{len(outcomes)} kills, {sum(outcome.mid_write for outcome in outcomes)} with a file half "
        f"written. At most {max(o.seconds_lost for o in outcomes):.1f} s lost. {faults} faults."
    )
    sys.exit(bool(faults))

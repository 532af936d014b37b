"""Random clicks and keys on the real window: python -m tests.stress.monkey --seconds 600 --seed 1

A seed repeats the choices, but timing still varies the run. log.jsonl in the scratch folder has
each move.
"""

import csv
import json
import random
import subprocess
import sys
from itertools import pairwise

import numpy as np

import bnstudio
from tests.noisy import many_causes
from tests.stress.setting import options_parser, own_desktop, scratch_folder
from tests.support import grid

_FEWEST_READINGS = 9
"""With fewer, panels are still loading for the first time."""
_MOST_GROWTH = 25
"""In MB, from each third of the run to the next. Growth is steady if both steps pass it."""


def lay_out_files(folder, seed):
    """The grid is too wide for exact inference, so its estimates keep the workers busy."""
    chance = random.Random(seed)
    networks = {"asia": bnstudio.example("asia"), "noisy": many_causes(12)[0], "grid": grid(26)}
    folder.mkdir()
    for name, network in networks.items():
        bnstudio.save(network, folder / f"start-{name}.bnjson")
        cases = [[chance.choice([*network.states(v) * 4, ""]) for v in network] for _ in range(200)]
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([list(network), *cases])


def run(scratch, seconds, seed):
    """The window's exit status, and the records of its log."""
    lay_out_files(scratch / "files", seed)
    command = [sys.executable, "-m", "tests.stress.monkey_window", str(seconds), str(seed)]
    with (
        own_desktop(scratch) as environment,
        (scratch / "log.jsonl").open("w") as log,
        (scratch / "stderr.txt").open("w") as errors,
    ):
        status = subprocess.call(
            command, cwd=scratch / "files", env=environment, stdout=log, stderr=errors
        )
    return status, [json.loads(line) for line in (scratch / "log.jsonl").read_text().splitlines()]


def faults_in(status, records):
    """Each distinct fault, with the moves that led to it."""
    faults, moves = {}, []
    for record in records:
        if "move" in record:
            moves.append(record["move"])
        elif fault := record.get("exception"):
            where = tuple(line for line in fault.splitlines() if line.startswith("  File"))[-2:]
            faults.setdefault(where, f"{fault}after {moves[-6:]}")
    if status or not any("tried" in record for record in records):
        faults["crash"] = (
            f"It crashed or froze (status {status}; see stderr.txt) after {moves[-8:]}"
        )
    sizes = [record["megabytes"] for record in records if "megabytes" in record]
    if len(sizes) >= _FEWEST_READINGS:
        thirds = [round(np.median(third)) for third in np.array_split(sizes, 3)]
        if all(later - earlier > _MOST_GROWTH for earlier, later in pairwise(thirds)):
            faults["memory"] = f"Memory grew steadily: {thirds} MB"
    return list(faults.values())


def describe(records):
    moves = [record for record in records if "move" in record]
    print(f"{len(moves):,} moves, {sum(move['working'] for move in moves):,} while workers ran")
    for key in ("megabytes", "widgets", "objects"):
        print(f"{key} at each rest:", *(round(r[key]) for r in records if key in r))
    stalls, move = {}, None
    for record in records:
        move = record.get("move", move)
        if "stall" in record:
            stalls[move] = max(stalls.get(move, 0), record["stall"])
    worst = sorted(stalls, key=stalls.get, reverse=True)[:12]
    print("longest stalls, in CPU time:", "; ".join(f"{stalls[m]:.2f} s {m}" for m in worst))
    if tried := records[-1].get("tried"):
        for kind in ("dialog", "tab", "control"):
            names = {n.split(" ", 1)[1].split("/")[0] for n in tried if n.startswith(kind)}
            print(f"{kind}s reached:", ", ".join(sorted(names)))
        entries = records[-1]["entries"]
        missed = [entry.removeprefix("menu ") for entry in entries if not tried.get(entry)]
        print(f"menu entries not reached, of {len(entries)}:", ", ".join(missed) or "none")


if __name__ == "__main__":
    options = options_parser(__doc__).parse_args()
    scratch = scratch_folder(options.scratch)
    status, records = run(scratch, options.seconds, options.seed)
    describe(records)
    faults = faults_in(status, records)
    print(*faults, f"{len(faults)} faults. The log is in {scratch}", sep="\n\n")
    sys.exit(bool(faults))

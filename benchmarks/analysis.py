"""Sensitivity and information beside a first answer, and explanations beside pyAgrum's."""

import argparse
import importlib.util
import json
import math
import resource
import statistics
import subprocess
import sys
import time

import numpy as np

import bnstudio
from benchmarks.common import (
    NETWORKS,
    ROOT,
    draw_evidence,
    ms,
    network_path,
    print_table,
    verdict,
)

OWN_TARGETS = "hepar2", "pathfinder", "munin"
PEER_SECONDS, PEER_BYTES = 60, 4 * 10**9
WORTH_COMPARING = 0.02
ROUNDS = 3


def fastest(clock, work):
    times = []
    while len(times) < ROUNDS and sum(times) < 3:
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


def against_a_first_answer(name, chance, clock):
    """The worst ratios over several draws of the evidence and the target."""
    network = bnstudio.load(network_path(name))
    firsts, sensitivities, rankings = [], [], []

    def on_fresh_network(work, *arguments):
        fresh = [bnstudio.Network(network.nodes) for _ in range(ROUNDS)]
        return fastest(clock, lambda: work(fresh.pop(), *arguments))

    def ranked(*arguments):
        return bnstudio.sensitivity(*arguments).parameters

    for turn in range(8):
        evidence = draw_evidence(network, chance, leaves=turn % 2 == 0)
        first, beliefs = on_fresh_network(bnstudio.posteriors, evidence)
        target = str(chance.choice([v for v in network if beliefs[v].array.max() < 1]))
        states = network.states(target)
        event = {target: states[beliefs[target].array.argmax()]}
        seconds, parameters = on_fresh_network(ranked, event, evidence)
        firsts.append(first)
        sensitivities.append(seconds / first)
        rankings.append(
            on_fresh_network(bnstudio.inform, target, evidence)[0] / first / len(states)
        )
    return [
        name,
        ms(statistics.median(firsts)),
        f"{len(parameters):,}",
        f"{max(sensitivities):.2f}",
        verdict(max(sensitivities) <= 5),
        f"{max(rankings):.2f}",
        verdict(max(rankings) <= 1),
    ]


def serve_as_peer(name, cases, clock):
    """Prints the seconds, by the faster engine, and the states of each case's explanation."""
    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    from benchmarks.engine import PEER_ENGINES, as_peer

    network = bnstudio.load(network_path(name))
    peer, results = as_peer(network), []
    for evidence in cases:

        def explain(kind, evidence=evidence):
            engine = kind(peer)
            engine.setEvidence({v: network.state_number(v, s) for v, s in evidence.items()})
            return engine.mpe()

        kinds = [kind for kind in PEER_ENGINES if hasattr(kind, "mpe")]
        timings = [fastest(clock, lambda kind=kind: explain(kind)) for kind in kinds]
        seconds, found = min(timings, key=lambda timing: timing[0])
        results.append((seconds, [found[variable] for variable in network]))
    print(json.dumps(results))


def from_peer(name, cases, cpu):
    """None if pyAgrum runs out of time or memory."""
    command = [sys.executable, "-m", "benchmarks.analysis", "--peer", name, *["--cpu"] * cpu]
    try:
        done = subprocess.run(
            command,
            input=json.dumps(cases),
            capture_output=True,
            text=True,
            timeout=PEER_SECONDS,
            cwd=ROOT,
        )
    except subprocess.TimeoutExpired:
        return None
    if done.returncode > 0 and not any(word in done.stderr for word in ("alloc", "MemoryError")):
        sys.exit(done.stderr)
    return None if done.returncode else json.loads(done.stdout)


def log_joint(network, states):
    at = dict(zip(network, states))
    entries = [n.probabilities[(*map(at.get, n.parents), at[n.name])] for n in network.nodes]
    return sum(map(math.log, entries)) if all(entries) else -math.inf


def against_the_peer(name, chance, clock):
    network = bnstudio.load(network_path(name))
    cases = [draw_evidence(network, chance, leaves=leaves) for leaves in (True, False)]
    ours = [fastest(clock, lambda case=case: bnstudio.mpe(network, case)) for case in cases]
    seconds = statistics.mean(seconds for seconds, _ in ours)
    if (theirs := from_peer(name, cases, clock is time.process_time)) is None:
        return [name, f"over {PEER_SECONDS} s or {PEER_BYTES // 10**9} GB", ms(seconds), "", ""]
    for (_, found), (_, states) in zip(ours, theirs):
        own = log_joint(network, [network.state_number(*pair) for pair in found.items()])
        if own < log_joint(network, states) - 1e-6:
            sys.exit(f"{name}: pyAgrum found a more probable explanation")
    peer_seconds = statistics.mean(seconds for seconds, _ in theirs)
    met = verdict(peer_seconds >= 2 * seconds) if peer_seconds > WORTH_COMPARING else ""
    return [name, ms(peer_seconds), ms(seconds), f"{peer_seconds / seconds:.1f}", met]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", help="only these")
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(10**6)))
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    parser.add_argument("--peer", help=argparse.SUPPRESS)
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    if options.peer:
        serve_as_peer(options.peer, json.load(sys.stdin), clock)
        return

    chance = np.random.default_rng(options.seed)
    names = options.networks or sorted(
        path.name.split(".")[0] for path in NETWORKS.glob("*.bif.gz")
    )
    print(f"Evidence seed {options.seed}; times in ms.")
    heading = [
        "network",
        "first answer",
        "parameters",
        "sensitivity",
        "≤ 5",
        "information, per state",
        "≤ 1",
    ]
    rows = [against_a_first_answer(n, chance, clock) for n in OWN_TARGETS if n in (names or [n])]
    print_table("In first answers (the worst of 8 draws)", [heading, *rows])
    if not importlib.util.find_spec("pyagrum"):
        print("Skipped: the comparison of explanations needs pyAgrum (pip install pyagrum).")
        return
    rows = [against_the_peer(name, chance, clock) for name in names]
    print_table(
        "The most probable explanation (ours is never less probable)",
        [["network", "pyAgrum", "ours", "ratio", "≥ 2, over 20 ms"], *rows],
    )


if __name__ == "__main__":
    main()

"""Sensitivity and information beside a first answer, and explanations beside pyAgrum's."""

import argparse
import importlib.util
import itertools
import json
import math
import re
import resource
import statistics
import subprocess
import sys
import time
from functools import partial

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
PEER_SECONDS, PEER_BYTES = 30, 4 * 10**9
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
    """Prints the seconds and the states of each case's explanation, a line to a case.

    pyAgrum 3.3 often stops with "Empty tensor". The time until then is less than it would need.
    """
    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    import pyagrum

    from benchmarks.engine import as_peer

    network = bnstudio.load(network_path(name))
    peer = as_peer(network)

    def explain(evidence):
        engine = pyagrum.LazyPropagation(peer)
        engine.setEvidence({v: network.state_number(v, s) for v, s in evidence.items()})
        try:
            return engine.mpe()
        except pyagrum.FatalError:
            return None

    for evidence in cases:
        seconds, found = fastest(clock, partial(explain, evidence))
        print(json.dumps([seconds, found and [found[v] for v in network]]), flush=True)


def from_peer(name, cases, cpu):
    """As many of the cases as pyAgrum finishes within its time and memory."""
    command = [sys.executable, "-m", "benchmarks.analysis", "--peer", name, *["--cpu"] * cpu]
    given = json.dumps(cases).encode()
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, timeout=PEER_SECONDS, cwd=ROOT
        )
    except subprocess.TimeoutExpired as late:
        done = late
    else:
        if done.returncode > 0 and not re.search(b"bad_alloc|MemoryError", done.stderr):
            sys.exit(done.stderr.decode())
    return [json.loads(line) for line in (done.stdout or b"").splitlines()]


def log_joint(network, states):
    at = dict(zip(network, states))
    entries = [
        network.probabilities(n.name)[(*map(at.get, n.parents), at[n.name])] for n in network.nodes
    ]
    return sum(map(math.log, entries)) if all(entries) else -math.inf


def against_the_peer(name, chance, clock):
    network = bnstudio.load(network_path(name))
    cases = {
        "25 anywhere": draw_evidence(network, chance, leaves=False),
        "5 leaves": draw_evidence(network, chance, leaves=True),
        "none": {},
    }
    theirs = from_peer(name, list(cases.values()), clock is time.process_time)
    for (title, evidence), peer in itertools.zip_longest(cases.items(), theirs):
        seconds, found = fastest(clock, partial(bnstudio.mpe, network, evidence))
        if peer is None:
            limits = f"{PEER_SECONDS} s and {PEER_BYTES // 10**9} GB"
            yield [name, title, f"not done in {limits}", ms(seconds), "", ""]
            continue
        peer_seconds, states = peer
        own = log_joint(network, [network.state_number(*pair) for pair in found.items()])
        if states and own < log_joint(network, states) - 1e-6:
            sys.exit(f"{name}: pyAgrum found a more probable explanation of {evidence}")
        if peer_seconds > WORTH_COMPARING:
            shown, ratio = (
                ms(peer_seconds) + ("" if states else ", then failed"),
                peer_seconds / seconds,
            )
            yield [name, title, shown, ms(seconds), f"{ratio:.1f}", verdict(ratio >= 2)]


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
    if rows:
        print_table("In first answers (the worst of 8 draws)", [heading, *rows])
    if not importlib.util.find_spec("pyagrum"):
        print("Skipped: the comparison of explanations needs pyAgrum (pip install pyagrum).")
        return
    rows = [row for name in names for row in against_the_peer(name, chance, clock)]
    print_table(
        "The most probable explanation, where pyAgrum takes over 20 ms",
        [["network", "findings", "pyAgrum", "ours", "ratio", "≥ 2"], *rows],
    )


if __name__ == "__main__":
    main()

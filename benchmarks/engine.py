"""Exact inference and likelihood weighting beside pyAgrum. docs/speed.md gives the method."""

import argparse
import gc
import statistics
import sys

import numpy as np

import bnstudio
from benchmarks.common import (
    draw_evidence,
    geometric_mean,
    in_own_process,
    ms,
    network_path,
    print_table,
    timed,
    verdict,
)

try:
    import pyagrum
except ImportError:
    print("Skipped: the engine benchmark needs pyAgrum (pip install pyagrum).")
    sys.exit(0)

LARGE = "andes barley diabetes mildew munin munin2 munin3 munin4 pathfinder pigs water".split()
SMALL = (
    "alarm asia cancer child earthquake hailfinder hepar2 insurance sachs survey win95pts".split()
)
PEER_ENGINES = (pyagrum.LazyPropagation, pyagrum.ShaferShenoyInference)
CHANGES = 2
"""Findings retracted, and then added again, in each round."""


def as_peer(network):
    """Built from our tables, since pyAgrum reads BIF in single precision."""
    peer = pyagrum.BayesNet()
    for name in network:
        peer.add(
            pyagrum.LabelizedVariable(name, "", [f"s{n}" for n in range(network.shape(name)[-1])])
        )
    for name in network:
        for parent in reversed(network.parents(name)):
            peer.addArc(parent, name)
        peer.cpt(name).fillWith(network.probabilities(name).ravel().tolist())
    return peer


def sequence(evidence):
    """The evidence after each single change."""
    names = list(evidence)[:CHANGES]
    absent = [names[: n + 1] for n in range(len(names))] + [
        names[n + 1 :] for n in range(len(names))
    ]
    return [{name: s for name, s in evidence.items() if name not in gone} for gone in absent]


def run_ours(network, evidence):
    def first_of_engine():
        engine = bnstudio.Engine(network)
        engine.posteriors(evidence)
        return engine

    first, beliefs = timed(bnstudio.posteriors, network, evidence)
    cold, engine = timed(first_of_engine)
    changes = [timed(engine.posteriors, findings) for findings in sequence(evidence)]
    answers = [[b[name].array for name in network] for b in (beliefs, *(b for _, b in changes))]
    return (first, cold, statistics.mean(seconds for seconds, _ in changes)), answers


def run_peer(kind, peer, network, evidence):
    nodes = [peer.idFromName(name) for name in network]
    numbers = {name: network.state_number(name, state) for name, state in evidence.items()}

    def first_answer():
        engine = kind(peer)
        engine.setEvidence(numbers)
        engine.makeInference()
        return engine, [engine.posterior(node) for node in nodes]

    def change(name):
        if engine.hasEvidence(name):
            engine.eraseEvidence(name)
        else:
            engine.addEvidence(name, numbers[name])
        engine.makeInference()
        return [engine.posterior(node) for node in nodes]

    first, (engine, tables) = timed(first_answer)
    answers, times = [[table.toarray() for table in tables]], []
    for name in list(evidence)[:CHANGES] * 2:
        seconds, tables = timed(change, name)
        times.append(seconds)
        answers.append([table.toarray() for table in tables])
    return (first, statistics.mean(times)), answers


def compare(name, rounds, chance):
    """Our first answer, a new engine's, and a change; then the peer's first answer and change."""
    network = bnstudio.load(network_path(name))
    peer = as_peer(network)
    gc.collect()
    ours, theirs = [], {kind: [] for kind in PEER_ENGINES}
    for turn in range(2 * rounds):
        evidence = draw_evidence(network, chance, leaves=turn % 2 == 0)
        times, answers = run_ours(network, evidence)
        ours.append(times)
        for kind in PEER_ENGINES:
            times, expected = run_peer(kind, peer, network, evidence)
            theirs[kind].append(times)
            gap = max(np.abs(a - b).max() for pair in zip(answers, expected) for a, b in zip(*pair))
            if not gap < 1e-9:
                sys.exit(f"{name}: the answers differ by {gap:g} on {evidence}")

    def typical(times):
        return (np.median(times[0::2], axis=0) + np.median(times[1::2], axis=0)) / 2

    return (*typical(ours), *np.min([typical(times) for times in theirs.values()], axis=0))


def hard_network(name, seed):
    """The slowest of four first answers, and the process's peak memory."""
    return in_own_process(f"""
import numpy, bnstudio
from benchmarks.common import *
network, chance = bnstudio.load(network_path({name!r})), numpy.random.default_rng({seed})
cases = [draw_evidence(network, chance, leaves=leaves) for leaves in (True, True, True, False)]
print(max(timed(bnstudio.posteriors, network, evidence)[0] for evidence in cases))""")


def sampling_rates(chance):
    network = bnstudio.load(network_path("alarm"))
    evidence = draw_evidence(network, chance, leaves=True)
    seconds, _ = timed(
        bnstudio.posteriors, network, evidence, method="likelihood-weighting", samples=10**6
    )
    sampler = pyagrum.WeightedSampling(peer := as_peer(network))
    sampler.setEvidence({name: network.state_number(name, s) for name, s in evidence.items()})
    sampler.setEpsilon(1e-300)
    sampler.setMinEpsilonRate(1e-300)
    sampler.setMaxTime(2)
    peer_seconds, _ = timed(sampler.makeInference)
    del peer
    return 10**6 / seconds, sampler.nbrIterations() / peer_seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", help="only these, with no summary")
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(10**6)))
    options = parser.parse_args()
    chance = np.random.default_rng(options.seed)
    print(f"Evidence seed {options.seed}; pyAgrum {pyagrum.__version__}; times in ms.")
    results = {
        n: compare(n, 3 if n in LARGE else 9, chance) for n in options.networks or LARGE + SMALL
    }
    first = {name: r[3] / r[0] for name, r in results.items()}
    cold = {name: r[3] / r[1] for name, r in results.items()}
    change = {name: r[4] / r[2] for name, r in results.items()}
    heading = [
        "network",
        "pyAgrum",
        "posteriors()",
        "ratio",
        "Engine",
        "ratio",
        "pyAgrum change",
        "ours",
        "ratio",
    ]
    rows = [
        [
            n,
            ms(r[3]),
            ms(r[0]),
            f"{first[n]:.1f}",
            ms(r[1]),
            f"{cold[n]:.1f}",
            ms(r[4]),
            ms(r[2]),
            f"{change[n]:.1f}",
        ]
        for n, r in results.items()
    ]
    print_table("All posteriors (the answers agree to 1e-9)", [heading, *rows])
    if options.networks:
        return

    def ratios(title, found, names, mean, least=0):
        average = geometric_mean(found[name] for name in names)
        worst = min((name for name in names if name in LARGE or not least), key=found.get)
        target = f"{mean}×" + (f", no large one under {least}×" if least else "")
        measured = f"{average:.1f}×, least {found[worst]:.1f}× ({worst})"
        return [title, measured, target, verdict(average >= mean and found[worst] >= least)]

    summary = [
        ["work", "measured", "target", ""],
        ratios("First answer, large", first, LARGE, 5, 2),
        ratios("  by a new Engine", cold, LARGE, 5, 2),
        ratios("First answer, small", first, SMALL, 1),
        ratios("  by a new Engine", cold, SMALL, 1),
        ratios("One finding changed", change, LARGE + SMALL, 10, 3),
    ]
    allowed = 3 * results["munin"][3]
    for name in ("munin1", "link"):
        seconds, peak = hard_network(name, options.seed)
        measured, met = f"{ms(seconds)} ms, {peak / 1e6:.0f} MB", seconds < allowed and peak < 1.5e9
        summary.append([name, measured, f"{ms(allowed)} ms, 1500 MB", verdict(met)])
    ours, theirs = sampling_rates(chance)
    measured = f"{ours / theirs:.0f}× ({ours:,.0f} against {theirs:,.0f} a second)"
    summary.append(["Likelihood weighting", measured, "20×", verdict(ours >= 20 * theirs)])
    print_table("Against pyAgrum (geometric means)", summary)


if __name__ == "__main__":
    main()

"""Learning a structure from a CSV file, beside pyAgrum."""

import itertools
import math
import tempfile
import warnings
from pathlib import Path

import numpy as np

import bnstudio
from benchmarks.common import ms, network_path, print_table, timed, verdict
from benchmarks.engine import pyagrum

SEEDS = (1, 2, 3)


def ours(path):
    """Reading, the search and the tables."""
    return bnstudio.discover(bnstudio.load_cases(path)).arrows


def peers(path, method):
    learner = pyagrum.BNLearner(str(path))
    learner.useScoreBIC()
    learner.useNoPrior()
    getattr(learner, method)()
    return [tuple(map(learner.nameFromId, arc)) for arc in learner.learnDAG().arcs()]


def bic(cases, arrows):
    """One judge for both, which shares no code with the search."""
    score = 0
    for child in cases.variables:
        family = [*(parent for parent, other in arrows if other == child), child]
        counts = np.zeros([len(cases.states[name]) for name in family])
        np.add.at(counts, tuple(map(cases.column, family)), 1)
        rows = np.broadcast_to(counts.sum(axis=-1, keepdims=True), counts.shape)
        seen = counts > 0
        free = counts.size - counts.size // counts.shape[-1]
        score += counts[seen] @ np.log(counts[seen] / rows[seen]) - free * math.log(len(cases)) / 2
    return score


def simulated(name, count, seed, folder):
    path = folder / "cases.csv"
    bnstudio.save_cases(bnstudio.sample(bnstudio.load(network_path(name)), count, seed=seed), path)
    return path


def best_of_three(work, *arguments):
    return min((timed(work, *arguments) for _ in range(3)), key=lambda run: run[0])


def beside_pyagrum(folder):
    """pyAgrum gets the better time and the better score of its two searches."""
    rows = [["network", "seed", "ms", "pyAgrum ms", "speed-up", "BIC", "pyAgrum BIC", "target 1×"]]
    for name, seed in [*itertools.product(["alarm"], SEEDS), ("insurance", 1), ("hailfinder", 1)]:
        path = simulated(name, 10_000, seed, folder)
        cases = bnstudio.load_cases(path)
        seconds, arrows = best_of_three(ours, path)
        theirs = [
            best_of_three(peers, path, method)
            for method in ("useGreedyHillClimbing", "useLocalSearchWithTabuList")
        ]
        fastest = min(taken for taken, _ in theirs)
        score, best = bic(cases, arrows), max(bic(cases, found) for _, found in theirs)
        times = ms(seconds), ms(fastest), f"{fastest / seconds:.1f}×"
        met = verdict(seconds <= fastest and score >= best - 1e-6) if name == "alarm" else ""
        rows.append([name, seed, *times, f"{score:,.0f}", f"{best:,.0f}", met])
    print_table("Structure from 10,000 cases, reading included; best of 3", rows)


def growth(folder):
    counts = (100_000, 1_000_000)
    few, many = (timed(ours, simulated("alarm", count, 1, folder))[0] for count in counts)
    print_table(
        "Structure from more alarm cases",
        [
            ["100,000: ms", "1,000,000: ms", "ratio", "target 12"],
            [ms(few), ms(many), f"{many / few:.1f}", verdict(many <= 12 * few)],
        ],
    )


def main():
    warnings.simplefilter("ignore", bnstudio.Notice)
    with tempfile.TemporaryDirectory() as folder:
        beside_pyagrum(Path(folder))
        growth(Path(folder))


if __name__ == "__main__":
    main()

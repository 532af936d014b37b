"""Reading against pyAgrum, and how each reader's and writer's time grows with the network."""

import gzip
import tempfile
from dataclasses import replace
from pathlib import Path

import bnstudio
from benchmarks.common import ms, network_path, print_table, timed, verdict
from bnstudio.formats.registry import EXPORTS, FORMATS, read_file, write_file

RACED = ("barley", "diabetes", "mildew", "munin", "pathfinder")
COPIES = (1, 3, 10)
MOST_GROWTH = 15
"""For ten times the size. Linear is 10, and quadratic 100."""


def best_of(count, work, *arguments):
    return min(timed(work, *arguments)[0] for _ in range(count))


def against_pyagrum(folder):
    try:
        import pyagrum
    except ImportError:
        print("Skipped the comparison: pyAgrum is not installed.")
        return
    rows = [["network", "MB", "ours, ms", "pyAgrum, ms", "ratio", "twice as fast"]]
    for name in RACED:
        path = folder / f"{name}.bif"
        path.write_bytes(gzip.decompress(network_path(name).read_bytes()))
        ours, theirs = best_of(3, read_file, path), best_of(3, pyagrum.loadBN, str(path))
        size, ratio = path.stat().st_size / 10**6, theirs / ours
        rows.append(
            [name, f"{size:.1f}", ms(ours), ms(theirs), f"{ratio:.1f}", verdict(ratio >= 2)]
        )
    print_table("Reading BIF, best of 3", rows)


def side_by_side(network, copies):
    """With a position for each node, as in the window, so that no layout is timed."""
    nodes = [
        replace(node, name=f"{node.name}_{copy}", parents=[f"{p}_{copy}" for p in node.parents])
        for copy in range(copies)
        for node in network.nodes
    ]
    positions = {node.name: (n % 100 * 300, n // 100 * 200) for n, node in enumerate(nodes)}
    return bnstudio.Project(bnstudio.Network(nodes), bnstudio.Diagram(positions))


def growth(folder):
    munin = read_file(network_path("munin"))[0].project.network
    projects = [side_by_side(munin, copies) for copies in COPIES]
    rows = [["format", "job", *(f"{copies}×, ms" for copies in COPIES), "ratio", "linear"]]
    for known in FORMATS + EXPORTS:
        paths = [folder / f"{copies}{known.extensions[0]}" for copies in COPIES]
        jobs = {"write": [best_of(2, write_file, *pair) for pair in zip(projects, paths)]}
        if known in FORMATS:
            jobs["read"] = [best_of(2, read_file, path) for path in paths]
        for job, seconds in jobs.items():
            ratio = seconds[-1] / seconds[0]
            outcome = verdict(ratio <= MOST_GROWTH)
            rows.append([known.name, job, *map(ms, seconds), f"{ratio:.1f}", outcome])
    print_table(f"Copies of munin ({len(munin):,} nodes), best of 2", rows)


def main():
    with tempfile.TemporaryDirectory() as folder:
        against_pyagrum(Path(folder))
        growth(Path(folder))


if __name__ == "__main__":
    main()

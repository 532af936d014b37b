"""Networks and an oracle that the tests share."""

import itertools
import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from bnstudio import Network, Node
from bnstudio.jobs import Job

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared networks are absent")

TF = ("true", "false")


class Watching(Job):
    """Calls `on_check`, which may raise to cancel, and keeps each share that is reported."""

    def __init__(self, on_check=lambda: None):
        self.check, self.shares = on_check, []

    def report(self, share, partial=None):
        self.shares.append(share)
        self.check()


def published_answers():
    path = SHARED / "networks" / "answers.json"
    return json.loads(path.read_text()) if path.exists() else []


def binary(name, parents, *chances):
    """A true/false node, from its chance of being true in each row."""
    return Node(name, TF, parents, [[chance, 1 - chance] for chance in chances])


def structure(arrows, states=2):
    """A bare network from text such as "AC BC CD", with its nodes in alphabetical order."""
    names = sorted(set(arrows.replace(" ", "")))
    return Network(
        Node(name, map(str, range(states)), [a[0] for a in arrows.split() if a[1:] == name])
        for name in names
    )


def umbrella(days):
    nodes = [binary("R0", [], 0.5)]
    for day in range(1, days + 1):
        nodes += [
            binary(f"R{day}", [f"R{day - 1}"], 0.7, 0.3),
            binary(f"U{day}", [f"R{day}"], 0.9, 0.2),
        ]
    return Network(nodes)


def grid(side):
    chance = np.random.default_rng(0)
    nodes = []
    for row, column in itertools.product(range(side), repeat=2):
        parents = [f"N{row - 1}_{column}"] * (row > 0) + [f"N{row}_{column - 1}"] * (column > 0)
        nodes.append(
            binary(f"N{row}_{column}", parents, *chance.uniform(0.2, 0.8, 2 ** len(parents)))
        )
    return Network(nodes)


def random_network(seed, most_nodes=7, *, polytree=False, zeros=True):
    """With zeros, one-state variables, unconnected parts and repeated tables, in any order."""
    chance = np.random.default_rng(seed)
    nodes, tables, part_of = [], {}, []
    for number in range(chance.integers(1, most_nodes + 1)):
        parents = chance.permutation(number)[: chance.choice([0, 1, 1, 2, 2, 3])].tolist()
        if polytree:
            parents = list({part_of[parent]: parent for parent in parents}.values())
            joined = {part_of[parent] for parent in parents}
            part_of = [number if part in joined else part for part in part_of] + [number]
        size = chance.choice([1, 2, 2, 2, 3, 3, 4])
        shape = (*(len(nodes[parent].states) for parent in parents), size)
        if shape not in tables or chance.random() < 0.5:
            table = chance.uniform(0.05, 1, shape)
            if zeros and chance.random() < 0.5:
                table[(chance.random(shape) < 0.4) & (table < table.max(-1, keepdims=True))] = 0
            tables[shape] = table / table.sum(-1, keepdims=True)
        states = [f"s{state}" for state in range(size)]
        nodes.append(
            Node(f"V{number}", states, [f"V{parent}" for parent in parents], tables[shape])
        )
    return Network(nodes[at] for at in chance.permutation(len(nodes)))


def random_evidence(network, seed, share=0.3):
    """Any states at all, so it is sometimes impossible."""
    chance = np.random.default_rng([seed, 1])
    return {v: str(chance.choice(network.states(v))) for v in network if chance.random() < share}


def brute_force(network, targets, evidence):
    """P(targets, e) for each tuple of states, in exact arithmetic, one case at a time."""
    totals = dict.fromkeys(itertools.product(*map(network.states, targets)), Fraction(0))
    choices = [[evidence[v]] if v in evidence else network.states(v) for v in network]
    for states in itertools.product(*choices):
        case = dict(zip(network, states))
        totals[tuple(case[target] for target in targets)] += math.prod(
            Fraction(
                network.table(v)[
                    tuple(network.states(m).index(case[m]) for m in (*network.parents(v), v))
                ]
            )
            for v in network
        )
    return totals


def largest_gap(found, expected):
    return max((np.abs(found[v].array - expected[v].array).max() for v in expected), default=0)

"""Random cases, and their answers from the full joint distribution."""

import numpy as np

from bnstudio import Network, Node
from bnstudio.model.definitions.noisy_max import NoisyMax
from tests.noisy import noisy_network, random_conditions, weighted_joint
from tests.support import random_network


def random_case(seed, most_nodes=6):
    """A network with some noisy nodes, under findings, likelihoods and interventions."""
    network = random_network(seed, most_nodes) if seed % 3 else noisy_network(seed)
    return network, random_conditions(network, seed)


def marginal(network, conditions, names):
    """None if the evidence is impossible."""
    table = weighted_joint(network, conditions)
    summed = np.einsum(table, list(range(table.ndim)), [network.numbers[name] for name in names])
    return summed / summed.sum() if summed.sum() else None


def chance_of(network, conditions, event):
    table = marginal(network, conditions, event)
    cell = tuple(network.state_number(name, state) for name, state in event.items())
    return None if table is None else table[cell]


def some_of(network, seed, most=3):
    chance = np.random.default_rng([seed, 3])
    return [
        str(name) for name in chance.permutation(network.variables)[: chance.integers(most) + 1]
    ]


def noisy_or(priors, strengths, leak, common=None):
    """Causes C0, C1… of E. With `common`, a root G halves each prior where it is "no"."""
    states = ("yes", "no")
    nodes = [Node("G", states, table=[common, 1 - common])] if common else []
    for at, prior in enumerate(priors):
        rows = [[prior, 1 - prior], [prior / 2, 1 - prior / 2]][: 1 + bool(common)]
        nodes.append(Node(f"C{at}", states, ["G"] * bool(common), rows))
    noisy = NoisyMax([[[p, 1 - p], [0, 1]] for p in strengths], [leak, 1 - leak])
    return Network(
        [*nodes, Node("E", states, [f"C{at}" for at in range(len(priors))], noisy=noisy)]
    )

"""The full joint distribution, worked out with none of the product's inference."""

import itertools
import math

import numpy as np

from bnstudio import Network, Node
from bnstudio.model.conditions import Conditions
from bnstudio.model.noisy_max import NoisyMax
from tests.support import random_evidence, random_network


def random_noisy(chance, parent_sizes, size):
    def rows(count):
        numbers = chance.uniform(0.05, 1, (count, size))
        numbers[(chance.random(numbers.shape) < 0.3) & (numbers < numbers.max(1)[:, None])] = 0
        return numbers / numbers.sum(1, keepdims=True)

    return NoisyMax(map(rows, parent_sizes), rows(1)[0], chance.permutation(size))


def random_case(seed, most_nodes=6):
    """A network with some noisy nodes, under findings, likelihoods and interventions."""
    chance, plain = np.random.default_rng([seed, 2]), random_network(seed, most_nodes)
    network = Network(
        Node(n.name, n.states, n.parents, noisy=random_noisy(chance, shape[:-1], shape[-1]))
        if chance.random() < 0.3
        else n
        for n, shape in zip(plain.nodes, map(plain.shape, plain))
    )
    evidence, likelihoods, interventions = random_evidence(network, seed, 0.25), {}, {}
    for name in network:
        states, draw = network.states(name), chance.random()
        if name not in evidence and draw < 0.15:
            likelihoods[name] = chance.permutation(
                [1, *chance.choice([0, 0.3, 2], len(states) - 1)]
            )
        elif name not in evidence and draw < 0.25:
            interventions[name] = str(chance.choice(states))
    return network, Conditions(evidence, likelihoods, interventions)


def full_table(network, name):
    """A noisy node's comes from the product of its causes' cumulative distributions."""
    if not (noisy := network.node(name).noisy):
        return network.table(name)
    table, weakest_first = np.zeros(network.shape(name)), list(noisy.ranking[::-1])
    for row in itertools.product(*map(range, table.shape[:-1])):
        drawn = [noisy.leak, *(cause[state] for cause, state in zip(noisy.causes, row))]
        at_most = math.prod(np.cumsum(numbers[weakest_first]) for numbers in drawn)
        table[row][weakest_first] = np.diff(at_most, prepend=0)
    return table


def joint(network, conditions):
    """P(everything, e), with an axis for each variable."""
    operands = []
    for axis, name in enumerate(network):
        finding, weights, done = conditions.on(name)
        states = np.array(network.states(name))
        if done is None:
            operands += (
                full_table(network, name),
                [*map(network.numbers.get, network.parents(name)), axis],
            )
        for state in {finding, done} - {None}:
            operands += (states == state) * 1.0, [axis]
        if weights:
            operands += np.array(weights), [axis]
    return np.einsum(*operands, list(range(len(network))))


def marginal(network, conditions, names):
    """None if the evidence is impossible."""
    table = joint(network, conditions)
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

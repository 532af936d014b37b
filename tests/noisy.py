"""Random networks with noisy nodes, random conditions, and their joint distribution."""

import itertools
from dataclasses import replace

import numpy as np

from bnstudio import Conditions, Network, Node, NoisyMax
from tests.support import random_network


def random_noisy(chance, sizes, width):
    """Each parent has a state with no effect, anywhere among its states."""
    ranking = chance.permutation(width)
    causes = [chance.dirichlet(np.ones(width), size) for size in sizes]
    for cause in causes:
        cause[chance.integers(len(cause))] = np.arange(width) == ranking[-1]
    return NoisyMax(causes, chance.dirichlet(np.ones(width)), ranking)


def noisy_network(seed):
    """Half of the nodes are noisy, and the last has all the others as parents."""
    chance, base = np.random.default_rng([seed, 2]), random_network(seed, 6)
    base = base.with_nodes(Node("Sink", ["a", "b", "c"][: 2 + seed % 2], base.variables))
    return base.made_of(
        replace(node, definition=random_noisy(chance, shape[:-1], shape[-1]))
        if chance.random() < 0.5 or node.name == "Sink"
        else node
        for node, shape in zip(base.nodes, map(base.shape, base))
    )


def random_conditions(network, seed):
    chance, parts = np.random.default_rng([seed, 3]), ({}, {}, {})
    for name in network:
        states = network.states(name)
        weights = chance.uniform(0.1, 1, len(states)) * (chance.random(len(states)) < 0.8)
        for part, given in zip(parts, (str(chance.choice(states)), weights, chance.choice(states))):
            if chance.random() < 0.2 and (given is not weights or weights.any()):
                part[name] = given if given is weights else str(given)
    return Conditions(*parts)


def by_draws(noisy, parent_states):
    """A row of a noisy table, by listing everything that the causes and the leak could draw."""
    rows = [noisy.leak, *(cause[state] for cause, state in zip(noisy.causes, parent_states))]
    result = np.zeros(len(noisy.leak))
    for drawn in itertools.product(range(len(result)), repeat=len(rows)):
        result[min(drawn, key=noisy.ranking.index)] += np.prod([r[d] for r, d in zip(rows, drawn)])
    return result


def weighted_joint(network, conditions):
    """The truncated product of the tables, times the findings and likelihoods."""
    operands = []
    for name, axis in network.numbers.items():
        states = np.array(network.states(name))
        finding, weights, done = conditions.on(name)
        if done is None:
            operands += (
                network.table(name),
                [*map(network.numbers.get, network.parents(name)), axis],
            )
        for vector in (weights, *(states == s for s in (finding, done) if s is not None)):
            operands += () if vector is None else (np.array(vector, float), [axis])
    return np.einsum(*operands, list(range(len(network))))


def many_causes(count):
    chance = np.random.default_rng(count)
    priors, links = chance.uniform(0.001, 0.05, count), chance.uniform(0.1, 0.9, count)
    causes = [Node(f"C{n}", ["no", "yes"], table=[1 - p, p]) for n, p in enumerate(priors)]
    noisy = NoisyMax([[[1, 0], [1 - link, link]] for link in links], [0.99, 0.01], (1, 0))
    effect = Node("Effect", ["no", "yes"], [cause.name for cause in causes], noisy=noisy)
    return Network([*causes, effect]), priors, links

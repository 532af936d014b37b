"""Random networks with every kind of node, and some rows that are not filled in."""

import numpy as np

import bnstudio
from bnstudio import Network, Node
from tests.noisy import random_noisy


def mixed_network(seed):
    """Its last node has all the others as parents, so that the engine splits it into pieces."""
    rng, network = np.random.default_rng([seed, 4]), Network([])
    for at in range(7):
        name, states = f"V{at}", ["a", "b", "c"][: rng.integers(2, 4)]
        parents = [other for other in network if at == 6 or rng.random() < 0.4]
        sizes = [len(network.states(parent)) for parent in parents]
        rows = rng.dirichlet(np.ones(len(states)), int(np.prod(sizes)))
        kind = rng.choice(
            ["table", "outcomes", "noisy", "gate", "interpolated"] if parents else ["table"]
        )
        if kind == "noisy":
            node = Node(name, states, parents, noisy=random_noisy(rng, sizes, len(states)))
        elif kind == "outcomes":
            certain = np.eye(len(states))[rows.argmax(axis=1)]
            node = Node(name, states, parents, certain, deterministic=True)
        else:
            node = Node(name, states, parents, rows)
        network = network.with_nodes(node)
        orders = {v: network.states(v) for v in (*parents, name)}
        if kind == "gate":
            alike = set(sizes) == {len(states)}
            operator = rng.choice(["MAX", "MIN"] if alike else ["AND", "OR", "AT LEAST"])
            if alike or len(states) == 2:
                k = int(rng.integers(1, len(parents) + 1)) if operator == "AT LEAST" else None
                network = bnstudio.gate(network, name, str(operator), k=k, orders=orders)
        elif kind == "interpolated":
            weights = {parent: rng.uniform(0.5, 3) for parent in parents}
            blend = [{}, {"slide": True}, {"log": True}][rng.integers(3)]
            network = bnstudio.interpolated(
                network, name, rows[0].tolist(), rows[1].tolist(), weights, orders=orders, **blend
            )
        elif kind == "table" and rng.random() < 0.2:
            network = network.with_rows(name, [0], np.full((1, len(states)), np.nan))
    return network

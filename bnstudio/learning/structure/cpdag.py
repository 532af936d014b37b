"""Which arrows can be turned round without changing the independences that are implied."""

import itertools
from collections.abc import Collection

from bnstudio.graph.dag import Dag

Arrow = tuple[str, str]


def undecided_arrows(dag: Dag, known: Collection[Arrow] = ()) -> set[Arrow]:
    """Colliders fix some directions and `known` gives others. Meek's rules find what follows.

    >>> sorted(undecided_arrows(Dag({"A": (), "B": ("A",), "C": (), "D": ("B", "C"), "E": ("D",)})))
    [('A', 'B')]
    """
    near = {node: {*dag.parents[node], *dag.children[node]} for node in dag.parents}
    fixed = set(known)
    for child, parents in dag.parents.items():
        for one, other in itertools.combinations(parents, 2):
            if one not in near[other]:
                fixed |= {(one, child), (other, child)}

    def follows(parent: str, child: str) -> bool:
        """Whether the turned arrow would make a new collider or a cycle, at once or later."""
        if any((z, parent) in fixed and z not in near[child] for z in dag.parents[parent]):
            return True
        into_child = [z for z in dag.parents[child] if (z, child) in fixed and z in near[parent]]
        return (
            any((parent, z) in fixed for z in into_child)
            or any(
                a not in near[b] and not {a, b}.issubset(dag.parents[parent])
                for a, b in itertools.combinations(into_child, 2)
            )
            or any(
                (w, z) in fixed and w in near[parent] and w not in near[child]
                for z in into_child
                for w in dag.parents[z]
            )
        )

    undecided = set(dag.arrows) - fixed
    while settled := {arrow for arrow in undecided if follows(*arrow)}:
        fixed |= settled
        undecided -= settled
    return undecided

"""A network as a networkx graph."""

from typing import TYPE_CHECKING

from bnstudio.model.network import Network

if TYPE_CHECKING:
    import networkx


def to_networkx(network: Network) -> "networkx.DiGraph[str]":
    """A new graph. Each node has `states`, `parents`, `table`, `label` and `description`.

    `parents` gives the order of the table's axes. A table that is not filled in is None.

    >>> import bnstudio
    >>> graph = to_networkx(bnstudio.example("burglary"))
    >>> graph.number_of_edges(), graph.nodes["Alarm"]["parents"]
    (4, ('Burglary', 'Earthquake'))
    """
    graph = network.dag.digraph.copy()
    graph.graph.update(name=network.name, description=network.description)
    for node in network.nodes:
        graph.nodes[node.name].update(
            states=node.states,
            parents=node.parents,
            table=network.table(node.name) if node.filled_in else None,
            label=node.title,
            description=node.description,
        )
    return graph

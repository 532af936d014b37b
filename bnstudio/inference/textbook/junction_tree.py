"""The junction tree: elimination in both directions, which gives every posterior at once.

The messages are Shenoy and Shafer's (1990), which need no division.

>>> import bnstudio
>>> from bnstudio.inference.textbook.factor import make_factor, normalise
>>> network, calls = bnstudio.example("burglary"), {"JohnCalls": "true", "MaryCalls": "true"}
>>> factors = [make_factor(variable, calls, network) for variable in network]
>>> tree = junction_tree(factors, ["Earthquake", "Burglary", "Alarm"], network)
>>> for sender, receiver in tree.schedule:
...     tree.send(sender, receiver)
>>> normalise(tree.marginal(1, ["Burglary"])).values
array([0.284..., 0.715...], dtype=object)
"""

from collections.abc import Collection, Iterable, Sequence

from bnstudio.inference.textbook.elimination import take_bucket
from bnstudio.inference.textbook.factor import Factor, pointwise_product, sum_out, unit_factor
from bnstudio.model import Network


class JunctionTree:
    """Cliques, each with a potential: the product of the tables that were given to it.

    An edge is (child, parent), by place in `potentials`. A child comes before its parent.
    """

    def __init__(self, potentials: Sequence[Factor], edges: Iterable[tuple[int, int]]) -> None:
        self.potentials = potentials
        inward = sorted(edges)
        self.schedule = inward + [(parent, child) for child, parent in reversed(inward)]
        """Each (sender, receiver). A clique sends once it has heard from its other neighbours."""
        self.inbox: list[dict[int, Factor]] = [{} for _ in potentials]
        """The messages that each clique has received, by sender."""

    def send(self, sender: int, receiver: int) -> None:
        """Passes on all that the sender has heard from elsewhere, over the variables they share."""
        shared = self.potentials[receiver].variables
        self.inbox[receiver][sender] = self.marginal(sender, shared, ignoring=receiver)

    def marginal(self, clique: int, kept: Collection[str], ignoring: int | None = None) -> Factor:
        """A potential times its messages, summed down to `kept`. With them all, P(kept, e)."""
        messages = [m for sender, m in self.inbox[clique].items() if sender != ignoring]
        belief = pointwise_product([self.potentials[clique], *messages])
        return sum_out([v for v in belief.variables if v not in kept], belief)


def junction_tree(factors: list[Factor], order: Sequence[str], network: Network) -> JunctionTree:
    """The tree with a clique for each step of an order that eliminates every unobserved variable.

    A step's parent is the step that takes its result. A last, empty clique takes what is left.
    """
    potentials: list[Factor] = []
    made_by: dict[Factor, int] = {}
    edges = []
    for step, variable in enumerate([*order, None]):
        bucket, factors = (factors, []) if variable is None else take_bucket(variable, factors)
        clique = list(dict.fromkeys(v for factor in bucket for v in factor.variables))
        tables = [factor for factor in bucket if factor not in made_by]
        potentials.append(pointwise_product([unit_factor(clique, network), *tables]))
        edges += [(made_by[factor], step) for factor in bucket if factor in made_by]
        # Only the variables of the step's result matter here. Its numbers will be a message.
        result = unit_factor([v for v in clique if v != variable], network)
        made_by[result] = step
        factors.append(result)
    return JunctionTree(potentials, edges)

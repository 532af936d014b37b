"""The tables that one computation takes, and the factors that they become."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from bnstudio.graph.ordering.buckets import Scope
from bnstudio.inference.compile.compiled import Compiled, Findings
from bnstudio.inference.exact.arithmetic import Arithmetic
from bnstudio.model import Array


class FactorSet:
    """The tables of `variables`, with the `sliced` findings cut away, to be summed down to `kept`.

    Any other finding zeroes its variable's other states, so it can change under the same plan.

    With `sibling_leaves`, childless variables that have the same parents make one factor between
    them, over those parents: the product of their findings' likelihoods. A diagnostic network is
    mostly such siblings, and their posteriors follow from their parents' with one product each.
    """

    def __init__(
        self,
        compiled: Compiled,
        variables: Sequence[int],
        sliced: Findings,
        kept: Collection[int] = (),
        *,
        sibling_leaves: bool = False,
    ) -> None:
        self.variables = variables
        self.sliced = sliced
        found = _sibling_leaves(compiled, variables, sliced) if sibling_leaves else {}
        siblings = set(chain.from_iterable(found.values()))
        self._alone = [variable for variable in variables if variable not in siblings]
        alone = compiled.factors(self._alone, sliced, kept)
        self.factors = alone._replace(scopes=[*alone.scopes, *found]) if found else alone
        self.sibling_leaves = dict(enumerate(found.values(), len(self._alone)))
        """The siblings that each such factor stands for, by its number."""
        self.factor_of = dict(zip(self._alone, range(len(self._alone))))
        for factor, leaves in self.sibling_leaves.items():
            self.factor_of.update(dict.fromkeys(leaves, factor))

    def suits(self, compiled: Compiled) -> bool:
        """Whether a plan for these factors can take the findings."""
        findings = compiled.known
        return self.sliced.items() <= findings.items() and findings.keys() <= self.factor_of.keys()

    def factor(self, number: int, compiled: Compiled, arithmetic: Arithmetic) -> Array:
        findings = compiled.known
        if number in self.sibling_leaves:
            shape = [compiled.sizes[parent] for parent in self.factors.scopes[number]]
            product = arithmetic.lift(np.ones(shape))
            for sibling in self.sibling_leaves[number]:
                if sibling in findings:
                    table = compiled.table(sibling, self.sliced)
                    likelihood = table if sibling in self.sliced else table[..., findings[sibling]]
                    product = arithmetic.times(product, arithmetic.lift(likelihood))
            return product
        variable = self._alone[number]
        table = compiled.table(variable, self.sliced)
        if variable in findings and variable not in self.sliced:
            whole, table = table, np.zeros(table.shape)
            table[..., findings[variable]] = whole[..., findings[variable]]
        return arithmetic.lift(table)


def _sibling_leaves(
    compiled: Compiled, variables: Sequence[int], sliced: Findings
) -> dict[Scope, list[int]]:
    """The groups of childless variables, by the unsliced parents that they share."""
    families = compiled.families
    parents = set(chain.from_iterable([families[variable][:-1] for variable in variables]))
    by_parents: dict[Scope, list[int]] = {}
    for variable in variables:
        if variable not in parents:
            scope = tuple([parent for parent in families[variable][:-1] if parent not in sliced])
            by_parents.setdefault(scope, []).append(variable)
    return {scope: leaves for scope, leaves in by_parents.items() if scope and len(leaves) > 1}

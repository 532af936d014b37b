"""Runs a plan: forward for the total, then in reverse for the derivative by each tensor.

A tensor's value times its derivative is the joint distribution of its variables with the evidence.
Nothing is divided, so zeros are safe. This is Darwiche's differential approach ("A differential
approach to inference in Bayesian networks", Journal of the ACM 50(3), 2003).
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from bnstudio.graph.ordering.buckets import Scope
from bnstudio.inference.exact.arithmetic import Arithmetic
from bnstudio.inference.exact.plan import ContractionPlan
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model import Array

Operation = Callable[[], object]

_NOTHING = np.empty(0)
_WORK_BETWEEN_CHECKPOINTS = 200_000
_WORK_OF_A_CALL = 2_000


class Execution:
    """One run of a plan, in one arithmetic.

    With `record`, every array is kept and every numpy call is taped along with its arguments.
    `update` then replays just the calls that a changed factor affects, with nothing to allocate or
    reshape. Without `record`, each array is let go after its last use.
    """

    def __init__(self, plan: ContractionPlan, arithmetic: Arithmetic, *, record: bool) -> None:
        self.plan = plan
        self.arithmetic = arithmetic
        self.record = record
        self.values: list[Array] = [_NOTHING] * len(plan.scopes)
        """Each tensor as its step uses it: a stack of matrices, with its axes as in `layouts`."""
        self._forward_tape: dict[int, list[Operation]] = {}
        self._reverse_tape: list[tuple[int, Operation]] = []
        self._still_valid: set[int] | None = None

    @property
    def total(self) -> float:
        return float(self.values[self.plan.root].item())

    def forward(self, factors: Iterable[Array], *, keep: bool, job: Job = UNWATCHED) -> None:
        """Contracts factors that are in this arithmetic. `keep` allows a reverse pass after."""
        a: Array
        b: Array
        plan, values, record = self.plan, self.values, self.record
        lift, product = self.arithmetic.lift, self.arithmetic.product
        scopes, layouts = plan.scopes, plan.layouts
        for tensor, factor in enumerate(factors):
            if scopes[tensor] != layouts[tensor]:
                factor = factor.transpose(_axes(scopes[tensor], layouts[tensor]))
            values[tensor] = factor.copy() if record else factor
        ones = {size: lift(np.ones(size)) for size in {plan.entries[t] for t in plan.ones}}
        for tensor in plan.ones:
            values[tensor] = ones[plan.entries[tensor]]

        work = 0
        for left, right, result, batch, rows, inner, columns in plan.steps:
            work += batch * rows * inner * columns + _WORK_OF_A_CALL
            if work > _WORK_BETWEEN_CHECKPOINTS:
                work = 0
                job.check()
            if batch == 1:
                a, b = values[left].reshape(rows, inner), values[right].reshape(inner, columns)
            else:
                a = values[left].reshape(batch, rows, inner)
                b = values[right].reshape(batch, inner, columns)
            values[left], values[right] = (a, b) if keep else (_NOTHING, _NOTHING)
            kernel = product(batch, rows, inner, columns)
            made = kernel(a, b)
            if record:
                tape = self._forward_tape[result] = [partial(kernel, a, b, made)]
            if scopes[result] != layouts[result]:
                view = self._transposed(made, scopes[result], layouts[result])
                made = view.copy()
                if record:
                    tape.append(partial(made.__setitem__, ..., view))
            values[result] = made

    def reverse(
        self, wanted: Collection[int], job: Job = UNWATCHED
    ) -> Iterator[tuple[int, Array, Array]]:
        """Each wanted tensor's number, value and derivative, both laid out as in `layouts`."""
        plan, values, record, tape = self.plan, self.values, self.record, self._reverse_tape
        product, scopes, layouts = self.arithmetic.product, plan.scopes, plan.layouts
        tape.clear()
        needed = set(wanted)
        for step in plan.steps:
            if step[0] in needed or step[1] in needed:
                needed.add(step[2])

        gradients = {plan.root: self.arithmetic.lift(np.ones((1, 1)))}
        work = 0
        for left, right, result, batch, rows, inner, columns in reversed(plan.steps):
            if result not in needed:
                continue
            work += batch * rows * inner * columns + _WORK_OF_A_CALL
            if work > _WORK_BETWEEN_CHECKPOINTS:
                work = 0
                job.check()
            gradient = gradients.pop(result)
            if scopes[result] != layouts[result]:
                view = self._transposed(gradient, layouts[result], scopes[result])
                gradient = view.copy()
                if record:
                    tape.append((result, partial(gradient.__setitem__, ..., view)))
                del view
            a, b = values[left], values[right]
            gradient = gradient.reshape((rows, columns) if batch == 1 else (batch, rows, columns))
            if not record:
                values[left] = values[right] = _NOTHING
            if left in needed:
                kernel, other = product(batch, rows, columns, inner), b.mT
                gradients[left] = made = kernel(gradient, other)
                if record:
                    tape.append((left, partial(kernel, gradient, other, made)))
                if left in wanted:
                    yield left, a, made
            if right in needed:
                kernel, other = product(batch, inner, rows, columns), a.mT
                gradients[right] = made = kernel(other, gradient)
                if record:
                    tape.append((right, partial(kernel, other, gradient, made)))
                if right in wanted:
                    yield right, b, made
        self._still_valid = None

    def update(self, factors: Mapping[int, Array]) -> None:
        """Replace some factors of a recorded run, and redo the steps above them."""
        plan, consumer = self.plan, self._consumer
        stale: set[int] = set()
        for tensor, factor in factors.items():
            laid_out = factor.transpose(_axes(plan.scopes[tensor], plan.layouts[tensor]))
            self.values[tensor].reshape(laid_out.shape)[...] = laid_out
            while tensor >= 0 and tensor not in stale:
                stale.add(tensor)
                tensor = consumer[tensor]
        if factors:
            # The derivative by a tensor depends on every factor but those below it.
            alone = len(factors) == 1 and self._still_valid is None
            self._still_valid = stale if alone else set()
        tape = self._forward_tape
        for tensor in sorted(stale):
            for operation in tape.get(tensor, ()):
                operation()

    def update_derivatives(self) -> None:
        """Bring the arrays that `reverse` gave up to date."""
        if (valid := self._still_valid) is not None:
            for tensor, operation in self._reverse_tape:
                if tensor not in valid:
                    operation()
            self._still_valid = None

    def as_made(self, tensor: int, array: Array) -> Array:
        """An array that is laid out as the tensor is used, with its axes back in scope order."""
        scope, layout = self.plan.scopes[tensor], self.plan.layouts[tensor]
        return array if scope == layout else self._transposed(array, layout, scope)

    def as_floats(self, tensor: int, array: Array, axes: Sequence[int]) -> tuple[Array, float]:
        """Floats in proportion to a tensor's array, and the logarithm of its largest entry."""
        table = self._transposed(array, self.plan.layouts[tensor], tuple(axes))
        largest, one = float(table.max()), self.arithmetic.lift(np.ones(()))
        return self.arithmetic.weigh(table, one, largest), self.arithmetic.log(largest)

    @cached_property
    def _consumer(self) -> list[int]:
        consumer = [-1] * len(self.plan.scopes)
        for step in self.plan.steps:
            consumer[step.left] = consumer[step.right] = step.result
        return consumer

    def _transposed(self, array: Array, scope: Scope, layout: Scope) -> Array:
        sizes = self.plan.sizes
        return array.reshape([sizes[v] for v in scope]).transpose(_axes(scope, layout))


def _axes(scope: Scope, layout: Scope) -> list[int]:
    return list(map(scope.index, layout))

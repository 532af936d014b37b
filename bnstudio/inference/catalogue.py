"""The inference methods, one to a row. Each one's code is loaded when it is first used."""

import math
from functools import cache
from importlib import import_module
from typing import NamedTuple

from bnstudio.inference.solver import Solver

DRAWN_CASES, GIBBS_SAMPLES = 100_000, 40_000
NOISY_ROWS = 32
"""Up to this many rows, a noisy-MAX node's full table is cheaper than its parts."""
MANY_NOISY_ROWS = 2**14
"""For an estimate, which the parts' certain tables slow and mislead, and for worked solutions."""


class Method(NamedTuple):
    title: str
    solver: str
    """A function of this package, after its module."""
    exact: bool = True
    takes_order: bool = False
    default_samples: int | None = None
    noisy_rows: float = NOISY_ROWS
    """It is given the full table of a noisy node that has up to this many rows."""


def _estimate(title: str, solver: str, samples: int | None = None) -> Method:
    return Method(title, f"approximate.{solver}", False, False, samples, MANY_NOISY_ROWS)


METHODS = {
    "auto": Method("Exact", "exact.solvers.elimination", takes_order=True),
    "enumeration": Method("Enumeration", "exact.solvers.enumeration", noisy_rows=math.inf),
    "elimination": Method("Variable elimination", "exact.solvers.elimination", takes_order=True),
    "junction-tree": Method("Junction tree", "exact.solvers.junction_tree", takes_order=True),
    "sum-product": Method("Sum-product", "exact.solvers.sum_product"),
    "rejection": _estimate("Rejection sampling", "weighting.rejection", DRAWN_CASES),
    "likelihood-weighting": _estimate(
        "Likelihood weighting", "weighting.likelihood_weighting", DRAWN_CASES
    ),
    "gibbs": _estimate("Gibbs sampling", "gibbs.gibbs", GIBBS_SAMPLES),
    "loopy": Method("Loopy belief propagation", "approximate.audit.audited_loopy", exact=False),
    "mean-field": _estimate("Mean-field", "audit.audited_mean_field"),
}


@cache
def solver_of(method: str) -> Solver:
    module, _, function = METHODS[method].solver.rpartition(".")
    solver: Solver = getattr(import_module(f"{__package__}.{module}"), function)
    return solver

"""The inference methods, one to a row. Their code is loaded when it is first used."""

from functools import cache, partial
from typing import NamedTuple

from bnstudio.inference.compile.compiler import Purpose
from bnstudio.inference.solver import Solver


class Method(NamedTuple):
    title: str
    exact: bool = True
    takes_order: bool = False
    default_samples: int | None = None
    purpose: Purpose = Purpose.EXACT


def _estimate(title: str, samples: int | None = None) -> Method:
    return Method(title, exact=False, default_samples=samples, purpose=Purpose.FEW_HELPERS)


METHODS = {
    "auto": Method("Exact", takes_order=True),
    "enumeration": Method("Enumeration", purpose=Purpose.FULL_TABLES),
    "elimination": Method("Variable elimination", takes_order=True),
    "junction-tree": Method("Junction tree", takes_order=True),
    "sum-product": Method("Sum-product"),
    "rejection": _estimate("Rejection sampling", 100_000),
    "likelihood-weighting": _estimate("Likelihood weighting", 100_000),
    "gibbs": _estimate("Gibbs sampling", 40_000),
    "loopy": Method("Loopy belief propagation", exact=False),
    "mean-field": _estimate("Mean-field"),
}


@cache
def solver_of(method: str) -> Solver:
    solvers: dict[str, Solver]
    if METHODS[method].exact:
        from bnstudio.inference.exact import enumeration
        from bnstudio.inference.exact import solvers as exact

        solvers = {
            "auto": exact.elimination,
            "enumeration": enumeration.enumeration,
            "elimination": exact.elimination,
            "junction-tree": partial(exact.elimination, both_ways=True),
            "sum-product": exact.sum_product,
        }
    else:
        from bnstudio.inference.approximate import audit, gibbs, weighting

        solvers = {
            "rejection": partial(weighting.sample, clamp=False),
            "likelihood-weighting": partial(weighting.sample, clamp=True),
            "gibbs": gibbs.gibbs,
            "loopy": audit.audited_loopy,
            "mean-field": audit.audited_mean_field,
        }
    return solvers[method]

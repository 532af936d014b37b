"""The inference methods, one to a row."""

from typing import NamedTuple

from bnstudio.inference.approximate import audit, gibbs, weighting
from bnstudio.inference.compile.compiler import Purpose
from bnstudio.inference.exact import solvers
from bnstudio.inference.solver import Solver


class Method(NamedTuple):
    title: str
    solver: Solver
    exact: bool = True
    takes_order: bool = False
    default_samples: int | None = None
    purpose: Purpose = Purpose.EXACT


def _estimate(title: str, solver: Solver, samples: int | None = None) -> Method:
    return Method(title, solver, False, False, samples, Purpose.FEW_HELPERS)


METHODS = {
    "auto": Method("Exact", solvers.elimination, takes_order=True),
    "enumeration": Method("Enumeration", solvers.enumeration, purpose=Purpose.FULL_TABLES),
    "elimination": Method("Variable elimination", solvers.elimination, takes_order=True),
    "junction-tree": Method("Junction tree", solvers.junction_tree, takes_order=True),
    "sum-product": Method("Sum-product", solvers.sum_product),
    "rejection": _estimate("Rejection sampling", weighting.rejection, weighting.DRAWN_CASES),
    "likelihood-weighting": _estimate(
        "Likelihood weighting", weighting.likelihood_weighting, weighting.DRAWN_CASES
    ),
    "gibbs": _estimate("Gibbs sampling", gibbs.gibbs, gibbs.GIBBS_SAMPLES),
    "loopy": Method("Loopy belief propagation", audit.audited_loopy, exact=False),
    "mean-field": _estimate("Mean-field", audit.audited_mean_field),
}

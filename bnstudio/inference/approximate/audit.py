"""A second opinion on estimates, because none can see from within what it has missed.

A sampler that never meets a rare explanation has a tiny standard error and a wrong answer. The
opinion is exact where that is cheap, and from belief propagation elsewhere. It widens errors and
adds notices, but never changes an estimate.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from bnstudio.errors import NoEstimate, TooCostly
from bnstudio.inference.approximate import loopy, mean_field
from bnstudio.inference.approximate.factor_graph import FactorGraph
from bnstudio.inference.exact.solvers import elimination
from bnstudio.inference.solver import InferenceOptions, Result, SolverInput, final
from bnstudio.text import counted, names, probability_from_log

_CHEAP_BYTES = 200 * 10**6
_SUSPICIOUS_ERRORS = 5
_LOOPY_LEEWAY = 0.1
_WORRYING_SHARE = 0.01
_MISSED = (
    "Do not trust this estimate: the samples seem to have missed a rare explanation of the "
    "evidence."
)


class Audit:
    def __init__(self, question: SolverInput) -> None:
        self._question = question

    @cached_property
    def _exact(self) -> Result | None:
        limit = min(self._question.settings.memory_limit or _CHEAP_BYTES, _CHEAP_BYTES)
        cheaply = replace(self._question, settings=InferenceOptions(memory_limit=limit))
        try:
            return final(elimination(cheaply))
        except TooCostly:
            return None

    @cached_property
    def opinion(self) -> Result | None:
        """The exact answer, or else belief propagation's. Either may raise `ImpossibleEvidence`."""
        try:
            return self._exact or final(loopy.propagate(self._question))
        except TooCostly:
            return None

    def nothing_fitted(self, drawn: int) -> NoEstimate:
        known = self.opinion is not None and self.opinion.report.exact
        advice = "It is possible, but rare: use an exact method." if known else "Try loopy."
        return NoEstimate(
            f"None of {counted(drawn, 'sample')} fitted the evidence, so there is no estimate. "
            + advice
        )

    def checked(self, result: Result, log_unseen_share: float) -> Result:
        """A sampler's result, with its errors widened if the second opinion lies far outside.

        One more case of the greatest possible weight would outweigh the rest by the share given.
        """
        opinion, errors = self.opinion, result.errors
        assert errors is not None
        if opinion is not None:
            exact, gaps = opinion.report.exact, np.abs(result.flat - opinion.flat)
            rarer = np.minimum(opinion.flat, 1 - opinion.flat)
            leeway = 1e-9 if exact else np.minimum(_LOOPY_LEEWAY, rarer / 2 + 0.002)
            if (gaps > _SUSPICIOUS_ERRORS * errors + leeway).any():
                difference = self._difference(result, opinion)
                notice = f"{_MISSED} {difference} The errors are widened to match."
                return result.noting(notice)._replace(errors=np.maximum(errors, gaps))
            shortfall = opinion.report.log_evidence - result.report.log_evidence
            noise = _SUSPICIOUS_ERRORS / math.sqrt(result.report.effective_samples or 1)
            if shortfall > noise + (0.1 if exact else 1):
                right = probability_from_log(opinion.report.log_evidence)
                if exact:
                    return result.noting(
                        f"The estimate of P(e) is far too low: it is exactly {right}."
                    )
                unsure = np.where(errors > 0, np.maximum(result.flat, 1 - result.flat), 0)
                notice = f"{_MISSED} Belief propagation puts P(e) far higher, at {right}."
                return result.noting(notice)._replace(errors=unsure)
            if exact:
                return result
        if log_unseen_share > math.log(_WORRYING_SHARE):
            return result.noting(
                "The evidence is so unlikely that the samples could have missed a rare explanation "
                "of it, and no exact answer is at hand to check them. The errors assume "
                "they did not."
            )
        return result

    def unbounded(self, result: Result, caution: str | None) -> Result:
        """An iterative method's result, with what is known of its error."""
        notices = []
        if not result.report.converged and result.progress == 1:
            notices.append("The iterations did not converge, so these numbers are not reliable.")
        if caution:
            measured = f" {self._difference(result, self._exact)}" if self._exact else ""
            notices.append(caution + measured)
        return result.noting(*notices)

    def _difference(self, result: Result, opinion: Result) -> str:
        question, gaps = self._question, np.abs(result.flat - opinion.flat)
        if gaps.max(initial=0) < 1e-6:
            return "Here it agrees with the exact answer."
        group = question.groups[np.searchsorted(question.starts, gaps.argmax(), "right") - 1]
        source = "The exact answer" if opinion.report.exact else "Belief propagation"
        where = names(question.compiled.names(group))
        return f"{source} differs by up to {gaps.max():.2g}, on {where}."


def audited_loopy(question: SolverInput) -> Iterator[Result]:
    caution = "Belief propagation has no error bound on a network with loops."
    audit, looped = Audit(question), FactorGraph(question).has_loop
    for result in loopy.propagate(question):
        if not (looped or result.report.converged) and result.progress == 1:
            # Sent all at once, messages go one step an iteration. In order, one pass each way does.
            passed = final(elimination(question))
            report = result.report._replace(log_evidence=passed.report.log_evidence, converged=True)
            result = Result(passed.flat, report)
        yield audit.unbounded(result, caution if looped else None)


def audited_mean_field(question: SolverInput) -> Iterator[Result]:
    caution = "Mean-field has no error bound, and is often far too sure of itself."
    audit = Audit(question)
    _ = audit.opinion  # Mean-field cannot tell that the evidence is impossible, but this can.
    for result in mean_field.ascend(question):
        yield audit.unbounded(result, caution)

"""Gibbs sampling, on many independent chains at once.

A sweep draws each variable given its Markov blanket, from its own table and its children's.

Zeros in the tables can wall a chain in, as no change to one variable gets past them. So after each
sweep every chain is also offered a whole new case from likelihood weighting, and takes it by the
Metropolis–Hastings rule. The spread between the chains gives the standard error.
"""

import math
from collections.abc import Iterator

import numpy as np

from bnstudio.inference.answers import starts_of
from bnstudio.inference.approximate import tally
from bnstudio.inference.approximate.audit import Audit
from bnstudio.inference.approximate.forward import ForwardSampler, States, own_table
from bnstudio.inference.exact.arithmetic import LOGARITHMS
from bnstudio.inference.solver import Result, SolverInput
from bnstudio.model import Array

_SWEEPS_WANTED = 200
_FEWEST_CHAINS, _MOST_CHAINS = 32, 512
_MOST_STARTING_DRAWS = 200_000
_LARGEST_R_HAT = 1.1
_NOT_CONVERGED = (
    "The Gibbs chains have not converged: they still disagree with each other, so the errors given "
    "are their whole spread. Draw more samples, or use another method."
)


def gibbs(question: SolverInput) -> Iterator[Result]:
    tally.require_countable(question)
    count = min(max(question.samples // _SWEEPS_WANTED, _FEWEST_CHAINS), _MOST_CHAINS)
    sweeps = max(2, math.ceil(question.samples / count))
    audit, chains = Audit(question), _Chains(question, count)
    if not chains.start():
        raise audit.nothing_fitted(chains.proposals)
    for _ in range(min(max(sweeps // 4, 20), 200)):
        chains.sweep()
    visits = np.zeros((question.starts[-1], count))
    each_chain = np.arange(count)
    for sweep in range(1, sweeps + 1):
        chains.sweep()
        for span, outcome in tally.outcomes(question, chains.slot_of, chains.states):
            visits[outcome + span.start, each_chain] += 1
        if sweep == sweeps or sweep % 10 == 0 or sweep in (2, 4):
            result = _result(question, visits / sweep, sweep, chains.log_evidence)
            yield audit.checked(result._replace(progress=sweep / sweeps), chains.log_unseen_share)


def _result(question: SolverInput, means: Array, sweeps: int, log_evidence: float) -> Result:
    """The estimate from `means`, which has a row for each outcome and a column for each chain."""
    count = means.shape[1]
    flat, between = question.normalised(means.sum(axis=1)), means.var(axis=1, ddof=1)
    variance = flat * (1 - flat)
    # The share of the variance that lies between the chains. Rare outcomes say too little of it.
    stuck = float((between / np.maximum(variance, 0.02)).max(initial=0))
    converged = stuck < 1 - _LARGEST_R_HAT**-2
    effective = count / min(max(stuck, 1 / sweeps), 1)
    report = tally.sampled_report(question, log_evidence, count * sweeps, effective)
    measured = np.sqrt(between / count if converged else between)
    errors = tally.standard_errors(question, flat, measured, count * sweeps)
    result = Result(flat, report._replace(converged=converged), errors)
    return result if converged else result.noting(_NOT_CONVERGED)


class _Chains:
    """The Markov chains. The tables lie end to end, and each chain knows its cell in each."""

    def __init__(self, question: SolverInput, count: int) -> None:
        compiled, variables = question.compiled, question.compiled.relevant
        self._count = count
        self._job = question.job
        self._rng = np.random.default_rng(question.settings.seed)
        self._sampler = ForwardSampler(compiled, variables, compiled.findings)
        self.slot_of = slot_of = self._sampler.slot_of
        self.proposals = 0
        self._log_proposed = -math.inf

        tables = [own_table(compiled, variable) for variable in variables]
        self._logs = LOGARITHMS.lift(np.concatenate([[], *(t.ravel() for _, t in tables)]))
        self._first_cells = np.array(starts_of([t.size for _, t in tables])[:-1], dtype=np.intp)
        memberships: list[list[tuple[int, int]]] = [[] for _ in variables]
        for table, (family, numbers) in enumerate(tables):
            for axis, member in enumerate(family):
                memberships[slot_of[member]].append((table, math.prod(numbers.shape[axis + 1 :])))
        self._members = [
            (np.array([table for table, _ in pairs]), np.array([[stride] for _, stride in pairs]))
            for pairs in memberships
        ]
        self._free = [
            (slot, np.arange(compiled.sizes[variable]).reshape(-1, 1, 1) * self._members[slot][1])
            for variable, slot in slot_of.items()
            if variable not in compiled.findings
        ]
        self._observed = [slot_of[variable] for variable in compiled.findings]
        self.states: States = np.zeros((len(variables), count), dtype=np.intp)
        self._cells = self.states.copy()

    @property
    def log_evidence(self) -> float:
        """The mean weight of the cases proposed."""
        return self._log_proposed - math.log(self.proposals)

    @property
    def log_unseen_share(self) -> float:
        return self._sampler.largest_log_weight - self._log_proposed

    def start(self) -> bool:
        """Each chain picks, by weight, among draws of its own. False if no draw fits."""
        count, each = self._count, max(1, self._sampler.batch // self._count)
        best = np.full(count, -math.inf)
        while self.proposals < _MOST_STARTING_DRAWS and best.min() == -math.inf:
            states, log_weights = self._propose(count * each)
            keys = (log_weights + self._rng.gumbel(size=count * each)).reshape(count, each)
            better = keys.max(axis=1) > best
            picked = np.arange(count) * each + keys.argmax(axis=1)
            self.states[:, better] = states[:, picked[better]]
            best = np.maximum(best, keys.max(axis=1))
        fitted = np.flatnonzero(best > -math.inf)
        if not fitted.size:
            return False
        self.states = self.states[:, np.resize(fitted, count)]
        self._locate()
        return True

    def sweep(self) -> None:
        states, cells, rng = self.states, self._cells, self._rng
        for slot, steps in self._free:
            self._job.check()
            tables, strides = self._members[slot]
            first = cells[tables] - strides * states[slot]
            logs = self._logs.take(first + steps).sum(axis=1)
            sums = np.exp(logs - logs.max(axis=0)).cumsum(axis=0)
            states[slot] = (rng.random(self._count) >= sums[:-1] / sums[-1]).sum(axis=0)
            cells[tables] = first + strides * states[slot]

        offered, log_weights = self._propose(self._count)
        present = self._logs.take(cells[self._observed]).sum(axis=0)
        taken = log_weights - present > -rng.exponential(size=self._count)
        if taken.any():
            states[:, taken] = offered[:, taken]
            self._locate()

    def _propose(self, count: int) -> tuple[States, Array]:
        states, log_weights = self._sampler.draw(count, self._rng, self._job)
        self.proposals += count
        self._log_proposed = float(np.logaddexp.reduce(log_weights, initial=self._log_proposed))
        return states, log_weights

    def _locate(self) -> None:
        self._cells[:] = self._first_cells[:, None]
        for (tables, strides), state in zip(self._members, self.states):
            self._cells[tables] += strides * state

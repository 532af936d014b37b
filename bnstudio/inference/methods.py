"""The one way in to every inference method."""

import math
from collections.abc import Iterator, Sequence

from bnstudio.errors import InvalidQuery, TooCostly
from bnstudio.inference.answers import Answer, Beliefs
from bnstudio.inference.catalogue import METHODS, solver_of
from bnstudio.inference.compile.compiled import Numbered
from bnstudio.inference.compile.unfolding import in_own_terms, unfold
from bnstudio.inference.solver import InferenceOptions, Result, SolverInput, final
from bnstudio.jobs import UNWATCHED, Job
from bnstudio.model.conditions import Given
from bnstudio.model.network import MOST_PARENTS, MOST_TABLE_ENTRIES, Network
from bnstudio.model.problems import not_filled_in_notices, require_finished_rows
from bnstudio.text import big_number, names, quoted, suggestion


def iter_posteriors(
    network: Network,
    targets: Sequence[str] | None,
    evidence: Given,
    settings: InferenceOptions,
    job: Job = UNWATCHED,
) -> Iterator[tuple[Beliefs, float]]:
    """Each target's posterior, or every variable's, with the share of the work done so far."""
    question = _question(network, targets, evidence, settings, job, joint=False)
    offsets = dict(zip(question.numbered.names(question.targets), question.starts))
    with in_own_terms(network, evidence):
        for flat, report, errors, progress in _results(question):
            yield Beliefs(network, offsets, flat, report, errors), progress


def joint_answer(
    network: Network,
    targets: Sequence[str],
    evidence: Given,
    settings: InferenceOptions,
    job: Job = UNWATCHED,
) -> Answer:
    if not targets:
        raise InvalidQuery("Name at least one variable to ask about.")
    question = _question(network, targets, evidence, settings, job, joint=True)
    variables, entries = question.numbered.names(question.targets), question.starts[-1]
    if entries > MOST_TABLE_ENTRIES or len(variables) > MOST_PARENTS:
        raise TooCostly(
            f"The joint table of {names(variables, 4)} has {big_number(entries)} numbers, and the "
            f"limit is {MOST_TABLE_ENTRIES:,} over {MOST_PARENTS} variables. Ask about fewer.",
            entries,
            variables,
        )
    with in_own_terms(network, evidence):
        flat, report, errors, _ = final(_results(question))
    shape = [question.numbered.sizes[target] for target in question.targets]
    shaped_errors = None if errors is None else errors.reshape(shape)
    return Answer(network, variables, flat.reshape(shape), report, shaped_errors)


def _question(
    network: Network,
    targets: Sequence[str] | None,
    evidence: Given,
    settings: InferenceOptions,
    job: Job,
    *,
    joint: bool,
) -> SolverInput:
    if settings.method not in METHODS:
        raise InvalidQuery(
            f"There is no method {quoted(settings.method)}; there are {names(METHODS, 10)}."
            + suggestion(settings.method, METHODS)
        )
    if settings.order is not None and not METHODS[settings.method].takes_order:
        raise InvalidQuery(f"The method {quoted(settings.method)} takes no elimination order.")
    # An order names the user's own variables, so it cannot place a noisy node's parts.
    rows = METHODS[settings.method].noisy_rows if settings.order is None else math.inf
    plain, evidence, _ = unfold(network, evidence, rows, targets)
    numbered = Numbered(plain)
    asked = range(len(network)) if targets is None else numbered.numbers(dict.fromkeys(targets))
    findings = numbered.findings(evidence)
    require_finished_rows(plain)
    return SolverInput(numbered, asked, findings, joint, settings, job, network)


def _results(question: SolverInput) -> Iterator[Result]:
    nodes = question.numbered.network.nodes
    uniform = not_filled_in_notices(
        nodes[v].name for v in question.relevant if not nodes[v].filled_in
    )
    for result in solver_of(question.settings.method)(question):
        report = result.report
        yield (
            result._replace(report=report._replace(notices=uniform + report.notices))
            if uniform
            else result
        )

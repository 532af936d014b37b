"""Which findings make evidence impossible."""

from bnstudio.errors import ImpossibleEvidence, TooCostly
from bnstudio.inference.budget import Budget
from bnstudio.inference.numbered import Numbered
from bnstudio.inference.planner import Planner
from bnstudio.inference.selection import Selection
from bnstudio.inference.unfolding import impossible_under, unfold
from bnstudio.model.conditions import Given, as_conditions
from bnstudio.model.network import Network
from bnstudio.progress import Checkpoint, carry_on

_MOST_TRIALS = 80


def narrowed(
    network: Network, given: Given, checkpoint: Checkpoint = carry_on
) -> ImpossibleEvidence:
    """The error for impossible evidence, naming only the findings that are to blame.

    It drops ever smaller runs of findings for as long as the rest stays impossible. Unless the
    trials run out, no finding that it names can be spared.
    """
    conditions = as_conditions(given)
    plain, evidence, helpers = unfold(network, conditions)
    numbered = Numbered(plain)
    planner = Planner(numbered, Budget(), checkpoint)

    def still_impossible(kept: list[tuple[int, int]]) -> bool:
        findings = numbered.with_certainties(dict(kept))
        selection = Selection(numbered, numbered.with_ancestors(dict(kept)), findings, broods=True)
        try:
            part = planner.part(selection, reverse=False)
        except TooCostly:
            return False
        return not part.is_possible(numbered, findings, checkpoint)

    blamed = list(numbered.findings(evidence).items())
    length, trials = len(blamed), 0
    while length > 1 and trials < _MOST_TRIALS:
        length, start = (length + 1) // 2, 0
        while start < len(blamed) and trials < _MOST_TRIALS:
            trials += 1
            rest = blamed[:start] + blamed[start + length :]
            if still_impossible(rest):
                blamed = rest
            else:
                start += length
    named = [helpers[v].node if v in helpers else v for v in numbered.names(dict(blamed))]
    return impossible_under(network, conditions.carried(dict(zip(named, named))))

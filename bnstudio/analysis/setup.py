"""What the analyses that make their own plans start from."""

from collections.abc import Iterable

from bnstudio.inference.catalogue import NOISY_ROWS
from bnstudio.inference.compile.compiled import Numbered
from bnstudio.inference.compile.unfolding import unfold
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network
from bnstudio.model.problems import not_filled_in_notices, require_finished_rows


class Setup:
    """A network under some conditions, as an ordinary network with hard findings, by number."""

    def __init__(
        self, network: Network, conditions: Conditions, noisy_rows: float = NOISY_ROWS
    ) -> None:
        self.unfolded = unfold(network, conditions, noisy_rows)
        require_finished_rows(self.unfolded.network)
        self.numbered = numbered = Numbered(self.unfolded.network)
        self.findings = numbered.with_certainties(numbered.findings(self.unfolded.evidence))

    def notices(self, variables: Iterable[int]) -> tuple[str, ...]:
        """For an answer that rests on the tables of `variables`."""
        nodes = self.numbered.network.nodes
        return not_filled_in_notices(nodes[v].name for v in variables if not nodes[v].filled_in)

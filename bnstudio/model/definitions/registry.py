"""Every kind of node, in the order in which menus offer them."""

from bnstudio.model.definitions.base import Definition
from bnstudio.model.definitions.gate import Gate
from bnstudio.model.definitions.interpolated import Interpolated
from bnstudio.model.definitions.noisy_max import NoisyMax
from bnstudio.model.definitions.outcomes import Outcomes
from bnstudio.model.definitions.table import Table

KINDS: tuple[type[Definition], ...] = (Table, NoisyMax, Outcomes, Gate, Interpolated)

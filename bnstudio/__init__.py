"""BN Studio: discrete Bayesian networks. Importing this loads no Qt."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bnstudio.version import __version__ as __version__

if TYPE_CHECKING:
    from bnstudio.api.analysis import *  # noqa: F403
    from bnstudio.api.cases import *  # noqa: F403
    from bnstudio.api.classroom import *  # noqa: F403
    from bnstudio.api.core import *  # noqa: F403
    from bnstudio.api.editing import *  # noqa: F403
    from bnstudio.api.learning import *  # noqa: F403
    from bnstudio.api.modelling import *  # noqa: F403
    from bnstudio.api.queries import *  # noqa: F403
else:
    # The names load on first use, so the window and each command load only their own.

    def __getattr__(name):
        # `from bnstudio import edits` asks here first, and must not load every subject.
        offered = []
        if name == "__all__" or not (name.startswith("_") or find_spec(f"bnstudio.{name}")):
            for subject in import_module("bnstudio.api").SUBJECTS:
                members = vars(import_module(f"bnstudio.api.{subject}"))
                offered += members.get("__all__") or [n for n in members if not n.startswith("_")]
                if name in offered:
                    return globals().setdefault(name, members[name])
        if name != "__all__":
            raise AttributeError(f"module 'bnstudio' has no attribute {name!r}")
        return sorted(offered)

    def __dir__():
        return __getattr__("__all__")

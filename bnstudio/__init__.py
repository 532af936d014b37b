"""BN Studio: discrete Bayesian networks. Importing this loads no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

from bnstudio.version import __version__ as __version__

if TYPE_CHECKING:
    from bnstudio.api.analysis import *  # noqa: F403
    from bnstudio.api.cases import *  # noqa: F403
    from bnstudio.api.core import *  # noqa: F403
    from bnstudio.api.editing import *  # noqa: F403
    from bnstudio.api.learning import *  # noqa: F403
    from bnstudio.api.modelling import *  # noqa: F403
else:
    # The names load on first use, so the window and each command load only their own.

    def __getattr__(name):
        offered, probed = [], name.startswith("_") and name != "__all__"
        for subject in () if probed else import_module("bnstudio.api").SUBJECTS:
            module = import_module(f"bnstudio.api.{subject}")
            if name in module.__all__:
                return globals().setdefault(name, getattr(module, name))
            offered += module.__all__
        if name != "__all__":
            raise AttributeError(f"module 'bnstudio' has no attribute {name!r}")
        return sorted(offered)

    def __dir__():
        return __getattr__("__all__")

"""Checks what Qt needs before it starts, since Qt aborts the process when something is missing."""

import ctypes
import os
import sys

from bnstudio.bundled import bundled
from bnstudio.errors import Error

_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(*, x11: bool) -> list[str]:
    """The Debian and Ubuntu packages whose libraries cannot be loaded."""
    if sys.platform != "linux":
        return []
    _load_spares()
    needed = _ALWAYS | _FOR_X11 if x11 else _ALWAYS
    return [package for library, package in needed.items() if not _loads(library)]


def _load_spares() -> None:
    """An installer carries these. The system's own come first, since they match its settings."""
    waiting = [path for path in bundled("spare").glob("*.so*") if not _loads(path.name)]
    # One loads only after those that it needs, so go round until no more do.
    while (rest := [path for path in waiting if not _loads(str(path))]) != waiting:
        waiting = rest


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_desktop() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    x11 = platform.startswith("xcb") or not (platform or wayland)
    if sys.platform == "linux" and x11 and not os.environ.get("DISPLAY"):
        raise Error(
            "there is no display to open the editor on (DISPLAY is not set). "
            "The commands work without one: see bnstudio --help."
        )
    require_libraries(x11=x11)


def require_libraries(*, x11: bool) -> None:
    if missing := missing_packages(x11=x11):
        raise Error(
            "Qt needs system libraries that are missing. On Debian or Ubuntu, run:\n"
            f"  sudo apt-get update && sudo apt-get install -y {' '.join(missing)}"
        )

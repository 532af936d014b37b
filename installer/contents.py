"""What goes into the bundle, of all that PyInstaller finds."""

import re
import sys
from importlib import import_module
from pathlib import Path

from installer.launch import ROOT

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, where it comes from, and its kind."""

UNUSED_MODULES = [
    *("ssl", "_hashlib", "lzma", "sqlite3", "tkinter", "curses", "readline", "pydoc_data"),
    *("setuptools", "pkg_resources", "numpy.f2py", "PySide6.QtNetwork", "PySide6.QtDBus"),
]
_USED_PLUGINS = re.compile(
    r"/(styles|iconengines|wayland-decoration-client)/|xdg-shell|xdgdesktopportal"
    r"|(compose|ibus)platforminputcontext|q(xcb|wayland|offscreen|windows|cocoa|svg|jpeg)\."
)
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/|opengl32sw|pyqtgraph/icons/peegee/|\.dist-info/(?!METADATA)"
    # Windows 10 and later always use their own.
    r"|ucrtbase|api-ms-win"
)


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Without the plug-ins that the program never loads, or the libraries that only they need."""

    def used(entry: Entry) -> bool:
        name = Path(entry[0]).as_posix()
        if "/plugins/" in name:
            return bool(_USED_PLUGINS.search(name))
        # On Linux each library finds the others without PyInstaller's links.
        return not (_UNUSED_FILES.search(name) or (entry[2], sys.platform) == ("SYMLINK", "linux"))

    kept = list(filter(used, entries))
    if sys.platform == "darwin":
        return kept
    roots = [e for e in kept if e[2] == "EXTENSION" or "plugins" in e[0] or "python3" in e[0]]
    needed = needed_by(roots, kept)
    return [entry for entry in kept if entry[2] != "BINARY" or entry in needed]


def needed_by(roots: list[Entry], entries: list[Entry]) -> set[Entry]:
    """The roots, and those of the entries that they link to, directly or not."""
    imports_of = import_module("PyInstaller.depend.bindepend").get_imports
    needed, waiting = set(roots), list(roots)
    while waiting:
        names = {Path(name).name.lower() for name, _ in imports_of(waiting.pop()[1])}
        found = {entry for entry in entries if Path(entry[0]).name.lower() in names} - needed
        needed |= found
        waiting += found
    return needed


def without_slow_hooks(scripts: list[Entry]) -> list[Entry]:
    """These load, at every start, what most runs never use. linux/start.py stands in for Qt's."""
    slow = {"inspect", "pkgutil", "multiprocessing", "pyqtgraph_multiprocess"}
    if sys.platform == "linux":
        slow.add("pyside6")
    return [entry for entry in scripts if entry[0].removeprefix("pyi_rth_") not in slow]


def icon(folder: Path) -> str | None:
    """Draws the icon in the system's own format. Linux takes the SVG as it is."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    if sys.platform == "linux":
        return None
    name, size = ("bnstudio.icns", 1024) if sys.platform == "darwin" else ("bnstudio.ico", 256)
    reader = QImageReader(str(ROOT / "resources" / "icons" / "bnstudio.svg"))
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(str(folder / name)):
        sys.exit(f"Qt could not draw {name}: {reader.errorString()}")
    return str(folder / name)

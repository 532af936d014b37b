"""Gathers the licence of everything in the bundle, from the packages and from the system."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from bnstudio.licences import licence_of
from installer.contents import Entry
from installer.launch import ROOT

_QT = """\
Qt {version}, PySide6 and Shiboken6 are copyright The Qt Company Ltd and other contributors.
BN Studio uses them, unchanged, under the GNU Lesser General Public License, version 3. That
licence follows, with the GNU General Public License that it builds on.

They are separate files, in the bundle's folders PySide6 and shiboken6, and you may replace them
with your own builds. Their source is at https://download.qt.io/official_releases/, under qt and
QtForPython.

Qt holds code by others, among it ICU, FreeType, HarfBuzz, PCRE2, libpng, libjpeg-turbo, zlib, MD4C
and double-conversion. The texts of their licences are under "Standard licences". Qt lists each
part with its authors at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""
_STANDARD = "Apache-2.0 BSD-2-Clause BSD-3-Clause CC0-1.0 FTL ICU IJG Libpng MIT MPL-2.0 Zlib"
_MICROSOFT = """\
The Visual C++ run-time libraries (vcruntime and msvcp) are copyright Microsoft Corporation,
and are passed on under its terms for distributable code."""


def gather(entries: list[Entry], folder: Path) -> list[Entry]:
    """Writes a text file for each part, and returns them as entries."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for title, text in _texts(entries):
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    return [(f"bnstudio/licences/{path.name}", str(path), "DATA") for path in folder.iterdir()]


def _texts(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    yield "BN Studio", _read(ROOT / "LICENSE")
    yield "Python", _python_licence()
    yield "PyInstaller", licence_of("pyinstaller")
    qt = _QT.format(version=distribution("PySide6-Essentials").version)
    yield "Qt (LGPL)", f"{qt}\n\n{_standard('LGPL-3.0 GPL-3.0')}"
    yield "Standard licences", _standard(_STANDARD)
    owners = packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name, _, _ in entries} - {"PySide6", "shiboken6"}
    for package in {package for top in tops for package in owners.get(top, [])}:
        yield package, licence_of(package) + _compiled_in(package)
    if sys.platform == "linux":
        yield from _of_debian_packages(entries)
    if sys.platform == "win32":
        yield "Microsoft", _MICROSOFT
    yield from _of_conda_packages(entries)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _standard(names: str) -> str:
    folder = Path(str(distribution("spdx").locate_file("spdx/data")))
    return "\n\n".join(f"===== {n} =====\n\n{_read(folder / f'{n}.txt')}" for n in names.split())


def _python_licence() -> str:
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    for path in (path for place in places for path in place.glob("LICENSE*")):
        return _read(path)
    sys.exit(f"Python's licence is not in {places[0]}, so this Python cannot be bundled.")


def _compiled_in(package: str) -> str:
    """The Rust libraries inside a package, from its bill of materials."""
    lines = [
        f"{part['name']} {part['version']}: "
        + ", ".join(licence["expression"] for licence in part.get("licenses", []))
        + (f", by {part['author']}" if "author" in part else "")
        for file in distribution(package).files or []
        if file.name.endswith(".cyclonedx.json")
        for part in json.loads(file.read_text(encoding="utf-8"))["components"]
    ]
    return "\n".join(
        ['\n\n===== Compiled in (see "Standard licences") =====\n', *lines] * bool(lines)
    )


def _of_debian_packages(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    """For the libraries and fonts that were copied from this system."""
    sources = {Path(source).resolve() for _, source, kind in entries if kind in ("BINARY", "DATA")}
    for path in sources:
        if not path.is_relative_to("/usr") or path.is_relative_to("/usr/local"):
            continue
        # dpkg knows some files by /lib and others by /usr/lib.
        search = ["dpkg-query", "--search", f"*/{path.parent.name}/{path.name}"]
        found = subprocess.run(search, capture_output=True, text=True).stdout
        if package := found.partition(":")[0]:
            text = _read(Path("/usr/share/doc", package, "copyright"))
            cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))
            texts = [_read(Path(name)) for name in cited if Path(name).exists()]
            show = ["dpkg-query", "--show", "-f=${source:Package} ${source:Version}\n", package]
            source = subprocess.check_output(show, text=True).splitlines()[0]
            yield package, "\n\n".join([f"From the system's source package {source}", text, *texts])


def _of_conda_packages(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    """For the libraries that came with a Python from conda-forge."""
    sources = {Path(source).resolve() for _, source, kind in entries if kind == "BINARY"}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(_read(record))
        if package["name"] != "python" and sources & {
            Path(sys.base_prefix, name) for name in package["files"]
        }:
            files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = [
                _read(path)
                for path in files
                if path.is_file() and path.suffix not in (".DOCX", ".RTF")
            ]
            heading = f"{package['name']} {package['version']}: {package['license']}"
            yield package["name"], "\n\n".join([heading, *texts])

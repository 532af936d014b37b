import re
import subprocess
import sys
import tomllib
from importlib import import_module
from importlib.metadata import requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import bnstudio
from bnstudio.version import LIBRARIES
from installer import steps, windows
from installer.launch import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = list(map(Requirement, PROJECT["dependencies"]))


def test_the_pins_cover_the_dependencies_and_theirs():
    pins = {canonicalize_name(n): v for n, v in (pin.split("==") for pin in steps.pins())}
    for wanted in DEPENDENCIES:
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
        for further in map(Requirement, requires(wanted.name) or []):
            if not further.marker or further.marker.evaluate({"extra": ""}):
                assert canonicalize_name(further.name) in pins
    assert all(re.fullmatch(r"[\d.]+", version) for version in pins.values())


def test_every_dependency_is_named_among_the_versions():
    assert {canonicalize_name(d.name) for d in DEPENDENCIES} == set(
        map(canonicalize_name, LIBRARIES)
    )
    assert bnstudio.__version__ == steps.VERSION


def test_the_build_starts_with_no_library_installed():
    command = [sys.executable, "-S", "-E", ROOT / "installer" / "build", "--help"]
    assert "--windows" in subprocess.check_output(command, text=True)


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    for name in ("a/b/$x.dll", "a.exe"):
        (tmp_path / name).touch()
    assert windows.removal_script(tmp_path).splitlines() == [
        r'Delete "$INSTDIR\a.exe"',
        r'Delete "$INSTDIR\a\b\$$x.dll"',
        r'RMDir "$INSTDIR\a\b"',
        r'RMDir "$INSTDIR\a"',
    ]


def test_the_recipes_name_real_modules():
    """The type checker sees neither the spec file nor the code that the launcher holds as text."""
    files = [*(ROOT / "installer").rglob("*.py"), ROOT / "installer" / "bnstudio.spec"]
    text = "\n".join(file.read_text("utf-8") for file in files)
    named = re.findall(r"from (bnstudio[\w.]*) import (\w+)", text)
    assert ("bnstudio.qt_checks", "missing_packages") in named
    assert [pair for pair in named if not hasattr(import_module(pair[0]), pair[1])] == []

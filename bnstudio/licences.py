"""The licences of the program and of what it is built on."""

import re
from importlib.metadata import distribution

from bnstudio.bundled import bundled
from bnstudio.version import LIBRARIES

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|licen[cs]e|copying|notice)", re.IGNORECASE)


def licences() -> dict[str, str]:
    """Each text by its title. An installer's build gathers them; otherwise the packages tell."""
    gathered = sorted(bundled("licences").glob("*.txt"), key=lambda path: path.name.lower())
    if gathered:
        return {path.stem: path.read_text(encoding="utf-8") for path in gathered}
    return {name: licence_of(name) for name in LIBRARIES}


def licence_of(package: str) -> str:
    """What an installed package declares, and every licence file that it brings."""
    found = distribution(package)
    declared = found.metadata.get_all("License-Expression") or found.metadata.get_all("License")
    parts = [f"{found.name} {found.version}", *(declared or [])]
    for file in found.files or []:
        if _LICENCE_FILE.search(file.as_posix()):
            text = file.read_binary().decode(errors="replace")
            parts.append(f"===== {'/'.join(file.parts[1:])} =====\n\n{text}")
    return "\n\n".join(parts)

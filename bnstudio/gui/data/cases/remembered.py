"""Keeps the matches made by hand for the latest files of cases, from one run to the next."""

import json

from PySide6.QtCore import QSettings

from bnstudio.formats.cases.columns import CaseFile
from bnstudio.gui.data.cases.choices import Choices

_SETTING = "case matches"
_MOST_FILES = 20
_MOST_MATCHES = 2000


def recall(file: CaseFile) -> Choices | None:
    saved = _saved().get(_key(file))
    return Choices(*json.loads(saved)) if saved else None


def remember(file: CaseFile, choices: Choices) -> None:
    saved = _saved()
    saved.pop(_key(file), None)
    if 0 < choices.size <= _MOST_MATCHES:
        saved[_key(file)] = json.dumps(choices)
    QSettings().setValue(_SETTING, json.dumps(dict(list(saved.items())[-_MOST_FILES:])))


def _key(file: CaseFile) -> str:
    return f"{file.path.absolute()}\n{file.sheet or ''}"


def _saved() -> dict[str, str]:
    return dict(json.loads(str(QSettings().value(_SETTING, "{}"))))

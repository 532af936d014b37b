"""The open file of cases, and how it matches the network as that is edited."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from bnstudio.edits.invalidation import Invalidation
from bnstudio.errors import Error
from bnstudio.formats.cases.columns import CaseFile, Column
from bnstudio.formats.cases.matching import Matching
from bnstudio.formats.cases.reading import read_case_file
from bnstudio.gui.data.cases.choices import Choices
from bnstudio.gui.data.cases.remembered import recall, remember
from bnstudio.gui.document import Document
from bnstudio.gui.jobs.progress import Reporter
from bnstudio.gui.jobs.worker import LatestJobWorker
from bnstudio.jobs import Job
from bnstudio.model.cases import MISSING, Cases
from bnstudio.model.conditions import Conditions
from bnstudio.model.network import Network

WRITTEN_KINDS = {".csv": "CSV", ".tsv": "TSV", ".xlsx": "Excel workbook", ".cas": "Netica cases"}
NO_CASES = "No cases are open. Drop a file of them on the window, or choose Data > Open Cases."


class Relayed(Job):
    def __init__(self, job: Job, tell: Callable[[float, object], None]) -> None:
        self._job, self._tell = job, tell

    def check(self) -> None:
        self._job.check()

    def report(self, share: float, partial: object = None) -> None:
        self._job.check()
        self._tell(share, partial)


class _Matched(NamedTuple):
    choices: Choices
    matching: Matching
    cases: Cases | None
    fault: str


class Casebook(QObject):
    changed = Signal()
    opened = Signal()
    """Another file has taken the place of any earlier one."""
    reading = Signal(str)
    """The name of a file that is being read."""
    failed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.file: CaseFile | None = None
        self.choices = Choices()
        self.recalled = 0
        """How many of the choices were made before this file was opened, until another is made."""
        self._remembered: Choices | None = None
        """None for cases that were never in a file."""
        self.matching: Matching | None = None
        """The latest, which may be of an earlier network while `waiting`."""
        self.cases: Cases | None = None
        """None unless they fit the present network."""
        self.fault = ""
        self.waiting = False
        self.lane, self.preview_lane, self._matching_lane = (
            LatestJobWorker(self),
            LatestJobWorker(self),
            LatestJobWorker(self),
        )
        self.reporter = Reporter(self)
        self._vocabulary: object = None
        self._edited: list[Network] = []
        """The network after each edit that `matching` has yet to follow."""
        document.changed.connect(self._follow)
        document.replaced.connect(self._match_afresh)

    @property
    def obstacle(self) -> str:
        if self.file is None:
            return NO_CASES
        if not self.document.network:
            return "The network has no nodes yet. Under Cases, make them from the columns."
        if self.waiting:
            return "Matching the cases to the network…"
        return self.fault and f"The cases do not fit the network yet: see Cases.\n{self.fault}"

    def open(self, path: Path, encoding: str | None = None, sheet: str | None = None) -> None:
        network, report = self.document.network, self.reporter.report
        self._load(
            path,
            lambda job: read_case_file(
                path,
                network,
                encoding=encoding,
                sheet=sheet,
                job=Relayed(job, lambda share, _: report(share)),
            ),
            on_disk=True,
        )

    def take(self, cases: Cases, title: str) -> None:
        """Cases that were never in a file."""
        self._load(Path(title), lambda job: _as_file(cases, title, job), on_disk=False)

    def close(self) -> None:
        self.lane.cancel()
        self._hold(None, on_disk=False)

    def choose(self, choices: Choices) -> None:
        self.choices, self.recalled = choices, 0
        self._match()

    def worded(self, error: Error) -> str:
        """Without the folder, which would fill the panel."""
        path = self.file and self.file.path
        return str(error).replace(str(path), path.name) if path else str(error)

    def evidence(self, case: int, but: str = "") -> Conditions:
        assert self.cases is not None
        return Conditions(self.cases.evidence(case)).without([but])

    def observe(self, case: int, but: str = "") -> None:
        """A run of cases is one step of undo, which brings back the user's own evidence."""
        project = self.document.project.under(self.evidence(case, but))
        self.document.apply("Observe Case", project, amend=True)

    def _load(self, path: Path, read: Callable[[Job], CaseFile], on_disk: bool) -> None:
        """The present cases are given up only once the new ones are known to be readable."""

        def work(job: Job) -> Iterator[CaseFile]:
            yield read(job)

        def receive(file: CaseFile) -> None:
            self._hold(file, on_disk)
            self.opened.emit()

        self.lane.submit(work, receive, lambda e: self.failed.emit(str(e)))
        self.reading.emit(path.name)

    def _hold(self, file: CaseFile | None, on_disk: bool) -> None:
        """A file gets the matches that it last had, or else those of the file before it."""
        choices, saved = Choices(), None
        if file and on_disk and self.document.network:
            saved = recall(file)
            choices = (saved or self.choices).within(file)
        self.file, self.choices, self.matching, self.recalled = file, choices, None, choices.size
        self._remembered = (saved or Choices()) if on_disk else None
        self._match_afresh()

    def _match_afresh(self) -> None:
        self._edited = []
        self._match()

    def _follow(self, change: Invalidation) -> None:
        if self.file and change.network and self._vocabulary != _vocabulary(self.document.network):
            self._edited.append(self.document.network)
            self._match()

    def _match(self) -> None:
        file, network, chosen = self.file, self.document.network, self.choices
        earlier, edited = self.matching, tuple(self._edited)

        def work(job: Job) -> Iterator[_Matched]:
            assert file is not None
            choices, matching = chosen, earlier
            for step in edited or (network,):
                if matching and edited:
                    choices = choices.following_renames(matching, step)
                matching = choices.matched(file, step)
                job.check()
            assert matching is not None
            try:
                yield _Matched(choices, matching, matching.cases(), "")
            except Error as error:
                yield _Matched(choices, matching, None, self.worded(error))

        def receive(matched: _Matched) -> None:
            self.choices, self.matching, self.cases, self.fault = matched
            if self._remembered not in (None, self.choices):
                self._remembered = self.choices
                remember(matched.matching.file, self.choices)
            self.waiting, self._edited = False, []
            self.changed.emit()

        def fail(error: Error) -> None:
            self.matching, self.fault, self.waiting = None, self.worded(error), False
            self.changed.emit()

        self._vocabulary = _vocabulary(network)
        self.cases, self.fault, self.waiting = None, "", file is not None
        self._matching_lane.cancel()
        if file is not None:
            self._matching_lane.submit(work, receive, fail)
        self.changed.emit()


def _vocabulary(network: Network) -> object:
    """All that matching looks at. Arrows and tables make no difference to it."""
    return [(n.name, n.label, n.states, n.state_labels, n.intervals) for n in network.nodes]


def _as_file(cases: Cases, title: str, job: Job) -> CaseFile:
    columns = []
    for (name, states), codes in zip(cases.states.items(), cases.codes):
        job.check()
        found, firsts = np.unique(codes, return_index=True)
        in_order = found[firsts.argsort()]
        # The code of a missing value, -1, picks the last place.
        places = np.zeros(len(states) + 1, np.min_scalar_type(-len(states) - 1))
        places[in_order] = np.arange(len(in_order))
        texts = tuple("" if code == MISSING else states[code] for code in in_order)
        columns.append(Column(name, name, texts, places[codes]))
    return CaseFile(Path(title), tuple(columns), cases.row_numbers)

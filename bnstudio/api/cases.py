"""Reading and writing cases, testing independence in them, and learning a structure from them."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

from bnstudio.api.contents import warned
from bnstudio.errors import FileError, warn
from bnstudio.formats.cases.columns import CaseFile
from bnstudio.formats.cases.in_memory import Table, case_file_of
from bnstudio.formats.cases.matching import match
from bnstudio.formats.cases.reading import read_case_file
from bnstudio.formats.cases.writing import Extra, write_cases
from bnstudio.formats.examples import example_named
from bnstudio.formats.registry import PathLike, load
from bnstudio.inference.arguments import one_or_several, require_network
from bnstudio.jobs import Job
from bnstudio.learning.data.discretise import Cut, parse_cut
from bnstudio.learning.data.nodes_from_columns import start_from
from bnstudio.learning.independence import check_structure as checking
from bnstudio.learning.independence import g_test as independence
from bnstudio.learning.independence.check_structure import StructureCheck
from bnstudio.learning.independence.g_test import LEVEL, GTest
from bnstudio.learning.structure import learn as structure
from bnstudio.learning.structure.cpdag import Arrow
from bnstudio.learning.structure.learn import Structure
from bnstudio.learning.structure.options import Method, Score, Search, bare_network
from bnstudio.model import EMPTY, Cases, Network
from bnstudio.model.cases import InvalidCases, require_cases
from bnstudio.text import quoted

__all__ = [
    "Cases",
    "GTest",
    "InvalidCases",
    "Structure",
    "StructureCheck",
    "check_structure",
    "discover",
    "example_cases",
    "g_test",
    "load_cases",
    "save_cases",
    "start_from_cases",
]


Data = Cases | PathLike | Table
Progress = Callable[[float], object] | None
"""Is called with the share that is done."""


class Reporting(Job):
    """The job that tells a caller's `progress` function. Its `with` block ends by reporting 1."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def report(self, share: float, partial: object = None) -> None:
        if self._progress and share < 1:
            self._progress(share)

    def __enter__(self) -> Job:
        return self

    def __exit__(self, *_: object) -> None:
        if self._progress:
            self._progress(1.0)


def load_cases(
    path: PathLike | Table,
    network: Network | None = None,
    *,
    columns: Mapping[str, str | None] = EMPTY,
    values: Mapping[str, Mapping[str, str | None]] = EMPTY,
    counts: str | bool = True,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = None,
) -> Cases:
    """Read CSV, TSV, a workbook or Netica's .cas. Without a network, the file gives the states.

    In place of a file there may be a list of dictionaries, a dictionary of columns or a data frame.
    `columns` gives a column its node, or None to leave it out. `values` gives a column's value its
    state, or None for missing. `counts` names the column of counts; False says that there is none.
    """
    if network is None:
        if values or any(columns.values()):
            raise InvalidCases("Columns and values can be mapped only to a network. Give one.")
        file = _read(path, None, sheet, encoding, progress)
        _, cases, notices = start_from(file, {}, columns, counts)
    else:
        file = _read(path, require_network(network), sheet, encoding, progress)
        matching = match(file, network, columns, values, counts)
        cases, notices = matching.cases(), matching.notices
    warn([f"{file.path}: {notice}" for notice in notices])
    return cases


def start_from_cases(
    path: PathLike | Table,
    *,
    cuts: Mapping[str, str | Sequence[float]] = EMPTY,
    leave_out: Collection[str] = (),
    counts: str | bool = True,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = None,
) -> tuple[Network, Cases]:
    """A node for each column, with no arrows; and the cases.

    A column's cut is "count:N", "width:N", a list of cut points, or "none" to keep its values.
    """
    file = _read(path, None, sheet, encoding, progress)
    parsed = {
        column: parse_cut(how) if isinstance(how, str) else Cut("points", points=tuple(how))
        for column, how in cuts.items()
    }
    network, cases, notices = start_from(file, parsed, one_or_several(leave_out), counts)
    warn([f"{file.path}: {notice}" for notice in notices])
    return network, cases


def _read(
    source: PathLike | Table,
    network: Network | None,
    sheet: str | None,
    encoding: str | None,
    progress: Progress,
) -> CaseFile:
    if isinstance(source, str | os.PathLike):
        with Reporting(progress) as job:
            return read_case_file(source, network, encoding=encoding, sheet=sheet, job=job)
    return case_file_of(source)


def as_cases(data: Data, network: Network | None = None) -> Cases:
    return data if isinstance(data, Cases) else load_cases(data, network)


def origin_of(data: Data) -> str:
    """The name of the cases' file, if they are given as one."""
    return Path(data).name if isinstance(data, str | os.PathLike) else ""


def save_cases(
    cases: Cases, path: PathLike, extra: Extra = EMPTY, *, progress: Progress = None
) -> None:
    """Write .csv, .tsv, .xlsx or .cas. `extra` adds columns of text or numbers."""
    with Reporting(progress) as job:
        write_cases(require_cases(cases), path, extra, job=job)


def example_cases(name: str) -> Cases:
    """The simulated cases that go with a bundled example."""
    example = example_named(name)
    if example.cases is None:
        raise FileError(f'The example {quoted(name)} has no cases; "smoking" has.')
    return load_cases(example.cases, load(example.path))


def g_test(cases: Data, one: str, other: str, given: Iterable[str] = ()) -> GTest:
    """Test whether two variables are independent in the cases, given others."""
    return warned(independence.g_test(as_cases(cases), one, other, given))


def check_structure(
    network: Network, cases: Data, *, level: float = LEVEL, progress: Progress = None
) -> StructureCheck:
    """Test the independences that the arrows imply, correcting for the number of tests."""
    with Reporting(progress) as job:
        return warned(checking.check_structure(network, as_cases(cases, network), level, job))


def discover(
    cases: Data,
    start: Network | None = None,
    *,
    method: Method = Search.method,
    score: Score = Search.score,
    max_parents: int | None = None,
    required: Collection[Arrow] = (),
    forbidden: Collection[Arrow] = (),
    class_node: str | None = None,
    sample_size: float = Search.sample_size,
    prior: float | None = None,
    seed: int = 0,
    progress: Progress = None,
) -> Structure:
    """Learn arrows and then tables. The result's `network` has both.

    The search sets out from the arrows of `start`, whose nodes keep their labels and intervals.
    The methods "naive-bayes" and "tan" need a `class_node`. `sample_size` is that of BDeu's prior.
    """
    search = Search(method, score, max_parents, required, forbidden, class_node, sample_size, seed)
    origin = origin_of(cases)
    if start is not None:
        source, cases = require_network(start), as_cases(cases, start)
    elif isinstance(cases, Cases):
        source = bare_network(cases, ())
    else:
        source, cases = start_from_cases(cases)
    with Reporting(progress) as job:
        return warned(structure.discover(source, cases, search, prior, job, origin))

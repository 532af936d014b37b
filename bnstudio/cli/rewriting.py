"""For the commands that read one network and write another."""

import argparse
from pathlib import Path

from bnstudio.cli.common import notify
from bnstudio.formats.overwriting import require_source_kept
from bnstudio.formats.registry import NATIVE, format_named_by, read_file
from bnstudio.layout.arrangement import spread_for_cards
from bnstudio.model import Project


def read_for_output(options: argparse.Namespace) -> Project:
    """The file's project. If it goes from another tool's format to ours, its nodes spread out."""
    require_source_kept(Path(options.file), Path(options.out))
    (project, notices), source = read_file(options.file, options.encoding)
    notify(notices, options.file)
    becomes_ours = source is not NATIVE and format_named_by(Path(options.out)) is NATIVE
    return spread_for_cards(project) if becomes_ours else project

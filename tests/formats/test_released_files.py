"""Each file in `released` was saved by the release that names it, with every key that it had."""

from pathlib import Path

import pytest

import bnstudio


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda p: p.stem
)
def test_a_released_file_opens_whole_and_saves_as_it_was(path):
    bnstudio.save(bnstudio.load_project(path), "again.bnjson")
    assert Path("again.bnjson").read_bytes() == path.read_bytes()

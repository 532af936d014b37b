"""What all commands share: how they are found, and how they show progress."""

import subprocess
import sys

import pytest

from bnstudio.cli import COMMANDS, main
from bnstudio.cli.common import TERMINAL, TerminalJob, notify


@pytest.mark.parametrize("name", COMMANDS)
def test_every_listed_command_has_its_own_module(name, capsys):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    module = sys.modules[f"bnstudio.cli.commands.{name.replace('-', '_')}"]
    assert "".join(module.__doc__.split()) in "".join(capsys.readouterr().out.split())


def test_a_command_loads_no_other(request):
    code = "import sys, bnstudio.cli as c; c._load('mpe'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=request.config.rootpath
    )
    assert [m for m in done.stdout.split() if ".commands." in m] == ["bnstudio.cli.commands.mpe"]


@pytest.mark.parametrize("terminal", [True, False])
def test_a_terminal_sees_seconds_until_a_share_is_reported(terminal, capsys, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("bnstudio.cli.common.time.monotonic", lambda: clock[0])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with TerminalJob() as job:
        job.check()
        clock[0] = 2.5
        job.check()
        job.stage(0.5, 1).report(0.5)
        clock[0] = 4
        job.check()
    written = capsys.readouterr().err
    shown = [line for line in written.split("\r") if line.strip()]
    assert shown == (["Working… 2 s", "Working… 75%"] if terminal else [])
    assert written.endswith(" \r") == terminal


def test_a_notice_wipes_the_progress_from_its_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with TERMINAL:
        TERMINAL.report(0.5)
        notify(["Look."])
    wipe = f"\r{' ' * len('Working… 50%')}\r"
    assert capsys.readouterr().err.endswith(f"Working… 50%{wipe}bnstudio: notice: Look.\n")

import json

import pytest

from bnstudio.cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        try:
            returned = main(arguments)
        except SystemExit as stop:
            returned = stop.code
        out, err = capsys.readouterr()
        assert returned == status, err
        return json.loads(out) if "--json" in arguments else out, err

    return run

import random

import pytest

from tests.stress import kills, monkey
from tests.stress.setting import MISSING_TOOLS, own_desktop

needs_desktop = pytest.mark.skipif(bool(MISSING_TOOLS), reason=f"needs {MISSING_TOOLS}")


@needs_desktop
def test_random_clicks_and_keys_raise_nothing(tmp_path):
    status, records = monkey.run(tmp_path, seconds=4, seed=1)
    assert monkey.faults_in(status, records) == []
    assert sum("move" in record for record in records) > 3


@needs_desktop
def test_a_kill_during_a_save_damages_nothing(tmp_path):
    with own_desktop(tmp_path) as environment:
        outcome = kills.one_round(
            tmp_path, environment, kills.FROM_SOURCE, random.Random(1), "during a save", 0.3
        )
    assert outcome.faults == []


def test_the_monkey_reports_exceptions_crashes_and_steady_growth():
    moves, end = [{"move": "click"}], [{"tried": {}}]
    level = [{"megabytes": size} for size in (100, 300, 305) for _ in range(3)]
    rising = [{"megabytes": size} for size in range(100, 300, 20)]
    assert monkey.faults_in(0, moves + level + end) == []
    assert "grew steadily" in monkey.faults_in(0, moves + rising + end)[0]
    assert "status -11" in monkey.faults_in(-11, moves + level)[0]
    assert "KeyError" in monkey.faults_in(0, [*moves, {"exception": "KeyError"}, *end])[0]

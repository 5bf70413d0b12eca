"""`roundkeeper forecast`, in a process of its own wherever it starts workers."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from core.auto.forecast import Forecast, tally
from core.fight.record import replay
from core.rulesets import RULESETS
from tests.tgbot.host.test_cli import CASES, GOOD, run
from tgbot.host.forecast import MAX_MEGABYTES


def forecast(*arguments):
    command = [sys.executable, "-m", "tgbot", "forecast", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


@pytest.mark.long
def test_the_figures_are_those_of_one_core_and_a_pipe_gets_no_progress():
    played = replay(RULESETS, json.loads(GOOD.read_text()))
    alone = Forecast.of(played.fight, [tally(played.rules, played.fight, 5, range(25))])
    result = forecast(GOOD, "--runs", 25, "--seed", 5, "--json")
    assert (json.loads(result.stdout), result.stderr) == (alone.json(), "")


@pytest.mark.long
def test_a_record_with_no_steps_is_told_in_words_and_drawn(tmp_path):
    record, chart = tmp_path / "lobby.json", tmp_path / "chart.png"
    record.write_text(json.dumps(json.loads(GOOD.read_text()) | {"steps": []}))
    assert "Прогноз" in forecast(record, "--runs", 3, "--language", "ru", "--chart", chart).stdout
    with Image.open(chart) as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([GOOD, "--runs", 0], "--runs must be from 1 to 100"),
        ([GOOD, "--runs", 10**30], "--runs must be from 1 to 100"),
        ([GOOD, "--chart", "nowhere/chart.png"], "cannot be written"),
        ([GOOD, "--chart", "alone.json"], "must end in .png"),
        (["missing.json", "--chart", "chart.png"], "cannot be read"),
        ([CASES / "refused-too-few-dice.json", "--json"], "step 2: Too few dice"),
        (["large.json"], "larger than 5 MB"),
        (["alone.json"], "needs two sides"),
    ],
)
def test_what_cannot_be_done_gets_one_line_and_leaves_no_file(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    record = json.loads(GOOD.read_text())
    (tmp_path / "alone.json").write_text(json.dumps(record | {"combatants": record["combatants"][:1], "steps": []}))
    (tmp_path / "large.json").write_text(GOOD.read_text() + " " * MAX_MEGABYTES * 2**20)
    result = run("forecast", *arguments)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in line
    assert {each.name for each in tmp_path.iterdir()} == {"alone.json", "large.json"}

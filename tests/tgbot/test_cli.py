import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tgbot.cli import app

CASES = Path(__file__).parents[1] / "cases" / "vampire"
GOOD = CASES / "blades-use-strength-and-melee.json"


def run(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments])


def test_replay_tells_the_fight():
    result = run("replay", GOOD, "--language", "ru")
    assert result.exit_code == 0
    assert "Сила 2 + Холодное оружие 3 + меч 3 − Защита 2 = 6 кубиков" in result.stdout


def test_replay_prints_a_line_for_each_file_and_fails_if_any_did():
    result = run("replay", "--json", CASES / "refused-too-few-dice.json", GOOD, "missing.json")
    refused, good, missing = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert refused["step"] == 2
    assert refused["error"].endswith("refused-too-few-dice.json, step 2: Too few dice are listed for “attack”.")
    assert (good["round"], good["turn"], good["order"]) == (1, "Boris", ["Anna", "Boris"])
    assert missing == {"error": "missing.json: The file cannot be read.", "step": 0}


@pytest.mark.parametrize(
    ("old", "new", "step", "cause"),
    [
        ("{", "", 0, "not a JSON object"),
        ('"version": 1', '"version": 2', 0, "newer"),
        ('"ruleset": "vampire"', '"ruleset": "chess"', 0, "chess"),
        ('"strength": 2', '"strength": 99', 0, "traits.strength = 99"),
        ('"strength"', '"strenght"', 0, "traits.strenght"),
        ('["sword"]', '["spoon"]', 0, "spoon"),
        ('"name": "Boris"', '"name": "Anna"', 0, "already taken"),
        ("[9]", "[11]", 1, "cannot show 11"),
        ('"do": "attack"', '"do": "dance"', 2, "dance"),
        ('"target": "Boris"', '"target": "Nobody"', 2, "no “Nobody”"),
        ('"weapon": "sword"', '"weapon": "knife"', 2, "does not carry"),
        ('"weapon": "sword"', '"weapon": "sword", "options": {"point_blank": true}', 2, "does not fit"),
    ],
)
def test_a_broken_record_is_explained(tmp_path, old, new, step, cause):
    text = json.dumps(json.loads(GOOD.read_text()))
    assert old in text
    (tmp_path / "fight.json").write_text(text.replace(old, new, 1))
    outcome = json.loads(run("replay", "--json", tmp_path / "fight.json").stdout)
    assert outcome["step"] == step
    assert cause in outcome["error"]


def test_run_with_no_token_says_so_in_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TELEGRAM_BOT_TOKEN", raising=False)
    monkeypatch.setenv("TELEGRAM_API_URL", "http://127.0.0.1:9")
    result = run("run")
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert "TELEGRAM_BOT_TOKEN" in result.stderr

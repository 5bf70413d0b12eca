import json
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from tgbot.host.cli import app
from tgbot.host.settings import BadSetting, Settings, load

CASES = Path(__file__).parents[2] / "cases" / "vampire"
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


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("TELEGRAM_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///bot.sqlite3")
    return monkeypatch


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    return result.stderr


def test_run_with_no_token_says_so_in_one_line(environment):
    assert "TELEGRAM_BOT_TOKEN" in refusal("run")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "sesame"),
        ("TELEGRAM_BOT_TOKEN", "1:open sesame"),
        ("DATABASE_URL", "mysql://bot:sesame@127.0.0.1/game"),
        ("DATABASE_URL", "sqlite:///"),
        ("DATABASE_URL", "postgresql://bot:sesame@127.0.0.1:9"),
        ("DATABASE_URL", "postgresql://bot:sesame%@127.0.0.1:9/game"),
        ("DATABASE_URL", "postgresql://bot:open@sesame@127.0.0.1:9/game"),
        ("DATABASE_URL", "postgresql://bot:open/sesame@127.0.0.1:9/game"),
        ("TELEGRAM_API_URL", "127.0.0.1:9"),
        ("TELEGRAM_API_URL", "http://127.0.0.1:sesame"),
        ("TELEGRAM_PROXY", "ftp://bot:sesame@127.0.0.1:9"),
        ("TELEGRAM_PROXY", "socks5://bot:sesame@127.0.0.1"),
        ("WEBHOOK_URL", "127.0.0.1/sesame"),
        ("WEBHOOK_SECRET", "open sesame"),
        ("PORT", "sesame"),
        ("PORT", "70000"),
        ("ROUNDKEEPER_PACING", "sesame"),
    ],
)
def test_a_bad_value_in_the_dotenv_file_is_named_but_not_repeated(environment, name, value):
    environment.delenv(name, raising=False)
    Path(".env").write_text(f"{name}={value}")
    line = refusal("health")
    assert line.startswith(f"{name} ")
    assert "sesame" not in line


def test_a_dotenv_file_in_another_encoding_is_explained(environment):
    Path(".env").write_text("PORT=80", encoding="utf-16")
    assert "UTF-8" in refusal("health")


def test_a_plain_http_webhook_needs_ones_own_server(environment):
    environment.setenv("WEBHOOK_URL", "http://127.0.0.1:9/hook")
    assert load().webhook_url
    environment.delenv("TELEGRAM_API_URL")
    with pytest.raises(BadSetting, match="WEBHOOK_URL must begin with https"):
        load()


def test_a_webhook_port_that_telegram_refuses_needs_ones_own_server(environment):
    environment.setenv("WEBHOOK_URL", "https://127.0.0.1:8080/hook")
    assert load().webhook_url
    environment.delenv("TELEGRAM_API_URL")
    with pytest.raises(BadSetting, match="WEBHOOK_URL must use port 443, 80, 88 or 8443"):
        load()
    for port in "", ":443", ":80", ":88", ":8443":
        environment.setenv("WEBHOOK_URL", f"https://127.0.0.1{port}/hook")
        assert load().webhook_url


def test_the_first_releases_commands_and_flags_remain():
    flags = {"playground": ["--port"], "replay": ["--language", "--json"]}
    for name in "run", "check", "health", "backup", "restore", *flags:
        offered = [flag for each in get_command(app).commands[name].params for flag in each.opts]
        assert set(flags.get(name, ())) <= set(offered)

"""The manual's example of a new command works as it is written."""

import re
from pathlib import Path

import pytest

from tgbot.app import FEATURES
from tgbot.kit import Feature

MANUAL = Path(__file__).parents[3] / "docs" / "architecture.md"


@pytest.fixture(autouse=True)
def with_the_example(monkeypatch):
    module = {"__name__": "builtins"}
    exec(re.search("```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1], module)
    monkeypatch.setattr("tests.harness.FEATURES", Feature(FEATURES, module["feature"]))


def test_it_is_guarded_listed_and_outlives_a_restart(lobby, bot, dice):
    lobby.anna.says("/coin", lobby.group)
    assert "Only the GM" in lobby.group.last.text
    lobby.gm.says("/help")
    lobby.gm.taps("Other")
    assert "/coin — toss a coin" in lobby.group.last.text
    dice.always(coin=2)
    lobby.gm.says("/coin")
    lobby.gm.taps("Toss")
    assert "Only the GM" in lobby.anna.taps("Toss").text
    bot.restart()
    for label in "Toss", "Stop":
        lobby.gm.taps(label)
    assert (lobby.group.last.text, lobby.group.last.buttons) == ("Heads: 2", [])

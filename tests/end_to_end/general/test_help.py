import re
import tomllib

import pytest

from tgbot.app import FEATURES
from tgbot.i18n.glossary import LANGUAGES, LOCALES


def found(person, wish, chat):
    person.says(f"/help {wish}", chat)
    return re.findall(r"^/\W?(\w+)", chat.last.text, re.MULTILINE)


@pytest.mark.parametrize(
    ("wish", "command"),
    [
        ("heal", "heal"),
        ("/chase", "chase"),
        ("how do I start a fight?", "fight"),
        ("give money to Boris", "give"),
        ("I made a mistake", "undo"),
        ("spend XP", "improve"),
        ("как вылечить раны", "heal"),
        ("я ошиблась", "undo"),
        ("передать деньги", "give"),
        ("что я пропустил", "recap"),
        ("хочу убежать", "chase"),
        ("напоминания", "remind"),
    ],
)
def test_a_command_is_found_by_what_a_person_wants_to_do(coterie, wish, command):
    commands = found(coterie.anna, wish, coterie.group)
    assert command in commands
    assert len(commands) <= 5


def test_a_command_that_is_named_comes_first_and_another_games_is_left_out(coterie):
    commands = found(coterie.anna, "heal", coterie.group)
    assert commands[0] == "heal"
    assert "recover" not in commands


def test_a_wish_that_finds_nothing_is_told_so(coterie):
    coterie.anna.says("/help pizza", coterie.group)
    assert "I found no command for that" in coterie.group.last.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_has_words_that_find_it(language):
    assert tomllib.loads((LOCALES / language / "wishes.toml").read_text("utf-8")).keys() == FEATURES.commands.keys()

"""Imports, exports, sharing, and the rest of what makes a sheet worth keeping."""

import json
from pathlib import Path

import pytest

from tgbot.storage.models import Character, Person

SAMPLES = Path(__file__).parents[2] / "samples"
POST = (SAMPLES / "forum-post.txt").read_text(encoding="utf-8")


@pytest.fixture
def anna(stage):
    return stage.person("Ann")


def test_a_pasted_sheet_is_in_a_fight_within_four_inputs(stage, table):
    table.gm.says("/fight")
    inputs = stage.inputs
    table.anna.says(POST, table.anna.private)
    preview = table.anna.private.card.text
    assert preview.startswith("Тихон Грач · Nosferatu · generation 10")
    assert any(label.startswith("Not read") for row in table.anna.private.card.rows for label in row)
    assert Character.select().count() == 0
    table.anna.taps("Save")
    table.anna.taps("Join", table.group)
    assert "Players: Тихон Грач" in table.group.card.text
    assert stage.inputs - inputs == 3


def test_a_paste_at_an_open_sheet_is_an_import_not_an_edit(anna):
    anna.says("/new vampire Anna")
    anna.says(POST)
    anna.taps("Cancel")
    anna.taps("Anna")
    assert "Str ●  " in anna.private.card.text


def test_a_paste_that_telegram_splits_is_put_together(anna):
    head, _, tail = POST.partition("Драка")
    for piece in "Он родился давно. " * 200, head, f"Драка{tail}":
        anna.says(piece)
    assert [message for message in anna.private.messages if message.buttons] == [anna.private.last]
    assert anna.private.card.text.startswith("Тихон Грач")
    assert "bat\N{NO-BREAK SPACE}9" in anna.private.card.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_is_read_whatever_its_encoding(anna, encoding):
    anna.sends_file("sheet.txt", POST.replace("\n", "\r\n").encode(encoding))
    assert anna.private.card.text.startswith("Тихон Грач")


def test_the_preview_says_what_is_in_doubt(anna):
    anna.says("Brute\nWS BS S T Ag Int Per WP Fel\n40 20 45 40 30 20 30 30 10\nWounds: 14\nWeapons: Cleaver (1d10+5 R)")
    assert "Cleaver: I took the printed damage to include the Strength Bonus." in anna.private.card.text
    assert "Cleaver: 1d10+5 Rending" in anna.private.card.text


@pytest.mark.parametrize(
    ("data", "answer"),
    [
        (b" " * 1_000_001, "too big"),
        (b"[" * 100_000, ""),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r" * 9, "cannot read"),
        (b"hi", "no ratings"),
    ],
    ids=["big", "nested", "binary", "chatter"],
)
def test_a_bad_file_is_refused_and_stores_nothing(anna, data, answer):
    anna.sends_file("sheet.txt", data)
    assert answer in anna.private.last.text
    assert not anna.private.last.buttons


@pytest.mark.engine
def test_a_nul_in_a_file_is_not_stored(anna):
    sheet = {"format": "roundkeeper-sheet", "version": 1, "ruleset": "vampire", "name": "An\0na", "notes": "a\0b"}
    anna.sends_file("sheet.json", json.dumps(sheet).encode())
    anna.taps("Save")
    assert [(each.name, each.sheet["notes"]) for each in Character.select()] == [("Anna", "ab")]


@pytest.mark.parametrize(
    ("game", "weapon", "trait"),
    [("vampire", "Machete, melee, 2, lethal", "Resources 3"), ("dh", "Тесак 1к10+1 Р, примитивное", "Trade +10")],
)
def test_an_export_with_things_of_ones_own_imports_back_unchanged(anna, game, weapon, trait):
    anna.says(f"/new {game} Anna")
    for path, typed in (
        (("Weapons", "Your own"), weapon),
        (("More…", "Own trait"), trait),
        (("More…", "Notes"), "<b>Owes</b>"),
    ):
        for label in path:
            anna.taps(label)
        anna.says(typed)
    before = anna.private.card.text
    assert all(each in before for each in (weapon[:5], trait[:5], "<b>Owes</b>"))
    anna.says("/export")
    exported = anna.private.last.document
    assert json.loads(exported.data)["format"] == "roundkeeper-sheet"
    anna.sends_file(exported.name, exported.data)
    anna.taps("Save")
    assert anna.private.card.text == before
    anna.says("/export")
    assert anna.private.last.document.data == exported.data


def test_inline_mode_shares_only_ones_own_player_characters(stage, anna):
    boris = stage.person("Bob")
    boris.says("/new vampire Boris")
    anna.says("/new vampire Anna")
    for label in "More…", "Copy", "More…", "NPC template":
        anna.taps(label)
    anna.says("/new dh Vex")
    assert [each.title for each in anna.searches("")] == ["Vex", "Anna"]
    assert [each.text.splitlines()[0] for each in anna.searches("an")] == ["Anna · vampire · generation 13"]
    assert anna.searches("Boris") == []


def test_an_edit_in_a_fight_changes_the_fight_quietly(fight):
    fight.anna.says("dexterity 5", fight.anna.private)
    assert "sheet edited" not in fight.group.text
    fight.gm.says("/journal", fight.gm.private)
    assert "🔒 ✏️ Anna, sheet edited: Dexterity 3 → 5" in fight.gm.private.card.text
    fight.anna.taps("Thug 1", fight.group)
    assert "Dexterity 5 +" in fight.group.card.text


def test_forget_deletes_a_persons_data_and_leaves_the_fight_playable(fight):
    for person in fight.anna, fight.gm:
        person.says("/forget", person.private)
        assert Person.get_or_none(Person.id == person.id)
        person.taps("Yes, delete")
        assert Person.get_or_none(Person.id == person.id) is None
    assert [each.name for each in Character.select()] == ["Boris"]
    assert "/gm" in fight.boris.taps("Thug 1", fight.group).text
    fight.gm.says("/gm", fight.group)
    for label in "Thug 1", "Roll", "GM", "End fight":
        fight.gm.taps(label)
    assert "The fight is over" in fight.group.last.text


@pytest.mark.parametrize(
    ("word", "found"), [("дробовик", "4"), ("heavy vset", "3"), ("crippled", "5"), ("tearing", "lowest")]
)
def test_rules_are_found_by_a_rough_name_in_either_game(table, word, found):
    table.anna.says(f"/rules {word}")
    assert found in table.group.last.text
    assert not table.group.last.buttons

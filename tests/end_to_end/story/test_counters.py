"""A character's counters and the chronicle's."""

import json

import pytest

from core.chronicle.things import Tally
from tests.end_to_end.story.test_giving import asks
from tests.histories import assert_records_replay, sheet_of
from tgbot.storage.models import Counter
from tgbot.table import counter_lines

pytestmark = pytest.mark.engine

PRYING = ("/count", "/count panic", "/count panic -1", "/count panic +1", "/journal panic")


def test_a_counter_is_set_changed_and_undone(cell):
    assert asks(cell.gm, "/count Ione thrones 120", cell.group) == "🪙 Ione · thrones 120"
    assert asks(cell.anna, "/count throne -35 a bribe", cell.group) == "🪙 Ione · thrones 120 → 85 · a bribe"
    assert "🪙 thrones 85" in asks(cell.anna, "/sheet", cell.anna.private)
    assert "a bribe" in asks(cell.anna, "/journal", cell.group)
    cell.anna.says("/undo")
    assert sheet_of("Ione").counters == {"thrones": 120}


def test_a_name_matches_in_any_case_form(cell):
    cell.anna.says("/count троны 120", cell.group)
    cell.anna.says("/count тронов +5")
    assert sheet_of("Ione").counters == {"троны": 125}


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("thrones -121", "out of range"),
        ("thrones +999999999", "out of range"),
        ("thrones 9999999999", "999999999"),
        ("thrones 120", "change nothing"),
        ("thrones 3/6", "Only the chronicle's"),
        ("thrones 5 6", "/count thrones 120"),
        ("35", "/count thrones 120"),
        ("debts -1", "no counter called"),
        ("thrones 1,000", "/count thrones 120"),
        ("Kade thrones 5", "GM"),
        (f"{'x' * 65} 1", "64"),
    ],
)
def test_a_bad_change_is_refused(cell, typed, answer):
    cell.anna.says("/count thrones 120", cell.group)
    assert answer in asks(cell.anna, f"/count {typed}")
    assert sheet_of("Ione").counters == {"thrones": 120}
    assert not sheet_of("Kade").counters


@pytest.mark.parametrize(("answer", "counters"), [("Make it", {"boons": 2}), ("Cancel", {})])
def test_a_signed_change_asks_before_it_makes_a_counter(cell, answer, counters):
    cell.anna.says("/count boons +2", cell.group)
    assert not sheet_of("Ione").counters
    cell.anna.taps(answer)
    assert sheet_of("Ione").counters == counters


def test_buttons_change_and_remove_only_ones_own(cell):
    cell.anna.says("/count thrones 120", cell.group)
    cell.anna.says("/count")
    cell.anna.taps("Ione")
    cell.anna.taps("thrones")
    cell.boris.taps("+10", cell.group)
    cell.anna.taps("+1")
    assert sheet_of("Ione").counters == {"thrones": 121}
    cell.anna.taps("Remove")
    assert not sheet_of("Ione").counters


def test_counters_survive_an_export_and_a_copied_sheet(cell):
    anna = cell.anna
    anna.says("/count thrones 120", anna.private)
    anna.says("/count old debts 0")
    counters = {"thrones": 120, "old debts": 0}
    copied = asks(anna, "/sheet")
    anna.says("/export")
    assert json.loads(anna.private.last.document.data)["counters"] == counters
    assert "🪙 thrones 120 · old debts 0" in asks(cell.boris, copied, cell.boris.private)


def test_a_counter_changes_in_a_fight(fight, dice):
    fight.anna.says("/count cash 50", fight.group)
    fight.anna.says("/count cash -20")
    fight.anna.says("/undo")
    assert sheet_of("Anna").counters == {"cash": 50}
    assert_records_replay(dice)


def test_the_chronicles_counter_has_a_bar_and_is_the_gms(cell):
    gm = cell.gm
    assert asks(gm, "/count cultist alarm 0/6", cell.group) == "📊 cultist alarm ▱▱▱▱▱▱ 0/6"
    assert asks(gm, "/count cultist alarm +2 shots") == "📊 cultist alarm ▰▰▱▱▱▱ 0 → 2/6 · shots"
    assert "from 0 to 6" in asks(gm, "/count cultist alarm +5")
    assert "GM" in asks(cell.anna, "/count cultist alarm -1", cell.group)
    assert "2/6" in asks(cell.anna, "/count cultist alarm")
    gm.says("/undo")
    assert Counter.get().value == 0
    gm.says("/undo")
    assert not Counter.select()


@pytest.mark.parametrize(("value", "filled"), [(0, 0), (1, 1), (50, 6), (99, 11), (100, 12)])
def test_a_long_bar_is_scaled(value, filled):
    assert "▰" * filled + "▱" * (12 - filled) in counter_lines.tally(Tally("heat", value, 100))


def test_a_counter_made_in_private_is_hidden_until_revealed(cell):
    gm, writes = cell.gm, cell.group.writes
    gm.says("/count panic 1/6", gm.private)
    gm.says("/count panic +2 a secret reason")
    assert cell.group.writes == writes
    gm.says("/count panic")
    gm.taps("Reveal")
    assert cell.group.last.text == "📊 panic ▰▰▰▱▱▱ 3/6"
    assert cell.group.writes == writes + 1
    assert "secret" not in asks(cell.anna, "/journal", cell.group)
    gm.says("/undo", cell.group)
    assert Counter.get().hidden


def test_a_hidden_counter_changes_nothing_that_others_see(cell):
    gm, anna, group = cell.gm, cell.anna, cell.group

    def seen(between):
        script = [
            *((person, text, chat) for person, chat in [(gm, group), (anna, anna.private)] for text in PRYING),
            (gm, "/count panic 2/4", group),
            (gm, "/count panic +1", group),
            (anna, "/count", group),
            (anna, "/count panic", anna.private),
            *[(gm, "/undo", group)] * 2,
        ]
        answers = []
        for person, text, chat in script:
            between()
            person.says(text, chat)
            answers.append((chat.last.text, [each.callback_data for row in chat.last.stored.keyboard for each in row]))
        return [(text, [each.split(":", 3)[3] for each in buttons]) for text, buttons in answers]

    without = seen(lambda: None)
    for name in "panic", *(f"threat {letter}" for letter in "abcdefghi"):
        gm.says(f"/count {name} 1/99", gm.private)
    assert seen(lambda: gm.says("/count threat a +1", gm.private)) == without
    assert Counter.select().where(Counter.hidden).count() == 10


def test_the_gm_chooses_between_two_of_one_name(cell):
    gm = cell.gm
    gm.says("/count panic 1/6", gm.private)
    gm.taps("Back")
    gm.says("/count panic 0/4", cell.group)
    gm.says("/count panic +1", gm.private)
    gm.taps("🔒 panic ▰▱▱▱▱▱ 1/6")
    gm.says("/count panic")
    gm.taps("🔒 panic ▰▰▱▱▱▱ 2/6")
    gm.taps("Reveal")
    assert "already a counter" in gm.toasts[-1].text
    assert {(each.value, each.hidden) for each in Counter.select()} == {(2, True), (0, False)}


def test_a_slip_in_a_characters_name_makes_no_counter_unasked(cell):
    cell.gm.says("/count Iona thrones 120", cell.group)
    assert cell.group.last.text == "The table knows no counter called “Iona thrones”. Make it?"
    cell.gm.says("/count cult alarm 0/6")
    assert cell.group.last.text == "📊 cult alarm ▱▱▱▱▱▱ 0/6"


def test_a_hidden_counter_has_one_lock_in_the_journal(cell):
    cell.gm.says("/count panic 3", cell.gm.private)
    cell.gm.says("/journal")
    assert cell.gm.private.card.text.endswith("\n🔒 panic 3")


def test_a_player_is_told_how_to_keep_a_counter_named_like_the_tables(cell):
    cell.gm.says("/count thrones 500", cell.group)
    refusal = asks(cell.anna, "/count thrones 120", cell.group)
    assert "the table's counter" in refusal
    cell.anna.says(refusal.partition("For your own: ")[2])
    assert sheet_of("Ione").counters == {"thrones": 10}


def test_part_of_a_name_offers_the_counter_but_never_a_hidden_one(cell):
    gm, group = cell.gm, cell.group
    gm.says("/count угроза маскараду 1/6", group)
    gm.says("/count угроза бунта 1/6", gm.private)
    gm.says("/count угроза +1", group)
    assert len(group.last.buttons) == 2
    gm.taps("маскараду")
    assert {each.name: each.value for each in Counter.select()} == {"угроза маскараду": 2, "угроза бунта": 1}
    assert asks(gm, "/count бунт +1") == "The table knows no counter called “бунт”. Make it?"
    assert "бунта" not in group.transcript()

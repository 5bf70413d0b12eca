"""The GM says who is how far, and the card draws the ground."""

import json

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS


def ground(chat):
    """The card's last line with a ruler, since the story above it may have others."""
    lines = [line for line in chat.card.text.splitlines() if line.startswith("📏") and not line.endswith(".")]
    return lines[-1].removeprefix("📏 ") if lines else None


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("30m", "Anna, Boris ·30 m· Thug 1, 2"),
        ("30 метров", "Anna, Boris ·30 m· Thug 1, 2"),
        ("thugs 20m", "Anna, Boris ·20 m· Thug 1, 2"),
        ("enemies at 20 m ahead", "Anna, Boris ·20 m· Thug 1, 2"),
        ("громилы в 10 м позади", "Thug 1, 2 ·10 m· Anna, Boris"),
        ("сзади 10м", "Thug 1, 2 ·10 m· Anna, Boris"),
        ("thug 2 80m", "Anna, Boris ·80 m· Thug 1, 2"),
        ("Anna 5m behind", "Anna ·5 m· Boris ·10 m· Thug 1, 2"),
        ("Boris and thug 1, 2 -7m", "Boris, Thug 1, 2 ·7 m· Anna"),
    ],
)
def test_one_command_begins_distances(lobby, typed, line):
    lobby.gm.says(f"/distance {typed}")
    assert ground(lobby.group) == line


def test_a_ruling_is_told_costs_no_action_and_is_undone(fight):
    fight.gm.says("/distance 12m")
    fight.gm.says("/distance Thug 2 30m")
    assert "📏 Thug 2 — 30 m ahead of the party." in fight.group.card.text
    assert "Anna's turn" in fight.group.card.text
    assert ground(fight.group) == "Anna, Boris ·12 m· Thug 1 ·18 m· Thug 2"
    fight.gm.says("/distance выкл")
    assert ground(fight.group) is None
    fight.gm.says("/undo")
    fight.gm.says("/undo")
    assert ground(fight.group) == "Anna, Boris ·12 m· Thug 1, 2"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("30", "/distance 30m"),
        ("thug 30", "with the unit"),
        ("1.5m", "a whole number"),
        ("3000m", "the most is 1000"),
        ("1001m", "the most is 1000"),
        ("10m 20m", "20m"),
        ("off", "has no distances"),
        ("off 30m", "for everybody or for nobody"),
        ("Anna, Zed 30m", "nothing like “Zed”"),
    ],
)
def test_bad_input_is_refused_and_places_nobody(fight, typed, answer):
    fight.gm.says(f"/distance {typed}")
    assert answer in fight.group.last.text
    fight.gm.says("/status")
    assert ground(fight.group) is None


def test_only_the_gm_sets_distances(fight):
    fight.anna.says("/distance 30m", fight.group)
    assert "GM" in fight.group.last.text
    assert "📏" not in fight.group.text


def test_the_usual_distances_are_buttons(lobby):
    gm = lobby.gm
    for label in "Distance", "20 m":
        gm.taps(label)
    assert ground(lobby.group) == "Anna, Boris ·20 m· Thug 1, 2"
    for label in "GM", "Thug 2", "Distance", "Behind", "10 m":
        gm.taps(label)
    assert ground(lobby.group) == "Thug 2 ·10 m· Anna, Boris ·20 m· Thug 1"
    gm.says("/distance")
    gm.taps("No distances")
    assert ground(lobby.group) is None


def test_from_the_private_screen(fight):
    fight.gm.says("/distance thug 25m", fight.gm.private)
    assert ground(fight.group) == ground(fight.gm.private) == "Anna, Boris ·25 m· Thug 1, 2"


def test_npcs_arrive_where_the_gm_says_or_with_the_rearmost_of_their_side(fight):
    fight.gm.says("/npc hunter Crane 60m")
    assert ground(fight.group) == "Anna, Boris ·60 m· Thug 1, 2, Crane"
    fight.gm.says("/npc thug 2 10m behind")
    fight.gm.says("/npc thug")
    assert ground(fight.group) == "Thug 3, 4 ·10 m· Anna, Boris ·60 m· Thug 1, 2, 5, Crane"


def test_a_fraction_of_a_metre_is_not_taken_for_an_alias(fight):
    fight.gm.says("/npc thug 1,5м")
    assert "a whole number" in fight.group.last.text


def test_switching_character_keeps_to_the_party(lobby):
    lobby.gm.says("/distance Anna, Boris 8m behind")
    lobby.anna.says("/new vampire Vera", lobby.anna.private)
    lobby.anna.says("/join Vera", lobby.group)
    assert ground(lobby.group) == "Boris, Vera ·18 m· Thug 1, 2"


def test_a_late_player_stands_with_the_rearmost(fight):
    fight.gm.says("/distance Boris 8m behind")
    fight.gm.says("/new vampire Vera", fight.gm.private)
    fight.gm.says("/join Vera", fight.group)
    assert ground(fight.group) == "Boris, Vera ·8 m· Anna ·10 m· Thug 1, 2"


def test_the_dead_and_the_fled_leave_the_ground(fight):
    fight.gm.says("/npc thug 20m")
    fight.gm.says("/damage Thug 1 20 aggravated")
    for label in "GM", "Thug 2", "Fle":
        fight.gm.taps(label)
    assert ground(fight.group) == "Anna, Boris ·20 m· Thug 3"


def test_a_scattered_crowd_is_cut_down_to_the_nearest(fight):
    fight.gm.says("/distance 3m")
    for metres in 5, 7, 9, 11, 13, 500:
        fight.gm.says(f"/npc thug 7 {metres}m")
    fight.gm.says("/npc thug 4 900m behind")
    assert ground(fight.group) == "(+4) … Anna +1 ·3 m· Thug 1, 2 ·2 m· Thug 3–9 … (+35)"


def test_the_record_replays_with_distances(lobby):
    gm = lobby.gm
    gm.says("/distance 30m")
    gm.says("/distance Boris 4m behind")
    gm.taps("Start")
    gm.says("/distance thug 1 12m")
    gm.says("/npc thug")
    gm.says("/start", gm.private)
    gm.says("/log", lobby.group)
    [record] = (each.document for each in gm.private.messages if each.document and each.document.name.endswith(".json"))
    outcome = replay(RULESETS, json.loads(record.data)).outcome()["combatants"]
    at = {name: each["at"] for name, each in outcome.items()}
    assert at == {"Anna": 0, "Boris": -4, "Thug 1": 12, "Thug 2": 30, "Thug 3": 30}

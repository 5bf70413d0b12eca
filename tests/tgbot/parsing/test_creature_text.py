"""Creature traits and distances, as people type and paste them."""

import pytest

from core.dark_heresy.sheet.gear import Quality
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.tgbot.parsing.test_dark_heresy_text import doubts, read
from tests.tgbot.parsing.test_sheet_file import assert_round_trip
from tests.typed_edits import apply_edits
from tgbot.i18n.language import Words
from tgbot.parsing import arguments
from tgbot.parsing.imported import Doubtful
from tgbot.parsing.names import Unclear

RULES = RULESETS["dark_heresy"]
DAEMON = {"daemonic": 1, "natural_armour": 2, "fear": 3}
ATTACK = [
    arguments.Name({name: (name,) for name in ("Cultist 1", "Cultist 2", "Ogre")}),
    arguments.Name({"musket": ("musket",)}),
    arguments.Signed(99),
    arguments.Measure(9999, "metres"),
]


def edited(text, sheet=RULES.form.blank):
    return apply_edits(Words("en", RULES.id), RULES, sheet, text)


@pytest.mark.parametrize(
    "text", ["daemonic, natural armour 2, fear 3", "Черты: демонический, природная броня 2, страх (3)"]
)
def test_typed_traits_are_set_exported_and_removed(text):
    sheet = edited(text)
    assert sheet.creature_traits == DAEMON
    assert_round_trip(RULES, sheet)
    assert edited("-daemonic, fear 0, natural armour +1", sheet).creature_traits == {"natural_armour": 3}


@pytest.mark.parametrize("text", ["fear 5", "machine 6", "daemonic 8"])
def test_a_rating_too_high_is_refused(text):
    with pytest.raises(Refusal):
        edited(text)


def test_a_stat_blocks_traits_are_counted_once():
    imported = read(
        "Traits: Daemonic (TB 8), Natural Armour 2, Fear 3 (Horrifying), Natural Weapons (claws, fangs), "
        "Machine, Flyer 6\n"
        "Armour: Scales (All 2)\nWeapons: Claws (1d10+6 R; Primitive), Cleaver (1d10+4 R)"
    )
    sheet = imported.sheet
    assert (sheet.creature_traits, sheet.armour) == (DAEMON | {"natural_weapons": 1}, ())
    assert {key: each.has(Quality.NATURAL) for key, each in sheet.arsenal.items()} == {
        "Claws": True,
        "Cleaver": False,
        "unarmed": False,
    }
    assert "Flyer 6" in sheet.notes
    assert (Doubtful.UNCLEAR, "machine") in doubts(imported)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ogre 40m", {0: "Ogre", 3: 40}),
        ("cultist 2 40 м musket+10", {0: "Cultist 2", 1: "musket", 2: 10, 3: 40}),
        ("40 metres ogre", {0: "Ogre", 3: 40}),
        ("ogre 2 m", {0: "Ogre", 3: 2}),
        ("cultist 2 musket", {0: "Cultist 2", 1: "musket"}),
    ],
)
def test_a_distance_stands_anywhere(text, expected):
    assert arguments.read(text, ATTACK, [0], "") == expected


@pytest.mark.parametrize("text", ["ogre 40m 50m", "ogre 40", "ogre 1.5m", "ogre 99999m", "cultist 2 m"])
def test_an_unclear_distance_is_refused(text):
    with pytest.raises((Refusal, Unclear)):
        arguments.read(text, ATTACK, [0], "")

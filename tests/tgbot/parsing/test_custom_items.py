"""Weapons, armour and talents that a person types."""

import pytest

from core.dark_heresy.sheet import gear as heresy
from core.refusal import Refusal, Why
from core.rulesets import RULESETS
from core.sheet.form import MAX_ITEMS
from core.vampire.sheet.gear import Armour, Weapon
from tgbot.games.custom_items import add
from tgbot.parsing.unreadable import Unreadable


def added(game, rack, *texts):
    rules = RULESETS[game]
    sheet = rules.form.blank
    for text in texts:
        sheet = add(rules, sheet, rack, text)
    return getattr(sheet, rack)


@pytest.mark.parametrize(
    ("game", "rack", "text", "item"),
    [
        ("vampire", "weapons", "Machete, melee, 2, lethal", Weapon("Machete", "melee", 2, "lethal")),
        ("vampire", "weapons", "Мачете, холодное, 2, летальные", Weapon("Мачете", "melee", 2, "lethal")),
        ("vampire", "weapons", "Glock 17, firearms, 2", Weapon("Glock 17", "firearms", 2, "lethal")),
        ("vampire", "weapons", "Lead pipe brawl 2", Weapon("Lead pipe", "brawl", 2, "bashing")),
        ("vampire", "armour", "Biker jacket 1/1", Armour("Biker jacket", 1, 1)),
        ("vampire", "armour", "Куртка 2/1/1", Armour("Куртка", 2, 1, 1)),
        (
            "dark_heresy",
            "weapons",
            "Hellgun (110m; S/3/-; 1d10+4 E; Pen 3; Clip 40; Reload 2 Full; Reliable)",
            heresy.Weapon("Hellgun", "basic", 1, 10, 4, "energy", 3, ("reliable",), 110, (1, 3, 0), 40, 4),
        ),
        (
            "dark_heresy",
            "weapons",
            "Тесак 1к10+1 Р, примитивное",
            heresy.Weapon("Тесак", "melee", 1, 10, 1, "rending", 0, ("primitive",)),
        ),
        ("dark_heresy", "armour", "Old plate 3 body, arms", heresy.Armour("Old plate", 3, ("arm", "body"))),
        ("dark_heresy", "armour", "Кираса 4 торс", heresy.Armour("Кираса", 4, ("body",))),
        ("dark_heresy", "talents", "Sound Constitution (2)", "Sound Constitution (2)"),
        ("dark_heresy", "talents", "быстрая атака", "swift_attack"),
    ],
)
def test_an_item_is_read(game, rack, text, item):
    assert added(game, rack, text) == (item,)


@pytest.mark.parametrize(
    ("game", "rack", "text"),
    [
        *(("vampire", "weapons", text) for text in ("Axe", "Axe, melee", "Axe, melee, 11", "Axe, melee, -2", "")),
        ("vampire", "weapons", "x" * 65 + ", melee, 2"),
        ("vampire", "armour", "Coat 2"),
        ("vampire", "talents", "Lucky"),
        *(("dark_heresy", "weapons", text) for text in ("Axe 1d10", "1d10 R")),
        ("dark_heresy", "weapons", "Gun (30m; 1d10 I)"),
        ("dark_heresy", "armour", "Plate 3"),
        ("dark_heresy", "talents", "x" * 65),
    ],
)
def test_an_item_with_a_missing_or_impossible_part_is_refused(game, rack, text):
    with pytest.raises(Refusal) as refused:
        added(game, rack, text)
    assert refused.value.why is Unreadable.CUSTOM_ITEM


@pytest.mark.parametrize(
    ("game", "rack", "old", "new"),
    [
        ("vampire", "weapons", "Axe, melee, 2", "axe, melee, 3"),
        ("dark_heresy", "weapons", "Axe 1d10 R", "axe 2d10 R"),
        ("dark_heresy", "armour", "Plate 3 body, 2 arms", "plate 4 all"),
    ],
)
def test_the_same_name_replaces(game, rack, old, new):
    assert added(game, rack, old, new) == added(game, rack, new)


def test_a_long_item_is_refused_for_its_length():
    with pytest.raises(Refusal) as refused:
        added("vampire", "weapons", "Axe, melee, 2" + ", lethal" * 200)
    assert refused.value.why is Unreadable.TOO_LONG


def test_a_rack_has_a_limit():
    with pytest.raises(Refusal) as refused:
        added("dark_heresy", "talents", *(f"Knack {number}" for number in range(MAX_ITEMS + 1)))
    assert refused.value.why is Why.TOO_MANY_ITEMS


@pytest.mark.parametrize(
    ("game", "rack", "text", "word"),
    [
        ("dark_heresy", "weapons", "Axe 1d10 R, shiny", "shiny"),
        ("dark_heresy", "weapons", "Топор 1к10 Р, блестящий", "блестящий"),
        ("dark_heresy", "weapons", "Axe 1d6 R", "1d6"),
        ("dark_heresy", "weapons", "Axe (SBx5; 1d10 R)", "sbx"),
        ("dark_heresy", "weapons", "Axe 1d10+SBx3 R", "sbx"),
        ("dark_heresy", "armour", "Plate 3 body, tail", "tail"),
        ("vampire", "weapons", "Axe, melee, 2, shiny", "shiny"),
        ("vampire", "armour", "Coat 2/1 shiny", "shiny"),
    ],
)
def test_a_refusal_names_the_word_at_fault(game, rack, text, word):
    with pytest.raises(Refusal) as refused:
        added(game, rack, text)
    assert refused.value.why is Unreadable.ITEM_WORDS
    assert refused.value.details["text"].startswith(word)


@pytest.mark.parametrize(
    ("text", "pen"),
    [
        ("Cleaver 1d10 R, Primitive, Mono", 2),
        ("Cleaver 1d10 R, Pen 4, Mono", 4),
        ("Mono cleaver 1d10 R", 2),
        ("Тесак 1к10 Р, примитивное, моно", 2),
    ],
)
def test_mono_is_counted_in(text, pen):
    [weapon] = added("dark_heresy", "weapons", text)
    assert (weapon.pen, weapon.qualities) == (pen, ())


@pytest.mark.parametrize(
    "text",
    [
        "Bomb (SBx3; 2d10 X; Blast (4))",
        "Bomb SB x 3 m, 2d10 X, Blast 4",
        "Bomb (3×SB, 2d10 X, Blast (4 m))",
        "Бомба (БСх3; 2к10 взрывной; Взрыв (4))",
    ],
)
def test_a_thrown_range_and_a_blast_radius_are_read(text):
    [weapon] = added("dark_heresy", "weapons", text)
    assert (weapon.kind, weapon.qualities, weapon.radius, weapon.metres) == ("thrown", ("blast",), 4, 0)

"""Vampire sheets as people write them. The expected values are model-labelled."""

import pytest

from core.refusal import Refusal
from core.vampire.sheet.gear import Armour, Arms, Weapon
from core.vampire.sheet.health import Harm
from tests.one_sheet import read_text
from tgbot.parsing.imported import Doubtful


def read(text):
    return read_text(f"Occult 1\n{text}")


def traits(imported):
    return {key: value for key, value in imported.sheet.traits.items() if key != "occult"}


def doubts(imported):
    return [(doubt.kind, doubt.key) for doubt in imported.doubts]


@pytest.mark.parametrize(
    "text",
    [
        "Strength ***",
        "**Strength** ***oo",
        "* Strength: **3**",
        "• Strength •••",
        "Strength ◉ ◉ ◉ ◯ ◯",
        "Strength ⚫️⚫️⚫️⚪️⚪️ (3)",
        "1. Strength (brawny) — 3/5",
        "Strength* 3",
        "Strength 3 dots",
        "Strength (3)",
        "Strength ~~2~~ 3",
        "Strength\t3",
        '"Strength","3"',
        "Strength\n3",
        "💪 Сила: 3",
        "Cила-3",
        "[b]Сила[/b] [color=red]●●●[/color]○○",
        "[table][tr][td]Сила[/td][td]3[/td][/tr][/table]",
        "Физические (7): Сила 3",
    ],
)
def test_ways_to_write_a_rating(text):
    imported = read(text)
    assert (traits(imported), imported.doubts, imported.unread) == ({"strength": 3}, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "In frenzy: Strength 5, Dexterity 4",
        "When angry, Strength 5.",
        "Strength 5 is what he wants",
        "He has Strength 4",
        "In 1990, Strength 5",
        "Dexterity + Firearms 5",
        "Dexterity 3 + Firearms 2",
        "Strength, Brawl 5",
        "Сила драка 5",
        "Ghoul: Potence 1",
        "Player: Marcus, Ventrue, 8th generation",
        "His sire is Ventrue, 7th generation",
        "Dice pools:\nMelee 5",
        "Backgrounds\nHe has Strength 4",
        "3\nStrength\n4\nDexterity",
    ],
)
def test_prose_and_pools_set_nothing_and_are_reported(text):
    imported = read(text)
    assert imported.sheet == read("").sheet
    assert imported.unread or imported.doubts


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("●●●○○ 4", Doubtful.CONFLICT),
        ("3\nСила 4", Doubtful.CONFLICT),
        ("6", Doubtful.OUT_OF_RANGE),
        *((value, Doubtful.UNCLEAR) for value in ("3.5", "2,5", "2-3", "-1", "3+1", "3?", "3/4", "○○●○○", "○○○", "")),
        ("2 (4 with blood)", Doubtful.UNCLEAR),
    ],
)
def test_a_value_that_is_not_certain_is_not_used(value, kind):
    imported = read(f"Strength {value}")
    assert (traits(imported), doubts(imported)) == ({}, [(kind, "strength")])


def test_generation_sets_the_limits_wherever_it_stands():
    sheet = read("Strength 6\nBlood 17/20\nСила воли 4/6\nПоколение: 7-е, Натура: Бунтарь").sheet
    assert (sheet["strength"], sheet.blood, sheet["willpower"], sheet.willpower_left) == (6, 17, 6, 4)


def test_an_unfilled_blood_pool_is_not_torpor():
    imported = read("Blood ○○○○○○○○○○")
    assert (imported.sheet.blood, doubts(imported)) == (10, [(Doubtful.UNCLEAR, "blood")])


@pytest.mark.parametrize(
    ("text", "key"),
    [("Athletcs 2", "athletics"), ("Path of Night 2", "humanity"), ("Conscience/Conviction 2", "conscience")],
)
def test_a_rough_name_is_reported(text, key):
    imported = read(text)
    assert (traits(imported), doubts(imported)) == ({key: 2}, [(Doubtful.GUESSED, key)])


def test_other_rated_things_under_a_heading_are_extras():
    imported = read("Дополнения:\nБиблиотека 3\nЖелезная воля ●●\nПоколение 4\n\nУдача 5\nДисциплины: Полёт 2, Мощь: 1")
    assert imported.sheet.extras == {"Библиотека": 3, "Железная воля": 2, "Полёт": 2}
    assert (traits(imported), imported.unread) == ({"potence": 1}, ("Удача 5",))
    assert (imported.sheet.generation, doubts(imported)) == (9, [])


@pytest.mark.parametrize(
    "text", ["| Str | Dex | Sta |\n|---|---|---|\n| 3 | | 4 |", "Strength ●●●    Dexterity    Stamina ●●●●"]
)
def test_a_blank_column_shifts_nothing(text):
    imported = read(text)
    assert (traits(imported), doubts(imported)) == ({"strength": 3, "stamina": 4}, [(Doubtful.UNCLEAR, "dexterity")])


@pytest.mark.parametrize(
    "top",
    [
        "Anna Vale, Brujah, 10th generation",
        "Character sheet\n# Anna Vale\n10th generation Brujah",
        "Name: Anna Vale  Player: Bob  Clan: Brujah  Generation: 10",
        "Имя\nAnna Vale\nКлан - Бруха\nвампир 10-го поколения",
    ],
)
def test_who_it_is(top):
    imported = read_text(f"{top}\nWits 2")
    assert (imported.name, imported.sheet.clan, imported.sheet.generation) == ("Anna Vale", "brujah", 10)


def test_the_games_title_is_neither_a_name_nor_a_kind():
    imported = read_text("# Vampire: The Masquerade\n**Marcus Webb**\n*Ventrue ghoul*\nWits 2")
    assert (imported.name, imported.sheet.kind, imported.doubts) == ("Marcus Webb", "ghoul", ())


def test_gear():
    imported = read(
        "Оружие:\n- Мачете, холодное, 2, летальные\n- пистолет Макарова\n- нож (3)\n- огнемёт\n"
        "Броня: Куртка 2/1/1, лёгкий бронежилет\nEquipment: phone and a stake"
    )
    assert imported.sheet.weapons[0] == Weapon("Мачете", Arms.MELEE, 2, Harm.LETHAL)
    assert [weapon.id for weapon in imported.sheet.weapons[1:]] == ["pistol", "knife", "stake"]
    assert imported.sheet.armour == (Armour("Куртка", 2, 1, 1),)
    assert doubts(imported) == [
        (Doubtful.GUESSED, "pistol"),
        (Doubtful.CATALOGUE_WINS, "knife"),
        (Doubtful.NO_NUMBERS, "огнемёт"),
    ]
    assert (imported.sheet.notes, imported.unread) == ("огнемёт", ("лёгкий бронежилет",))
    assert imported.sheet.belongings == ("phone",)


def test_a_werewolf_is_refused():
    with pytest.raises(Refusal) as refused:
        read("Tribe: Fianna\nRage 4\nGnosis 3")
    assert refused.value.details == {"kind": "werewolf"}

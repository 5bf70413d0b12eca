"""Dark Heresy stat blocks as people write them. The expected values are model-labelled."""

import pytest

from core.dark_heresy.sheet.gear import Armour, Arms, Harm, Quality, Weapon
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from tests.one_sheet import read_text
from tgbot.parsing.imported import Doubtful

PROFILE = "WS BS S T Ag Int Per WP Fel\n31 32 43 34 35 36 37 38 39"
TRAITS = dict(zip(CHARACTERISTICS, (31, 32, 43, 34, 35, 36, 37, 38, 39), strict=True))


def read(text):
    return read_text(f"{PROFILE}\n{text}")


def doubts(imported):
    return [(doubt.kind, doubt.key) for doubt in imported.doubts]


@pytest.mark.parametrize(
    "text",
    [
        PROFILE,
        "НР НС С Ст Лов Инт Вос СВ Тов\n31 32 (8) 43 34 35 36 37 38 39",
        "WS BS S Т Ag\n31 32 43 34 35\nInt Per WP Fel\n36 37 38 39",
        "|Name|WS|BS|S|T|Ag|Int|Per|WP|Fel|\n|-|-|\n|Kell|31|32|43|34|35|36|37|38|39|",
        "Weapon Skill (WS): 31\nBS 32, S 43 (4), T 34%, Ag: 35\nInt 36 Per 37 WP 38 Fel 39",
        "ББ 31 / ДБ 32 / Сила 43 / Стойкость 34\nЛов 35; Инт 36; Вос 37; Сила Воли 38; Тов 39",
    ],
)
def test_ways_to_write_characteristics(text):
    imported = read_text(text)
    assert (imported.ruleset, imported.sheet.traits, imported.doubts) == ("dark_heresy", TRAITS, ())


def test_a_row_that_lacks_a_value_sets_none():
    imported = read_text(PROFILE.removesuffix(" 39"))
    assert (imported.sheet.traits, doubts(imported)) == ({}, [(Doubtful.UNCLEAR, key) for key in CHARACTERISTICS])


def test_a_dash_keeps_its_place_in_the_row():
    imported = read_text(PROFILE.replace("32", "—"))
    assert (imported.sheet["strength"], doubts(imported)) == (43, [(Doubtful.UNCLEAR, "ballistic_skill")])


def test_a_fraction_gives_the_wounds_that_are_left():
    imported = read("Move: 2/4/6/12; Wounds: 9/12 Fate Points: 2")
    assert (imported.sheet.wounds, imported.sheet.wounds_lost, imported.sheet.fate) == (12, 3, 2)
    assert doubts(imported) == []


def test_skills_over_several_lines():
    imported = read(
        "Skills: Climb (S) +10, Search +30, Speak Language (Low\nGothic) (Int), Silent\n"
        "Move (Ag), Common Lore (War), Common Lore (Tech) +20."
    )
    assert imported.sheet.skills == {
        "climb": 10,
        "Speak Language (Low Gothic)": 0,
        "silent_move": 0,
        "Common Lore (War)": 0,
        "Common Lore (Tech)": 20,
    }
    assert doubts(imported) == [(Doubtful.OUT_OF_RANGE, "search")]


def test_talents_and_traits():
    imported = read(
        "Таланты: Амбидекстр, Бой двумя руками (рукопашное)\n"
        "Черты: Сверхъестественная Стойкость (х2), Сверхъестественная Сила (4), Размер (крупный), Страх (1)"
    )
    sheet = imported.sheet
    assert sheet.talents == ("Амбидекстр", "two_weapon_wielder")
    assert (sheet.unnatural, sheet.size, sheet.creature_traits) == ({"toughness": 2}, "hulking", {"fear": 1})
    assert doubts(imported) == [(Doubtful.UNCLEAR, "unnatural_strength")]


def test_talents_that_the_rules_apply_are_not_crowded_out():
    imported = read("Talents: " + ", ".join(f"Knack {number}" for number in range(20)) + ", Swift Attack")
    assert ("swift_attack" in imported.sheet.talents, imported.unread) == (True, ("Knack 19",))


def test_an_unknown_melee_weapon_is_printed_with_the_strength_bonus():
    imported = read("Weapons: Claws (1d10+9† R; Primitive), Maul 2d10+SB I\nTraits: Unnatural Strength (x2)")
    assert imported.sheet.weapons == (
        Weapon("Claws", Arms.MELEE, 1, 10, 1, Harm.RENDING, qualities=(Quality.PRIMITIVE,)),
        Weapon("Maul", Arms.MELEE, 2, 10, 0, Harm.IMPACT),
    )
    assert doubts(imported) == [(Doubtful.INCLUDES_STRENGTH, "Claws")]


@pytest.mark.parametrize(
    ("letters", "harm"), [("RРP", Harm.RENDING), ("EЕЭ", Harm.ENERGY), ("XХВB", Harm.EXPLOSIVE), ("IУ", Harm.IMPACT)]
)
def test_damage_types_in_look_alike_letters(letters, harm):
    assert {read(f"Оружие: Тесак (1к10 {letter})").sheet.weapons[0].damage for letter in letters} == {harm}


@pytest.mark.parametrize(
    "text",
    [
        "Weapons: Hellgun (110m; S/3/–; 1d10+4 E; Pen 3; Clip 40; Rld 2Full; Felling)",
        "Оружие: Hellgun, 110 м, О/3/-, 1к10+4 Э, Проб 3, Обойма 40, Перезарядка 2 полных, Felling",
        "| Weapon | Class | Range | RoF | Dam | Pen | Clip | Rld | Special |\n"
        "| Hellgun | Basic | 110m | S/3/- | 1d10+4 E | 3 | 40 | 2 Full | |",
    ],
)
def test_an_unknown_gun(text):
    imported = read(text)
    assert imported.sheet.weapons == (
        Weapon("Hellgun", Arms.BASIC, 1, 10, 4, Harm.ENERGY, 3, (), 110, (1, 3, 0), 40, 4),
    )
    assert ("felling" in " ".join((*imported.unread, imported.sheet.notes)).lower()) == ("Felling" in text)


def test_a_known_name_wins():
    imported = read("Weapons: sword (1d10+4 R), lasgun (1d10+5 E), knife (mono), 2 frag grenades, Whip (3m)")
    assert [each.id for each in imported.sheet.weapons] == ["sword", "lasgun", "mono_knife", *["frag_grenade"] * 2]
    assert doubts(imported) == [(Doubtful.CATALOGUE_WINS, "lasgun"), (Doubtful.NO_NUMBERS, "Whip")]


def test_armour():
    imported = read("Броня: Кираса (торс 4, руки 2), флак-шлем (голова 3)\nArmour: Legs 1")
    assert imported.sheet.armour == (
        Armour("Кираса (2)", 2, ("arm",)),
        Armour("Кираса (4)", 4, ("body",)),
        Armour("flak_helmet", 2, ("head",)),
        Armour("Armour", 1, ("leg",)),
    )
    assert doubts(imported) == [(Doubtful.CATALOGUE_WINS, "flak_helmet")]

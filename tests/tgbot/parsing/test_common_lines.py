"""Lines that many sheets have: pools, paired labels, Roman numerals, and remarks that hold numbers."""

import pytest

from tests.tgbot.parsing.test_hard_samples import BODY, PROFILE, holds, traits, values
from tgbot.games.importing import read_text
from tgbot.parsing.imported import Doubtful

WILLPOWER = {"willpower_spent": 2, **traits(willpower=6)}
VAMPIRE = {
    "Allies ●● (the union)": traits(allies=2),
    "Willpower: 6 (4 current)": WILLPOWER,
    "Willpower ●●●●●● (current: 4)": WILLPOWER,
    "Willpower 6 (2 spent)": WILLPOWER,
    "Willpower: 6, current 4": WILLPOWER,
    "Сила воли 6, потрачено 2": WILLPOWER,
    "Allies 2 (her 3 brothers)": traits(allies=2),
    "Resources 4 (2 flats in Soho)": traits(resources=4),
    "Humanity: 5 (down from 7)": traits(humanity=5),
    "Willpower: 4 of 6": WILLPOWER,
    "Сила воли: 6 (осталось 4)": WILLPOWER,
    "Willpower 10 (4 left)": {"willpower_spent": 6, **traits(willpower=10)},
    "Blood Pool: 10 (7 current)": {"blood": 7},
    "Кровь: 7 (макс. 10)": {"blood": 7},
    "Поколение: XII": {"generation": 12},
    "Поколение: ХI": {"generation": 11},
    "IX generation": {"generation": 9},
    "Nature/Demeanor: Rebel/Bravo": {"nature": "rebel", "demeanor": "bravo"},
    "Натура / Маска: Бунтарь / Судья": {"nature": "rebel", "demeanor": "judge"},
    "Clan/Generation: Brujah/12": {"clan": "brujah", "generation": 12},
    "Сила воли / Willpower: 4/6": WILLPOWER,
    "Опыт: 4 (всего 12)": {"xp": 4, "xp_spent": 8},
    "XP: 4 (12 total)": {"xp": 4, "xp_spent": 8},
    "Resources 2 ($1,900/month)": traits(resources=2),
    "Contacts 2 (2 cops)": traits(contacts=2),
    "Человечность 7 (Совесть 4 + Самоконтроль 3)": traits(humanity=7, conscience=None),
}
DARK_HERESY = {
    "Fate Points: 2/3": {"fate": 3, "fate_spent": 1},
    "Очки Судьбы: 3 (осталось 2)": {"fate": 3, "fate_spent": 1},
    "Wounds: 9/11": {"wounds": 11, "wounds_lost": 2},
    "Wounds: 11 (2 lost)": {"wounds": 11, "wounds_lost": 2},
    "Раны: 11 (получено 2)": {"wounds": 11, "wounds_lost": 2},
    "Insanity: 4 (saw 2 daemons)": {"insanity": 4},
    "Раны: 9 из 11": {"wounds": 11, "wounds_lost": 2},
    "Wounds (1d5+9) = 13": {"wounds": 13},
    "Trained Skills: Dodge, Awareness +10": {"skills": {"dodge": 0, "awareness": 10}},
    "Изученные навыки: Уклонение": {"skills": {"dodge": 0}},
    "Опыт: 100 (всего 500)": {"xp": 100, "xp_spent": 400},
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((BODY + line, each) for line, each in VAMPIRE.items()),
        *((PROFILE + line, each) for line, each in DARK_HERESY.items()),
    ],
    ids=[*VAMPIRE, *DARK_HERESY],
)
def test_it_is_read_whole(text, expected):
    [imported] = read_text(text)
    assert holds(values(imported), expected), values(imported)
    assert (imported.unread, imported.doubts) == ((), ())


@pytest.mark.parametrize("line", ["Movement: — Wounds: 17", "Перемещение: - Раны: 17"])
def test_a_dash_for_no_value_does_not_swallow_the_next_label(line):
    assert read_text(PROFILE + line)[0].sheet.wounds == 17


def test_a_remark_that_begins_with_a_number_rates_nothing():
    [imported] = read_text(BODY + "Celerity 2: 2 more actions for 2 blood")
    assert (imported.sheet["celerity"], imported.sheet.blood, imported.doubts) == (2, 10, ())
    assert imported.unread == ("Celerity: 2 more actions for 2 blood",)


@pytest.mark.parametrize("classes", ["Melee/Thrown", "Thrown, Melee"])
def test_a_melee_weapon_that_can_be_thrown_is_a_melee_weapon(classes):
    [imported] = read_text(f"{PROFILE}Weapons: Hook ({classes}; 5m; 1d5+4 R)")
    assert ([each.kind for each in imported.sheet.weapons], imported.unread) == (["melee"], ())


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (BODY + "Brawl 3 (now 4)", "brawl"),
        (BODY + "Willpower 4 (6 current)", "willpower"),
        (BODY + "Brawl 3 (4 with claws)", "brawl"),
        (BODY + "Willpower 4 (6 spent)", "willpower"),
        (PROFILE + "Wounds: 0/12", "wounds_lost"),
        (PROFILE + "Insanity: 4 (2 left)", "insanity"),
    ],
)
def test_a_second_number_that_makes_no_sense_is_a_doubt(text, key):
    assert [(doubt.kind, doubt.key) for doubt in read_text(text)[0].doubts] == [(Doubtful.UNCLEAR, key)]

"""What a pasted sheet says besides its ratings."""

import pytest

from tests.one_sheet import read_text

VAMPIRE = "Name: Anna\nStrength 3, Dexterity 4, Stamina 2\n"
ACOLYTE = "Name: Anna\nWS 31, BS 32, S 33, T 34\n"
READ = [
    (VAMPIRE, "Nature: Rebel  Demeanor: Old soul", {"nature": "rebel", "demeanor": "Old soul"}),
    (VAMPIRE, "| Натура | Бунтарь | Сир | Грета |", {"nature": "rebel", "sire": "Грета"}),
    (VAMPIRE, "Concept:\nNight courier", {"concept": "Night courier"}),
    (VAMPIRE, "Sire: Marcus, Ventrue, 8th generation", {"clan": "", "generation": 13}),
    (VAMPIRE, "Nature: ghoul", {"nature": "", "kind": "ghoul"}),
    (VAMPIRE, "Path: Path of Night 6", {"path": "Path of Night", "humanity": 6}),
    (VAMPIRE, "Path: Lure of Flames 2", {"path": "", "humanity": 0, "lure_of_flames": 2}),
    (VAMPIRE, "Путь: Человечность 7", {"path": "", "humanity": 7}),
    (VAMPIRE, "Backgrounds: Herd 2, Resources ●●●", {"herd": 2, "resources": 3, "extras": {}}),
    (VAMPIRE, "Merits: Iron Will (3 pts), Eat Food 1", {"merits": {"Iron Will": 3, "Eat Food": 1}}),
    (VAMPIRE, "Недостатки\n- Кошмары (1)\nСила воли 6", {"flaws": {"Кошмары": 1}, "willpower": 6}),
    (VAMPIRE, "Flaws\n| Flaw | Cost |\n| Lame | 3 |", {"flaws": {"Lame": 3}}),
    (VAMPIRE, "Merits & Flaws\nLucky (3 pt merit)\nShy (1-pt flaw)", {"merits": {"Lucky": 3}, "flaws": {"Shy": 1}}),
    (VAMPIRE, "Firearms (pistols) 4", {"specialties": {"firearms": "pistols"}, "notes": ""}),
    (VAMPIRE, "Firearms (pistols) 2", {"specialties": {}, "notes": "Firearms: pistols"}),
    (VAMPIRE, "Brawl 4 (with claws)", {"specialties": {}, "brawl": 4}),
    (VAMPIRE, "Специализации: Ловкость (быстрая)", {"specialties": {"dexterity": "быстрая"}}),
    (VAMPIRE, "Thaumaturgy 3 (Path of Blood 3, Lure of Flames 1)", {"thaumaturgy": 3, "lure_of_flames": 1}),
    (VAMPIRE, "Thaumaturgy (Lure of Flames) 2", {"lure_of_flames": 2, "path_of_blood": 0}),
    (VAMPIRE, "Психозы: паранойя, фуга", {"derangements": ("паранойя", "фуга")}),
    (VAMPIRE, "XP: 5/20", {"xp": 5, "xp_spent": 15}),
    (VAMPIRE, "Опыт: всего 20, потрачено 12", {"xp": 8, "xp_spent": 12}),
    (VAMPIRE, "Experience: 5 left, 20 total", {"xp": 5, "xp_spent": 15}),
    (VAMPIRE, "Gear: phone, knife, van keys", {"belongings": ("phone", "van keys")}),
    (ACOLYTE, "Home World: Hive World  Career: Scum", {"home_world": "hive_world", "career": "scum"}),
    (ACOLYTE, "Родной мир: Синтия\nКарьера: Гвардеец", {"home_world": "Синтия", "career": "guardsman"}),
    (ACOLYTE, "Divination: Count the doors, twice.", {"divination": "Count the doors, twice."}),
    (ACOLYTE, "Total XP: 900\nXP spent: 800", {"xp": 100, "xp_spent": 800}),
    (ACOLYTE, "Insanity Points: 12  Corruption: 3", {"insanity": 12, "corruption": 3}),
    (ACOLYTE, "Безумие 4, Порча 7", {"insanity": 4, "corruption": 7}),
    (ACOLYTE, "Снаряжение: аптечка, верёвка", {"medikit": 1, "belongings": ("верёвка",)}),
]


@pytest.mark.parametrize(("top", "text", "expected"), READ, ids=[text for _, text, _ in READ])
def test_a_detail_goes_to_its_field(top, text, expected):
    imported = read_text(top + text)
    sheet = imported.sheet
    assert {key: getattr(sheet, key) if hasattr(sheet, key) else sheet[key] for key in expected} == expected
    assert (imported.unread, imported.doubts) == ((), ())


@pytest.mark.parametrize(
    ("top", "text"),
    [
        (VAMPIRE, "Merits: Iron Will"),
        (VAMPIRE, "Merits: Iron Will 9"),
        (VAMPIRE, "Merits: Ally 1-3"),
        (VAMPIRE, "Merits: Shy (1 pt flaw)"),
        (VAMPIRE, "Merits and Flaws: Shy 1"),
        (VAMPIRE, "Merits: Lucky 3 Eat Food 1"),
        (VAMPIRE, "Concept: thug. Brawl 3"),
        (VAMPIRE, "Derangements\nHe was born in Kyiv, and hates it."),
        (VAMPIRE, "XP: 20/5"),
        (VAMPIRE, "XP: 5 left, 6 spent, 20 total"),
        (VAMPIRE, "Sire: " + "long " * 20),
        (ACOLYTE, "XP: 400/500"),
        (ACOLYTE, "XP spent: 1,200"),
        (ACOLYTE, "Total XP: 900"),
        (ACOLYTE, "Career: Rogue Trader"),
    ],
)
def test_a_doubtful_detail_is_listed_and_changes_nothing(top, text):
    imported = read_text(top + text)
    assert imported.sheet == read_text(top).sheet
    assert imported.unread


def test_xp_with_no_word_to_say_which_is_a_guess():
    imported = read_text(VAMPIRE + "XP: 12")
    assert (imported.sheet.xp, [doubt.key for doubt in imported.doubts]) == (12, ["xp"])

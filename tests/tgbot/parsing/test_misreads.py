"""Sheets that could be saved wrongly with no warning, each fault in several layouts. The values are model-labelled."""

import pytest

from core.refusal import Refusal
from tests.tgbot.parsing.test_hard_samples import BODY, PROFILE, holds, traits, values
from tgbot.games.importing import read_text
from tgbot.parsing.unreadable import Unreadable

KINDS = {
    "Тип: гуль (служит князю)": {"kind": "ghoul"},
    "Type: Ghoul of Countess Orlova": {"kind": "ghoul"},
    "Kind: Ventrue ghoul, bound since 1950": {"kind": "ghoul", "clan": "ventrue"},
    "Clan: none (ghoul)": {"kind": "ghoul", "clan": None},
    "Клан: гуль Тореадоров": {"kind": "ghoul", "clan": None},
    "Type: Human, a night porter": {"kind": "mortal"},
    "# Piet Lammers — ghoul of the Prince": {"kind": "ghoul", "name": "Piet Lammers"},
    "Name: Piet\nStatus: Ghoul": {"kind": "ghoul"},
    "Name: Piet\nConcept: ghoul driver": {"kind": "ghoul"},
    "Имя: Пётр\nДомитор: графиня Орлова": {"kind": "ghoul"},
    "Clan: Ventrue\nConcept: human resources manager": {"kind": "vampire"},
    "Clan: Ventrue\nGeneration: none (ghoul)": {"kind": "ghoul"},
    "Nature: Ghoul (Ventrue)": {"kind": "ghoul", "nature": None},
    "Clan: Tremere (sire: Marcus, 7th generation)": {"clan": "tremere", "generation": 13},
    "Name: Anna\nGhoul: Piet": {"kind": "vampire"},
    "Name: Anna\nRetainers: ghoul driver": {"kind": "vampire"},
    "Clan: Daughters of Cacophony": {"kind": "vampire", "clan": "Daughters of Cacophony"},
}
TITLES = {
    "# Досье: Вера Лисина": "Вера Лисина",
    "Дело №4 — Вера Лисина": "Вера Лисина",
    "# Тени над Невой — Вера Лисина": "Вера Лисина",
    "# Prague by Night: Anna Vale (Toreador)": "Anna Vale",
    "# Ashes of Prague | Anna Vale": "Anna Vale",
    "NPC 3: Anna Vale": "Anna Vale",
    "# V20 Character Sheet - Anna": "Anna",
    "# Brujah – Anna": "Anna",
    "# Prague by Night\n## Anna Vale": "Anna Vale",
    "# Jack the Knife – Street Enforcer": "Jack the Knife",
    "# Anne of Cleves – Ventrue Elder": "Anne of Cleves",
    "# The Long Night – Anna Vale": "Anna Vale",
    "# Blood & Ash – Anna Vale": "Anna Vale",
    "# Tremere Regent: Anna Vale": "Anna Vale",
    "# Anna\n## Who she is\nClan: Brujah\n## Her nature\nType: Vampire": "Anna",
    "# Anna's character sheet": "Anna",
    "# Лист персонажа Вера": "Вера",
    "# NPC 2": "NPC 2",
    "Sabbat Thug": "Sabbat Thug",
    "# Mad dog Jones, Street Enforcer": "Mad dog Jones",
    "## Anna\n## Who she is\nClan: Brujah": "Anna",
    "# Justin Case": "Justin Case",
    "# 2 Пальца, каитиф": "2 Пальца",
    "Marcus Webb, [31.12.2025 21:40]\nAnna Vale": "Anna Vale",
    "[31.12.2025 21:40] Иван Петров: Вера Лисина": "Вера Лисина",
    "31/12/2025, 21:40 - Marcus: Name: Anna": "Anna",
    "Marcus — Today at 9:40 PM\nAnna Vale": "Anna Vale",
    "Иван Петров\nсегодня в 21:40\nВера Лисина": "Вера Лисина",
    "Forwarded from Marcus Webb\nAnna Vale": "Anna Vale",
    "Переслано от Иван Петров": "",
    "Marcus Webb, [31 Dec 2025 at 21:40:05]:": "",
}
ABOVE = KINDS | {title: {"name": name} for title, name in TITLES.items()}
BELOW = {
    "Disciplines:\nPresence 2: Glamour Eye (1), Stare (2)": {"extras": None, **traits(presence=2)},
    "Дисциплины\nПрисутствие ●●\n- Очарование 1\n- Взор 2\nПолёт ●": {"extras": {"Полёт": 1, "Очарование": None}},
    "Disciplines\nPresence 2\nAwe 1\nDread Gaze 2": {"extras": None},
    "|Дисциплина|Точки|Силы|\n|Присутствие|2|Очарование 1, Взор 2|": {"extras": None, **traits(presence=2)},
    "Backgrounds: Generation 3, Herd 1": {"generation": 10, "extras": None},
    "Поколение: 8\n\nДополнения\nПоколение ●●●●●": {"generation": 8, "extras": None},
    "Generation (Background): 4": {"generation": 9},
    "Clan: Brujah\n## Her driver\nType: Ghoul": {"kind": "vampire"},
    "Disciplines\nPotence 3\nBackgrounds\n- Library (2)": {"extras": {"Library": 2}},
    "Allies 2, Generation 4": {"generation": 9},
    "Backgrounds\nGeneration 5 (8th)": {"generation": 8},
    "Generation: 14\nBackgrounds\nGeneration ○○○○○": {"generation": 14},
    "## Lineage\nGeneration: 5": {"generation": 5},
    "Тауматургия 3\nПуть Марса 2\nДорога: Королей 6": {"extras": {"Путь Марса": 2}, **traits(humanity=6)},
    "Necromancy 2\nAsh Path 1\nRoad of Bones 5": {"extras": {"Ash Path": 1}, **traits(humanity=5)},
    "Thaumaturgy 3\nPath: Path of Mars 3": traits(humanity=None),
    "|Покупка|Цена|Итого|\n|Драка 2|4|4|\n|Сила|5|9|": traits(strength=3, brawl=None),
    "|Trait|Cost|Running total|\n|Strength|5|5|": traits(strength=3),
    "## Freebies\n- Discipline: Potence 1\n- Attribute: Strength 2": traits(strength=3, potence=None),
    "|Черта|Откуда|Значение|\n|Сила воли|Смелость|4|": traits(willpower=4, courage=None),
    "|Trait|Rating|Why|\n|Humanity|6|Conscience 3 and Self-Control 3|": traits(humanity=6, conscience=None),
    "## Опыт\nПолучено: 20\nПотрачено: 15": {"xp": 5, "xp_spent": 15},
    "Experience\n|Earned|9|\n|Unspent|2|": {"xp": 2, "xp_spent": 7},
    "## Freebie points\nSpent: 15\nLeft: 0": {"xp_spent": None},
}
SKILLS = {
    "Basic Skills: Awareness, Dodge +10\nSkills: Swim": {"awareness": None, "dodge": 10, "swim": 0},
    "Базовые умения:\n- Уклонение\n- Поиск (изучено)": {"dodge": None, "search": 0},
    "Skills (Basic): Dodge\nSkills: Search (Basic), Swim": {"dodge": None, "search": None, "swim": 0},
    "Basic Skills: [x] Dodge [ ] Search": {"dodge": 0, "search": None},
    "Уклонение +10\nПоиск, Плавание": {"dodge": 10, "search": 0, "swim": 0},
    "Starting Skills: Dodge": {"dodge": 0},
}
SHEETS = (
    {f"{top}\n{BODY}": expected for top, expected in ABOVE.items()}
    | {BODY + end: expected for end, expected in BELOW.items()}
    | {f"# Guardsman – Brann\n{PROFILE}": {"name": "Brann"}}
    | {PROFILE + end: {"skills": skills} for end, skills in SKILLS.items()}
)


@pytest.mark.parametrize("text", SHEETS)
def test_a_sheet_is_saved_as_it_is_meant(text):
    [imported] = read_text(text)
    assert holds(values(imported), SHEETS[text]), (values(imported), imported.unread, imported.doubts)


@pytest.mark.parametrize(
    "text",
    [
        f"## Грач\nКлан: Бруха\nУдар: Сила (3) + Драка (2)\n## Денис\n{BODY}",
        f"## Денис\nТип: смертный\n{BODY}## Грач\nКлан: Бруха\nУдар: 5 кубиков",
        f"## Грач\nУдар: 5 кубиков\n## Денис\n{BODY}",
        f"Денис\n{BODY}\nГрач\nКлан: Бруха\nУдар: 5 кубиков",
        f"Грач\nКлан: Бруха\nУдар: 5 кубиков\n\nДенис\nТип: смертный\n{BODY}",
    ],
)
def test_one_with_only_pools_is_listed_and_lends_nothing_to_the_next(text):
    [imported] = read_text(text)
    assert (imported.name, values(imported).get("clan")) == ("Денис", None)
    assert "Грач" in imported.unread


@pytest.mark.parametrize("mark", ["# ", "## ", "\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_one_with_only_abilities_is_a_character_of_its_own(mark, order):
    read = read_text("".join([f"{mark}Tom\n{BODY}", f"{mark}Bob\nBrawl 3\n"][::order]))
    assert [(each.name, each.sheet["brawl"]) for each in read] == [("Tom", 0), ("Bob", 3)][::order]


@pytest.mark.parametrize(
    "top",
    [
        f"## Tom\n{BODY}## Lineage",
        f"## Tom\nType: Vampire\n{BODY}## Vampiric nature",
        f"Tom\n{BODY}\nПроисхождение",
        f"## Tom\n## Attributes\n{BODY}## After midnight",
        f"## Tom\n{BODY}## Humanity and Willpower\nHumanity 6",
        f"## Tom\n{BODY}## Ключевые способности\nСкрытность 2",
    ],
)
def test_a_clan_under_a_later_heading_is_the_characters_own(top):
    [read] = read_text(f"{top}\nClan: Brujah\n## Combat\nBrawl 3")
    assert (read.name, read.sheet.clan, read.sheet["brawl"]) == ("Tom", "brujah", 3)


def test_a_groups_heading_is_no_ones_name():
    read = read_text(f"## Guards\n### Tom\n{BODY}### Bob\n{BODY}## Bosses\n### Ned\n{BODY}")
    assert [each.name for each in read] == ["Tom", "Bob", "Ned"]


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("# Anna Vale – a doctor for Fridays", ("a doctor for Fridays",)),
        ("# Case File – Anna Vale", ("Case File",)),
        ("Clan: Brujah (antitribu)", ()),
        ("Name: Piet\nDomitor: Orlova", ()),
        ("Backgrounds: Generation 2", ()),
        ("Thaumaturgy 2\nThaumaturgy: Path of Mars 2", ()),
    ],
)
def test_what_is_saved_is_not_listed_as_unread(text, unread):
    assert read_text(f"{text}\n{BODY}")[0].unread == unread


@pytest.mark.parametrize("dots", ["○○○○○", "●○○○○"])
@pytest.mark.parametrize("head", ["Имя:\nКлан:", "Name: ____\nClan: ____"])
def test_a_blank_form_in_text_is_refused(head, dots):
    with pytest.raises(Refusal) as refusal:
        read_text(f"{head}\nСила {dots}\nЛовкость {dots}\nВыносливость {dots}")
    assert refusal.value.why == Unreadable.EMPTY_FORM


@pytest.mark.parametrize("head", ["Clan:\nWits", "Clan:\nWits ○○○○○", "Name:\nClan Brujah"])
def test_a_label_left_blank_does_not_take_the_next_one(head):
    [imported] = read_text(f"{head}\nStrength 2\nDexterity 3\nStamina 2")
    assert not imported.name
    assert imported.sheet.clan in (None, "", "brujah")


@pytest.mark.parametrize("heading", ["Wish list:", "Хочу купить:"])
def test_what_is_only_wished_for_is_not_saved(heading):
    [imported] = read_text(f"{BODY}{heading}\nCelerity 2")
    assert (imported.sheet["celerity"], imported.unread[-1]) == (0, "Celerity 2")


def test_a_list_does_not_run_on_into_the_next_message():
    skills = "Skills: Dodge (Ag), Concealment +10, Silent Move"
    [imported] = read_text(f"{PROFILE}{skills}\n[03.04.2024 19:05] Kate: nice one, Max")
    assert imported.sheet.skills == {"dodge": 0, "concealment": 10, "silent_move": 0}


def test_a_rating_above_the_time_of_a_message_is_not_its_sender():
    assert read_text("Strength 2\nDexterity 3\nStamina 4\n21:15")[0].sheet["stamina"] == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Thug - Strength 3, Stamina 3\n2. Boss (ghoul) - Strength 4, Stamina 2", [("Thug", 3), ("Boss", 4)]),
        ("Культист: НР 25, Сила 30\nВожак: НР 40, Сила 35", [("Культист", 30), ("Вожак", 35)]),
        ("Name: Al\nCalm: Strength 2, Stamina 3\nAngry: Strength 4, Stamina 4", [("Al", 2)]),
        ("Body: Strength 2, Stamina 3\nMind: Wits 4, Perception 4", [("", 2)]),
    ],
)
def test_characters_may_be_written_one_to_a_line(text, expected):
    assert [(each.name, each.sheet["strength"]) for each in read_text(text)] == expected


@pytest.mark.parametrize(
    "block",
    [
        "Retainer: Bob\nFirearms 3, Drive 2\nWeapons: shotgun",
        "Ghoul: Bob\nFirearms 3",
        "Боб (её гуль)\nОгнестрел 3",
        "## Retainer: Bob\n\nFirearms 3",
        "## Bob – bodyguard\n### Abilities\nFirearms 3",
    ],
)
def test_a_companions_ratings_are_not_the_characters(block):
    anna, bob = read_text(f"Name: Anna\n{BODY}\n{block}\n\n## Disciplines\nPotence 2")
    assert (anna.sheet["firearms"], anna.sheet["potence"], anna.sheet.weapons) == (0, 2, ())
    assert bob.name in ("Bob", "Боб")
    assert (bob.sheet["firearms"], bob.sheet["potence"]) == (3, 0)


@pytest.mark.parametrize(
    "line", ["Concept: bodyguard", "Occupation: Bodyguard\nBrawl 2", "## Ghoul powers", "Ally: Tom\nContacts 2"]
)
def test_a_word_for_a_companion_is_not_enough_to_make_one(line):
    [anna] = read_text(f"Name: Anna\n{BODY}\n{line}\nPotence 2")
    assert anna.sheet["potence"] == 2


@pytest.mark.parametrize("line", ["Fate: 3 (1 burned)", "Судьба 3 (сожжено 1)"])
def test_fate_with_a_burnt_point_is_asked_about(line):
    [imported] = read_text(PROFILE + line)
    assert [(doubt.key, doubt.text) for doubt in imported.doubts] == [("fate", line)]


@pytest.mark.parametrize("name", ["Hive Scum", "Imperial Guardsman"])
def test_a_home_world_and_career_alone_are_an_npcs_name(name):
    assert read_text(f"{name}\n{PROFILE}")[0].name == name

"""One sheet for each kind of misreading, and the same fault in another layout. The values are model-labelled."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from core.fight.codec import write_sheet
from tgbot.games.importing import read_file, read_text
from tgbot.parsing.edits.edit import How, TypedEdit
from tgbot.parsing.imported import Doubtful

FOLDER = Path(__file__).parents[2] / "samples" / "hard"
SAMPLES = sorted(path for path in FOLDER.iterdir() if path.suffix != ".json")
HEADS = "НР НС С Ст Лов Инт Вос СВ Тов"
ROW = "31 32 43 34 35 36 37 38 39"
PROFILE = f"{HEADS}\n{ROW}\n"
BODY = "Сила 3, Ловкость 2, Выносливость 4\n"


def holds(read, expected):
    """`None` must be absent, and a list must be matched whole."""
    if isinstance(expected, dict):
        return isinstance(read, dict) and all(holds(read.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(read or ()) == len(expected) and all(map(holds, read or (), expected))
    return read == expected


def values(imported):
    return {"name": imported.name, **write_sheet(imported.sheet)}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_hard_sample_has_its_expected_values_however_it_was_saved(path):
    characters = read_file(path.read_bytes())
    expected = json.loads(path.with_suffix(".expected.json").read_bytes())
    read = values(characters[0])
    assert holds(read, expected), read
    assert read["traits"].keys().isdisjoint({"celerity", "firearms"} - expected["traits"].keys())
    assert len(characters) == (2 if path.stem == "several-characters" else 1)
    assert read_file(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16")) == characters


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_spreadsheet_changes_no_value(path, delimiter):
    text = path.read_text(encoding="utf-8")
    rows = [
        [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")] for line in text.splitlines()
    ]
    width, saved = max(map(len, rows)), io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(row + [""] * (width - len(row)) for row in rows)
    assert list(map(values, read_text(saved.getvalue()))) == list(map(values, read_text(text)))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_line_with_a_number_is_read_or_reported(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    whole = read_text("\n".join(lines))
    for at, line in enumerate(lines):
        if re.search("[0-9●]", line):
            changed = re.sub("[0-9]", lambda digit: str(int(digit[0]) % 9 + 1), line)
            assert read_text("\n".join([*lines[:at], changed, *lines[at + 1 :]])) != whole, line


def traits(**ratings):
    return {"traits": ratings}


VARIANTS = {
    "and in a name": (
        PROFILE + "Оружие:\n- Клюв и когти (1к10+5 Р)\n- меч и Жало (1к5+4 Р)",
        {"weapons": [{"id": "Клюв и когти", "plus": 1}, "sword", {"id": "Жало"}]},
    ),
    "armour with a remark": (
        PROFILE + "Броня: Роба (тяжёлая, все 2, -10 к Ловкости)",
        {"armour": [{"id": "Роба", "points": 2}]},
    ),
    "a vampire's armour with a remark": (BODY + "Броня: Куртка 2/1/1 (в 3 заплатах)", {"armour": [{"id": "Куртка"}]}),
    "bonuses below": (PROFILE + "3 3 8 3 3 3 3 3 3", traits(strength=43)),
    "bonuses in a table": (
        "|WS|BS|S|T|\n|-|-|-|-|\n| | |8|6|\n|31|32|43|34|",
        traits(weapon_skill=31, strength=43, toughness=34),
    ),
    "a row of totals": ("| |WS|BS|\n|Base|30|31|\n|Advances|5|0|\n|Total|35|31|", traits(weapon_skill=35)),
    "translation": (
        "Might (Сила): 4\nПальба / Firearms ●●\nTumbling (Dexterity) 3",
        traits(strength=4, firearms=2, dexterity=None),
    ),
    "a skill's translation": (PROFILE + "Навыки: Увёртка (Dodge) +10", {"skills": {"dodge": 10}}),
    "daemonic": (
        PROFILE + "Черты:\n- Демонический (БС 6)",
        {"creature_traits": {"daemonic": 1}, **traits(toughness=34)},
    ),
    "no heads": (f"Служка: {ROW.replace(' ', ' | ')}", {"name": "Служка", **traits(weapon_skill=31, fellowship=39)}),
    "a label after prose": (PROFILE + "Заметки: молчит. Оружие: нож; Раны: 9", {"weapons": ["knife"], "wounds": 9}),
    "lookalikes": (
        BODY + "Deception ●●\nМогущество 1\nХитрость 2\nЭтикетка 3",
        traits(perception=None, etiquette=None),
    ),
    "maximum": (
        "Черта\tМакс.\tЗначение\nСила\t5\t3\nСила воли\t10\t6",
        traits(strength=3, willpower=6),
    ),
    "parts of a total": ("|Stat|Base|Advances|Total|Bonus|\n|WS|30|5|35|3|", traits(weapon_skill=35)),
    "no commas": ("body: strength 4 dexterity 2\ngood at - brawl 2 melee 1", traits(strength=4, melee=1)),
    "a column of remarks": (
        "|Черта|Примечание|Точки|\n|Сила|с 1990 года|●●●|\n|Драка|Могущество 2 помогает|2|",
        traits(strength=3, brawl=2, potence=None),
    ),
    "remarks with no heads": ("|Сила|3|таскал мешки все 20 зим|\n|Драка|2|бокс, самбо|", traits(strength=3, brawl=2)),
    "remarks with digits": (
        "Сила 3 // было 2\nДрака: 2 (куплено в главе 6)\nМогущество 1 — 10 опыта\nСтрельба 4 - учил дед в 1950",
        traits(strength=3, brawl=2, potence=1, firearms=4),
    ),
    "row labels": (
        "Мощные\tСила ●●●●\tОбаяние ●●\nТонкие\tЛовкость ●●●\tИнтеллект ●●",
        traits(strength=4, intelligence=2),
    ),
    "short names": ("Сил Лов Вын Хар Ман Вне\n2 3 2 4 5 3", traits(strength=2, manipulation=5, appearance=3)),
    "soak": (BODY + "|Поглощение|Кубики|\n|Ударный|4|\n|Летальный|3|", {"damage": None}),
    "ledger": (
        BODY + "Сила 2 -> 3: 8\n\nТраты опыта\nЛовкость 4\n\n|Покупка|Цена|\n|Выносливость|12|\n|Драка|3|",
        traits(strength=3, dexterity=2, stamina=4, brawl=None),
    ),
    "a ledger as a list": (
        BODY + "## Freebie spending\n- Strength 2 (10)\n- Potence 1",
        traits(strength=3, potence=None),
    ),
    "a title in plain text": ("Anna Vale, a Toreador for our Thursday game\n" + BODY, {"name": "Anna Vale"}),
    "circles for boxes": (PROFILE + "Skills\n○ Dodge\n● Search", {"skills": {"dodge": None, "search": 0}}),
    "a trait on its own line": (PROFILE + "Daemonic (TB 6)", {"creature_traits": {"daemonic": 1}}),
    "footnotes": (
        PROFILE.replace("43", "43²") + "Раны: 9¹\nСудьба: 2[^1]",
        {"wounds": 9, "fate": 2, **traits(strength=43)},
    ),
    "thrown melee": (PROFILE + "Оружие: Заточка, 5 м, 1к5+4 Р", {"weapons": [{"id": "Заточка", "kind": "melee"}]}),
    "title": ("# Лист персонажа: Вера Лисина (тореадор для игры по четвергам)\n" + BODY, {"name": "Вера Лисина"}),
    "a general heading": ("## Основное\n" + BODY, {"name": ""}),
    "boxes in a line": (
        PROFILE + "Навыки: [x] Уклонение +10 [ ] Поиск [x] Плавание",
        {"skills": {"dodge": 10, "search": None, "swim": 0}},
    ),
    "boxes after names": (
        PROFILE + "Skills\nDodge ☑☑☐\nSearch ☐☐☐\nSwim: no",
        {"skills": {"dodge": 10, "search": None, "swim": None}},
    ),
    "boxes in a table": (
        PROFILE + "|Skill|Trained|+10|+20|\n|Dodge|x|x| |\n|Search| | | |\n|Swim|✓| | |",
        {"skills": {"dodge": 10, "search": None, "swim": 0}},
    ),
    "advances in a row": (PROFILE.replace("31", "31 (36)"), traits(weapon_skill=36, ballistic_skill=32)),
    "weapons among gear": (
        BODY + "Снаряжение: пистолет 9 мм, фонарь, ржавый нож, патроны для дробовика",
        {"weapons": ["pistol", "knife"]},
    ),
    "an acolyte's weapons among gear": (
        PROFILE + "Gear: battered lasgun, autogun clips, Hook (1d5+4 R)",
        {"weapons": ["lasgun", {"id": "Hook"}]},
    ),
    "a list of Backgrounds": (
        BODY + "Backgrounds: Haunts, Resources 3, Herd (2), Allies 1 (a nurse, a cabbie), Library 2",
        {**traits(resources=3, herd=2, allies=1), "extras": {"Library": 2}},
    ),
    "a list of talents": (PROFILE + "Talents\nSwift Attack, Keen Nose", {"talents": ["swift_attack", "Keen Nose"]}),
}


@pytest.mark.parametrize(("text", "expected"), VARIANTS.values(), ids=VARIANTS)
def test_the_same_fault_in_another_layout(text, expected):
    [imported] = read_text(text)
    assert holds(values(imported), expected), (values(imported), imported.unread, imported.doubts)


@pytest.mark.parametrize(
    "text",
    [
        f"Анна\n{BODY}Драка 1\n\nБорис\nКлан: Бруха\n{BODY}Стрельба 2",
        f"# Наша котерия\n## Анна\n### Атрибуты\n{BODY}Драка 1\n## Борис, сторож\n### Атрибуты\n{BODY}Стрельба 2",
        "# Анна\nСила 2\nДрака 1\n# Борис\nЛовкость 3\nСтрельба 2",
        f"Анна\n{BODY}Драка 1\n---\nБорис\nОбаяние 2, Сила 2, Ловкость 4\nСтрельба 2",
        "Анна\nСила 2, Драка 1\n\nБорис\nСила 3, Стрельба 2",
        "Имя: Анна\nДрака 1\nИмя: Борис\nСтрельба 2",
        "|Имя|Сила|Драка|Стрельба|\n|Анна|2|1|0|\n|Борис|3|0|2|",
    ],
)
def test_characters_are_never_merged(text):
    read = [(each.name, each.sheet["brawl"], each.sheet["firearms"]) for each in read_text(text)]
    assert read == [("Анна", 1, 0), ("Борис", 0, 2)]


@pytest.mark.parametrize("block", [PROFILE, f"{ROW}\n"])
def test_stat_blocks_are_never_merged(block):
    read = read_text(f"Страж 1\n{block}Оружие: нож\nСтраж 2\n{block}Оружие: меч")
    assert [(each.name, values(each)["weapons"]) for each in read] == [("Страж 1", ["knife"]), ("Страж 2", ["sword"])]


def test_doubts_offer_their_answers_and_defaults_are_said():
    [imported] = read_text("Strength 3\nStrength 4\nDexterity 2\nCelebrity 3\nHe lifts with Stamina 5.\nBorn 1950")
    assert [(doubt.kind, doubt.options) for doubt in imported.doubts] == [
        (Doubtful.LOOKALIKE, (TypedEdit(How.SET, "celerity", 3), TypedEdit(How.SET_OWN, "Celebrity", 3))),
        (Doubtful.CONFLICT, (TypedEdit(How.SET, "strength", 3), TypedEdit(How.SET, "strength", 4))),
    ]
    assert imported.unread == ("He lifts with Stamina 5", "Born 1950")
    assert imported.unread_traits == imported.unread[:1]
    assert {"strength", "stamina"} <= set(imported.defaults) and "dexterity" not in imported.defaults


def test_damage_is_read_under_its_own_heading():
    [imported] = read_text(BODY + "Health\nLethal: 2")
    assert imported.sheet != read_text(BODY)[0].sheet
    assert imported.unread == ()


def test_notes_end_with_a_whole_word_and_hold_no_control_characters():
    [imported] = read_text(f"Name: An\x07na\n{BODY}Notes: be\x08ll\u202e\n" + f"Notes: {'lantern ' * 200}\n" * 9)
    assert (imported.name, set(imported.sheet.notes.split())) == ("Anna", {"bell", "lantern"})
    assert imported.unread[0].startswith("lantern lantern")

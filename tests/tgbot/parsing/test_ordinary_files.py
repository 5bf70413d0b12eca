"""What word processors, spreadsheets and plain keyboards do to a sheet, and why a file that is none is refused."""

import pytest

from core.refusal import Refusal
from tests.one_sheet import read_text
from tgbot.games import importing
from tgbot.parsing import preparation
from tgbot.parsing.unreadable import Unreadable

BODY = ("strength", "dexterity", "stamina")
BY_CHARACTER = [
    ["Имя", "Сила", "Ловкость", "Выносливость"],
    ["Анна Вейл", "3", "4", "2"],
    ["Борис", "2", "2", "5"],
]
BY_TRAIT = [["Name", "Анна Вейл"], ["Strength", "3"], ["Dexterity", "4"], ["Stamina", "2"]]


def body(imported):
    return imported.name, *(imported.sheet[key] for key in BODY)


@pytest.mark.parametrize("bullet", ["\uf0b7 ", "\uf0a7\t", "\uf0d8", "o\t", "o ", "§ ", "Ø\t", "·", "‣ ", "▪ ", "➢ "])
def test_a_word_processors_bullets(bullet):
    read = read_text("".join(f"{bullet}{name}: {value}\n" for name, value in BY_TRAIT))
    assert (body(read), read.unread, read.doubts) == (("Анна Вейл", 3, 4, 2), (), ())


def test_bullets_in_two_columns():
    assert body(read_text("\uf0b7 Strength 3    \uf0b7 Dexterity 4\n\uf0b7 Stamina 2")) == ("", 3, 4, 2)


def test_a_symbol_fonts_empty_box_is_no_bullet():
    read = read_text("WS 31, BS 32\nSkills:\n\uf0fe Dodge\n\uf0a8 Awareness")
    assert dict(read.sheet.skills) == {"dodge": 0}


@pytest.mark.parametrize(("cross", "ring"), ["XO", "xo", "ХО", "хо", "Хo", "X0"])
@pytest.mark.parametrize("line", ["{}: {}\n", "{} {}  ", "| {} | **{}** |\n", "{},{}\n"])
def test_crosses_and_rings_are_dots(cross, ring, line):
    dots = {"Сила": 3, "Ловкость": 5, "Выносливость": 2}
    text = "".join(line.format(name, (cross * n).ljust(5, ring)) for name, n in dots.items())
    assert body(read_text(text)) == ("", 3, 5, 2)


def test_crosses_out_of_order_are_not_guessed():
    read = read_text("Name: Xoxo\nStrength XXXOO\nDexterity: XOXOO")
    assert (body(read), read.defaults[0]) == (("Xoxo", 3, 1, 1), "dexterity")


@pytest.mark.parametrize("table", [BY_CHARACTER, BY_TRAIT], ids=["by character", "by trait"])
@pytest.mark.parametrize("gap", [",", ", ", ";", "; ", "\t"])
@pytest.mark.parametrize("above", ["", "sep={}\n", "Our coterie, as of May\n\nexported by: me\n"])
@pytest.mark.parametrize("number", ["{}", "{}.0", '"{},0"'])
def test_a_table_however_it_was_exported(table, gap, above, number):
    rows = (gap.join(number.format(cell) if cell.isdecimal() else cell for cell in row) for row in table)
    read = importing.read_text(above.format(gap[0]) + "\n".join(rows))
    assert list(map(body, read)) == [("Анна Вейл", 3, 4, 2), ("Борис", 2, 2, 5)][: 1 + (table is BY_CHARACTER)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Имя;Анна;Примечание\nКлан;Бруха;\nСила;3,0;\nЛовкость;4,0;спросить\nВыносливость;2,0;", "Анна"),
        ("Name,Anna\nStrength,3\nDexterity,4,ask the GM\nStamina,2", "Anna"),
        ("Name,Lvl,Comment\nStrength,3,\nDexterity,4,agreed\nStamina,2,", ""),
        ('Name,Strength,Dexterity,Stamina\n"Mad" Jack,3,4,2', "Mad Jack"),
        ('Name,Notes,Strength,Dexterity,Stamina\nAnna,"tall |\nthin<br>pale",3,4,2', "Anna"),
    ],
)
def test_a_third_column_and_awkward_cells(text, name):
    assert body(read_text(text)) == (name, 3, 4, 2)


def test_a_head_that_may_be_a_name_is_listed():
    assert read_text("Name,Anna,Comment\nStrength,3,\nDexterity,4,").unread == ("Name | Anna | Comment",)


@pytest.mark.parametrize("lists", ["Skills: Dodge, Literacy\nNotes: tall, thin", "Skills\nDodge, Literacy"])
def test_typed_lines_under_a_table_keep_their_commas(lists):
    read = read_text(f"WS, BS, S, T, Ag\n31, 32, 33, 34, 35\n{lists}")
    assert (read.sheet["agility"], dict(read.sheet.skills)) == (35, {"dodge": 0, "literacy": 0})
    assert "|" not in read.sheet.notes


def test_a_lower_number_in_brackets_is_kept_in_the_notes():
    sheet = read_text("WS 34(28)\nBS 29 (2)").sheet
    assert (sheet["weapon_skill"], sheet.notes) == (34, "WS 34(28)")


def test_a_fraction_is_not_rounded():
    assert body(read_text("Strength;3,5\nDexterity;4\nStamina;2")) == ("", 1, 4, 2)


def test_a_row_of_totals_is_no_character():
    read = importing.read_text("\n".join(map(",".join, [*BY_CHARACTER, ["Итого", "5", "6", "7"]])))
    assert list(map(body, read)) == [("Анна Вейл", 3, 4, 2), ("Борис", 2, 2, 5)]
    assert read[-1].unread == ("Итого | 5 | 6 | 7",)


@pytest.mark.parametrize("ragged", ["Ян,3,4", "Ян,3,4,2,1", "Ян,,,2"])
@pytest.mark.parametrize("at", [1, 2, 3])
def test_a_row_that_does_not_fit_the_heads_is_listed_and_the_others_are_read(ragged, at):
    rows = list(map(",".join, BY_CHARACTER))
    read = importing.read_text("\n".join([*rows[:at], ragged, *rows[at:]]))
    assert list(map(body, read)) == [("Анна Вейл", 3, 4, 2), ("Борис", 2, 2, 5)]
    assert [text for each in read for text in each.unread] == [ragged.replace(",", " | ")]


def test_a_row_may_stop_short_of_its_notes():
    read = importing.read_text("Name,Strength,Dexterity,Stamina,Notes\nAnna,3,4,2\nBoris,2,2,5,tall")
    assert list(map(body, read)) == [("Anna", 3, 4, 2), ("Boris", 2, 2, 5)]


def test_notes_come_from_a_spreadsheet_too():
    cells = preparation.read_file(b'Irina,"the harpy, and a liar"\nOleg,the sheriff', "People")
    assert cells == preparation.read("Irina\tthe harpy, and a liar\nOleg\tthe sheriff", "People")


@pytest.mark.parametrize(
    ("text", "why", "seen"),
    [
        ("", Unreadable.EMPTY, None),
        (" \r\n\u200b", Unreadable.EMPTY, None),
        ('{"format": "something else"}', Unreadable.OTHER_JSON, None),
        ('[\n {"name": "Anna"}]', Unreadable.OTHER_JSON, None),
        ("Name: Grey\nTribe: Fianna\nRage 4\nGnosis 3", Unreadable.OTHER_KIND, "werewolf"),
        ("She was born in Prague.\nHer strength is her patience.", Unreadable.NO_RATINGS, None),
        ("Name:\nStrength:\nDexterity:", Unreadable.UNRATED, "Strength:"),
        ("Name,WS,BS\n,,", Unreadable.UNRATED, "Name | WS | BS"),
        ("Name Strength Wits\nAnna 3 4", Unreadable.UNRATED, "Name Strength Wits"),
        ("City,People\nPrague,1300000", Unreadable.OTHER_TABLE, "City | People"),
        ("Shopping\nMilk 2\nEggs 10", Unreadable.NO_SHEET, "Milk 2"),
        ("Strength 3 " * 200, Unreadable.LONG_LINES, 2000),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_refusal_names_its_cause(text, why, seen):
    with pytest.raises(Refusal) as refused:
        importing.read_file(text.encode())
    assert (refused.value.why, next(iter(refused.value.details.values()), None)) == (why, seen)

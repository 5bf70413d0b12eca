"""A DOCX or a PDF is read through its text, and what has none is refused by its cause."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from core.refusal import Refusal
from tests.documents import pdf, saved, word
from tests.one_sheet import read_file
from tgbot.parsing.documents.limits import (
    MAX_DRAWN,
    MAX_FIELDS,
    MAX_LETTERS,
    MAX_PACKED,
    MAX_PAGES,
    MAX_PARAGRAPHS,
    MAX_PIECES,
    MAX_RUNS,
    MAX_TAGS,
    MAX_UNPACKED,
)
from tgbot.parsing.unreadable import Unreadable

WILD = Path(__file__).parents[2] / "samples" / "wild"
LABELS = [(50, 800, "Name:"), (50, 780, "Strength"), (250, 780, "Charisma"), (50, 760, "Dexterity")]


def ratings(data, *keys):
    read = read_file(data)
    return read.name, *(read.sheet[key] for key in keys)


def zipped(name, data):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def test_a_docx_with_tables():
    document = word(
        "Имя: Анна",
        [["Сила", "●●●○○", "Обаяние", "2"], ["Ловкость", "4", "Внешность", "3"]],
        [["Таланты\nДрака 2\nАтлетика 1", "Навыки\nСкрытность 3\nВождение 1"]],
    )
    paragraph = document.add_paragraph("Выносливость ")
    paragraph.add_run("2").font.strike = True
    paragraph.add_run("3")
    keys = ("strength", "charisma", "dexterity", "brawl", "stealth", "stamina")
    assert ratings(saved(document), *keys) == ("Анна", 3, 2, 4, 2, 3, 3)


def test_a_pdf_in_columns():
    values = [(90, 800, "Anna"), (120, 780, "3"), (320, 780, "2"), (120, 760, "4")]
    assert ratings(pdf(LABELS + values), "strength", "charisma", "dexterity") == ("Anna", 3, 2, 4)


def test_a_forms_fields_go_with_the_labels_printed_beside_them():
    dots = [(120 + 10 * at, 760, f"dot{at}", at < 4) for at in range(5)]
    fields = [(90, 800, "Text1", "Анна"), (120, 780, "Text2", "3"), (320, 780, "Text3", "2"), *dots]
    assert ratings(pdf(LABELS, fields), "strength", "charisma", "dexterity") == ("Анна", 3, 2, 4)


def test_an_empty_field_does_not_take_its_neighbours_value():
    fields = [(90, 800, "a", "Anna"), (120, 780, "b", ""), (320, 780, "c", "4"), (120, 760, "d", "2")]
    assert ratings(pdf(LABELS, fields), "strength", "charisma") == ("Anna", 1, 4)


def test_a_form_with_no_printed_labels_is_read_by_its_fields_names():
    fields = [(90, 800, "Name", "Anna"), (120, 780, "Strength", "3"), (320, 780, "Charisma", "2")]
    assert ratings(pdf([], fields), "strength", "charisma") == ("Anna", 3, 2)


def boxes(x, y, ticked, of=5, name="box"):
    return [(x + 10 * at, y, f"{name}{at}", at < ticked) for at in range(of)]


def repeated(xml, times):
    """A DOCX whose body is this, many times over."""
    with ZipFile(BytesIO(saved(word()))) as empty, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in empty.namelist():
            archive.writestr(name, empty.read(name).replace(b"<w:body>", b"<w:body>" + xml * times))
    return file.getvalue()


STORED = [{}, {"turn": 90}, {"turn": 180}, {"turn": 270, "shift": 300}, {"shift": -900}, {"embedded": True}]


@pytest.mark.parametrize("stored", STORED, ids=str)
def test_boxes_over_rings_in_three_columns(stored):
    rated = {"Strength": 4, "Charisma": 2, "Wits": 3, "Brawl": 1, "Stealth": 0, "Occult": 5}
    printed, fields = [(50, 800, "Name:"), (50, 780, "Physical")], [(90, 800, "a", "Anna")]
    for at, (label, rating) in enumerate(rated.items()):
        x, y = 50 + 170 * (at % 3), 760 - 14 * (at // 3)
        printed += [(x, y, f"{label}______"), (x + 100, y, "OOOOOO")]
        fields += boxes(x + 100, y, rating)
    data = pdf(printed, fields, **stored)
    assert ratings(data, *map(str.lower, rated)) == ("Anna", *rated.values())
    assert not read_file(data).unread


@pytest.mark.parametrize("rise", [13, -11], ids=["above", "below"])
def test_labels_above_or_below_their_fields(rise):
    places = [(50, 780, "Name"), (115, 780, "Clan"), (50, 750, "Strength"), (150, 750, "Wits"), (50, 720, "Brawl")]
    fields = [(50, 780, "a", "Anna"), (115, 780, "b", "Gangrel")]
    fields += boxes(50, 750, 3) + boxes(150, 750, 4) + boxes(50, 720, 2)
    data = pdf([(x, y + rise, label) for x, y, label in places], fields)
    assert ratings(data, "strength", "wits", "brawl") == ("Anna", 3, 4, 2)
    assert read_file(data).sheet.clan == "gangrel"


def test_a_filled_field_is_a_label_or_a_specialty():
    printed = [(50, 780, "Strength"), (50, 740, "Disciplines")]
    fields = [(95, 780, "a", "Grip"), *boxes(160, 780, 4)]
    for y, name, rating in [(725, "Celerity", 2), (711, "Flight", 1), (697, "", 3)]:
        fields += [(50, y, "b", name), *boxes(115, y, rating)]
    read = read_file(pdf(printed, fields))
    assert (read.sheet["strength"], read.sheet["celerity"], read.sheet.extras) == (4, 2, {"Flight": 1})
    assert list(read.sheet.specialties) == ["strength"]
    assert read.unread == ("box: ●●●○○",)


@pytest.mark.parametrize(("left", "spent"), [(0, 0), (4, 2), (6, 0)])
def test_rows_under_one_label_beside_another_column(left, spent):
    printed = [(275, 780, "Willpower"), (275, 730, "Blood Pool"), (80, 780, "Merit"), (160, 780, "Cost")]
    fields = [(80, 766, "a", "Iron Will"), (155, 766, "b", "3")]
    fields += boxes(250, 766, 6, 10) + boxes(250, 752, left, 10) + boxes(250, 716, 10, 10) + boxes(250, 702, 2, 10)
    printed.append((50, 810, "Generation"))
    sheet = read_file(pdf(printed, [*fields, (110, 810, "c", "9")])).sheet
    assert (sheet["willpower"], sheet.willpower_spent, sheet.blood, sheet.merits) == (6, spent, 12, {"Iron Will": 3})


def test_a_first_dot_that_has_no_box_is_counted_or_asked_about():
    fields = [(90, 800, "a", "Anna"), *boxes(120, 780, 2, 4), *boxes(120, 760, 2, 4)]
    read = read_file(pdf([*LABELS, (112, 780, "•")], fields))
    assert (read.sheet["strength"], read.sheet["dexterity"]) == (3, 1)
    assert "Dexterity" in str((read.unread, read.doubts))


def test_a_label_is_not_the_value_of_an_empty_field():
    printed = [(50, 820, "Night Sheet"), (50, 800, "Name"), (200, 800, "Player"), (50, 780, "Strength")]
    assert ratings(pdf(printed, [(90, 800, "a", ""), (240, 800, "b", ""), *boxes(120, 780, 3)]), "strength") == ("", 3)


def test_boxes_with_no_printed_label_go_by_their_name():
    fields = boxes(120, 780, 3, name="Strength") + boxes(120, 766, 2, name="Wits")
    assert ratings(pdf([], fields), "strength", "wits") == ("", 3, 2)


CHARACTERISTICS = {"WS": "weapon_skill", "BS": "ballistic_skill", "S": "strength", "T": "toughness", "Ag": "agility"}
# Basic, Trained, +10 and +20. The last two names are typed in.
TICKS = {"Awareness (Per)": "x...", "Dodge (Ag)": "xxx.", "Swim (S)": ".xxx", "Logic": "xx..", "Tech-Use": "...."}


def acolyte(under=True, step=45, heads=("Basic", "Trained", "+10%", "+20%")):
    printed, fields = [(20, 820, "Character Name"), (20, 620, "Skills")], [(110, 820, "a", "Brann")]
    for at, label in enumerate(CHARACTERISTICS):
        x, y = (20 + 100 * at, 790) if under else (20, 790 - 15 * at)
        printed.append((x, y, label))
        fields.append((x, y - 14, "b", str(31 + at)) if under else (x + 25, y, "b", str(31 + at)))
        fields += boxes(x, y - 29, at, 4) if under else boxes(x + 95, y, at, 4)
    printed += [(120 + step * at, 620, head) for at, head in enumerate(heads)]
    for row, (skill, ticks) in enumerate(TICKS.items()):
        y = 605 - 14 * row
        printed += [(20, y, skill)] if "(" in skill else []
        fields += [] if "(" in skill else [(20, y, "c", skill)]
        fields += [(120 + step * at, y, "d", tick == "x") for at, tick in enumerate(ticks)]
    return read_file(pdf(printed, fields))


@pytest.mark.parametrize("under", [True, False], ids=["under", "beside"])
def test_a_dark_heresy_form(under):
    read = acolyte(under)
    assert (read.name, *map(read.sheet.__getitem__, CHARACTERISTICS.values())) == ("Brann", 31, 32, 33, 34, 35)
    assert (read.sheet.skills, read.doubts) == ({"dodge": 10, "swim": 20, "logic": 0}, ())


@pytest.mark.parametrize("step", [12, 45])
def test_skills_whose_boxes_have_no_heads_are_listed_and_not_saved(step):
    read = acolyte(step=step, heads=())
    assert not read.sheet.skills
    assert all(skill in str(read.unread) for skill in ("Dodge", "Swim", "Logic"))


def test_boxes_that_stand_far_apart_are_one_rating():
    fields = [(120 + 30 * at, 780, "a", at < 3) for at in range(5)]
    assert ratings(pdf(LABELS[:2], [(90, 800, "a", "Anna"), *fields]), "strength") == ("Anna", 3)


def test_numbers_among_empty_rings_are_not_a_blank_form():
    rings = [(50, 700 - 14 * at, "Hobby OOOOO") for at in range(10)]
    assert ratings(pdf([(50, 780, "Strength 3"), *rings]), "strength")[1] == 3


@pytest.mark.parametrize("name", ["boxes-over-rings", "label-as-value"])
def test_forms_like_those_that_people_post(name):
    expected = json.loads((WILD / f"{name}.expected.json").read_text())
    read = read_file((WILD / f"{name}.pdf").read_bytes())
    assert (read.name, read.sheet.traits, read.unread) == (expected["name"], expected["traits"], ())


REFUSED = {
    "scan": (pdf, Unreadable.NO_TEXT),
    "empty docx": (lambda: saved(word()), Unreadable.NO_TEXT),
    "blank form": (lambda: pdf(LABELS, [(120, y, "a", "") for _, y, _ in LABELS]), Unreadable.EMPTY_FORM),
    "first dots only": (
        lambda: pdf(LABELS, [b for y in (800, 780, 760) for b in boxes(120, y, 1)]),
        Unreadable.EMPTY_FORM,
    ),
    "printed rings only": ((WILD / "blank-form.pdf").read_bytes, Unreadable.EMPTY_FORM),
    "vector art": (lambda: pdf(LABELS, art=MAX_DRAWN // 18), Unreadable.TOO_MUCH_DRAWN),
    "repeated art": (lambda: pdf(LABELS, art=MAX_DRAWN // 180, embedded=10), Unreadable.TOO_MUCH_DRAWN),
    "crowded form": (lambda: pdf([], [(0, y, "a", "b") for y in range(MAX_PIECES + 1)]), Unreadable.CROWDED_FORM),
    "many fields": (lambda: pdf(LABELS, boxes(0, 0, 0, MAX_FIELDS + 1)), Unreadable.TOO_MANY_FIELDS),
    "wordy form": (lambda: pdf([(50, 50, "a" * (MAX_LETTERS + 1))], boxes(120, 780, 3)), Unreadable.CROWDED_FORM),
    "many paragraphs": (lambda: repeated(b"<w:p/>", MAX_PARAGRAPHS + 1), Unreadable.TOO_MANY_PARAGRAPHS),
    "many runs": (lambda: repeated(b"<w:p>%b</w:p>" % (b"<w:r/>" * MAX_RUNS), 2), Unreadable.TOO_MANY_PARAGRAPHS),
    "many tags": (lambda: repeated(b"<x/>", MAX_TAGS), Unreadable.TOO_MANY_TAGS),
    "locked pdf": (lambda: pdf(LABELS, password="night"), Unreadable.LOCKED),
    "locked docx": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), Unreadable.LOCKED),
    "old doc": (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), Unreadable.OTHER_FORMAT),
    "xlsx": (lambda: zipped("xl/workbook.xml", "<a/>"), Unreadable.OTHER_FORMAT),
    "photo": (lambda: b"\xff\xd8\xff\xe0" + bytes(2_000_000), Unreadable.PICTURE),
    "cut pdf": (lambda: pdf(LABELS)[:300], Unreadable.DAMAGED),
    "cut docx": (lambda: saved(word("Strength 3"))[:3000], Unreadable.DAMAGED),
    "book": (lambda: pdf(LABELS, pages=MAX_PAGES + 1), Unreadable.TOO_MANY_PAGES),
    "big pdf": (lambda: pdf(LABELS).ljust(MAX_PACKED + 1), Unreadable.TOO_BIG),
    "swelling pdf": (lambda: pdf(LABELS, padding=MAX_UNPACKED), Unreadable.UNPACKS_TOO_BIG),
    "swelling docx": (lambda: zipped("word/_rels/a", bytes(MAX_UNPACKED + 1)), Unreadable.UNPACKS_TOO_BIG),
}


@pytest.mark.parametrize(("make", "why"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_is_refused_by_its_cause(make, why):
    with pytest.raises(Refusal) as refused:
        read_file(make())
    assert refused.value.why is why


@pytest.mark.long
def test_the_bot_itself_imports_neither_library():
    check = "import sys, tgbot.app; sys.exit(bool({'pypdf', 'docx'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

"""A DOCX or a PDF is read through its text, and what has none is refused by its cause."""

import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from core.refusal import Refusal
from tests.documents import pdf, saved, word
from tests.one_sheet import read_file
from tgbot.parsing.documents.limits import MAX_PACKED, MAX_PAGES, MAX_UNPACKED
from tgbot.parsing.unreadable import Unreadable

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


REFUSED = {
    "scan": (pdf, Unreadable.NO_TEXT),
    "empty docx": (lambda: saved(word()), Unreadable.NO_TEXT),
    "blank form": (lambda: pdf(LABELS, [(120, y, "a", "") for _, y, _ in LABELS]), Unreadable.EMPTY_FORM),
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


def test_the_bot_itself_imports_neither_library():
    check = "import sys, tgbot.app; sys.exit(bool({'pypdf', 'docx'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

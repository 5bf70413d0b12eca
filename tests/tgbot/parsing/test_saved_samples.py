"""Every sample gives the same characters however Windows, an editor, Word or a spreadsheet saves it."""

import csv
import re
from io import StringIO
from pathlib import Path

import pytest

from tests.documents import saved, word
from tests.long_runs import mostly_long
from tgbot.games.importing import read_file, read_text

SAMPLES = sorted(path for path in (Path(__file__).parents[2] / "samples").rglob("*") if path.suffix in (".txt", ".md"))


def cells(text):
    lines = [line for line in text.splitlines() if not re.fullmatch(r"[-|: ]+", line)]
    return [[cell.strip() for cell in line.strip()[1:-1].split("|")] if line[:1] == "|" else [line] for line in lines]


def as_csv(text, delimiter, least_width):
    rows, file = cells(text), StringIO()
    width = max(least_width, *map(len, rows))
    csv.writer(file, delimiter=delimiter).writerows(row + [""] * (width - len(row)) for row in rows)
    return file.getvalue().encode("utf-8-sig")


WAYS = {
    "notepad": lambda text: text.replace("\n", " \r\n").encode("utf-16"),
    "commas": lambda text: as_csv(text, ",", 1),
    "semicolons": lambda text: as_csv(text, ";", 2),
    "tabs": lambda text: as_csv(text, "\t", 2),
    "word": lambda text: saved(word(*([row] if row[1:] else row[0] for row in cells(text)))),
}


def characters(read):
    return [(each.name, each.sheet, each.doubts) for each in read]


@pytest.mark.parametrize("path", mostly_long(SAMPLES, but_every=7), ids=lambda path: path.stem)
def test_saving_changes_nothing(path):
    text = path.read_text(encoding="utf-8")
    expected = characters(read_text(text))
    for way, save in WAYS.items():
        assert characters(read_file(save(text))) == expected, way


def test_lines_that_each_hold_a_comma_are_not_a_table():
    text = "Strength 2, Dexterity 3\nWeapons: knife, pistol\nNotes: tall, thin"
    assert read_file(text.encode()) == read_text(text)

"""Characters written one to a line: `Thug – Strength 3, Stamina 3`."""

import re
from dataclasses import replace

from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import entries
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.reader import SheetReader

_ROW = re.compile(r"(?P<name>[^:|]{1,60}?)(?::|\s[-–—])\s(?P<ratings>.+)")
_FEWEST_SHARED = 2


def headed(lines: list[SheetLine], reader: SheetReader) -> list[SheetLine]:
    """The lines with each such name as a heading, or none. Under one name, such rows are that person's forms."""
    rows, rated = {}, []
    for line in () if reader.found.name else lines:
        row = _ROW.fullmatch(line.text)
        if row and labels.could_be_name(row["name"]) and not reader.fields.within(row["name"]):
            keys = {reader.fields.get(entry.label) for entry in entries(row["ratings"]) if entry.rated}
            if core := keys & set(reader.core):
                rows[line.number] = row
                rated.append(core)
    if len(rows) < 2 or len(set.intersection(*rated)) < _FEWEST_SHARED:
        return []
    if any(mark.line not in rows for mark in reader.marks):
        return []
    parted: list[SheetLine] = []
    for line in lines:
        row = rows.get(line.number)
        parted += [SheetLine(row["name"], title=1, after_gap=True), SheetLine(row["ratings"])] if row else [line]
    return [replace(line, number=number) for number, line in enumerate(parted)]

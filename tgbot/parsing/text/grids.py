"""A row of names over a row of values, rewritten as a line for each pair."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tgbot.parsing.text import columns, labels
from tgbot.parsing.text.entries import is_value
from tgbot.parsing.text.lines import CELL, SheetLine
from tgbot.parsing.text.lists import is_name

# A line as the names of fields, or nothing if it holds anything else.
Names = Callable[[str], list[str]]

BONUSES = re.compile(r"(?:\(\d{1,2}\)[\s|]*)+")
HIGHEST_BONUS = 20
_ROWS_AHEAD = 12
_BRACKETED = re.compile(r"\((\d{1,2})\)")
_VALUE = re.compile(r"([^\s|,;(]+)(?: ?(\(\d{1,2}\)))?|\(")
_BLANK = ("", "-", "--", "–", "—")
_NAMED_ROW = re.compile(r"(?P<name>[^\d|:]*)[|:\s]*(?P<row>\d.*)")


def words(text: str) -> list[str]:
    return re.findall(r"[^\s|,;]+", text)


def _values(text: str) -> list[str]:
    """A small number in brackets is a bonus, and a large one belongs to the value before it."""
    found = _VALUE.findall(_BRACKETED.sub(lambda each: each[0] if int(each[1]) > HIGHEST_BONUS else " ", text))
    valid = all(value and (value in _BLANK or is_value(value)) for value, _ in found)
    return [f"{value} {bracketed}".strip() for value, bracketed in found] if valid else []


def _is_small(values: list[str]) -> bool:
    return all(value in _BLANK or (value.isdecimal() and int(value) <= HIGHEST_BONUS) for value in values)


def _pairs(names: Sequence[str], values: list[str], source: SheetLine) -> list[SheetLine]:
    texts = [f"{name}: {'?' if value in _BLANK else value}" for name, value in zip(names, values, strict=True)]
    return [SheetLine(text, number=source.number) for text in texts]


def _table_row(head: SheetLine, row: SheetLine, names: Names) -> list[SheetLine]:
    """Cells say which value is whose, so some may be empty or hold other things."""
    # A row may stop short of its remarks.
    rest = head.cells[len(row.cells) :]
    if rest and all(labels.get(cell) == "notes" for cell in rest):
        head = replace(head, text=CELL.join(head.cells[: len(row.cells)]))
    if len(head.cells) != len(row.cells) or any(map(str.isdecimal, head.text)):
        return []
    under = [value for name, value in zip(head.cells, row.cells, strict=True) if len(names(name)) == 1]
    rated = [value for value in under if _values(value)]
    if len(rated) < 2 or len(rated) * 2 < len(under) or any(len(names(name)) > 1 for name in head.cells):
        return []
    return [line for line in _pairs(head.cells, row.cells, row) if line.text != ": ?"]


def _is_ragged(head: SheetLine, row: SheetLine, names: Names) -> bool:
    """A character's row that does not fit the heads, so that nothing says which value is whose."""
    heads_traits = sum(bool(names(cell)) for cell in head.cells) > 1 and not any(map(_values, head.cells))
    return heads_traits and any(map(_values, row.cells[1:])) and not any(map(names, row.cells))


def _characters(lines: list[SheetLine], at: int, names: Names) -> tuple[list[SheetLine], int]:
    """A table with a column of names, where each row is a character."""
    head, end = lines[at], at + 1
    found: list[SheetLine] = []
    while end < len(lines):
        line = lines[end]
        row = _table_row(head, line, names)
        if not row and not _is_ragged(head, line, names):
            break
        # A spreadsheet's sum of the characters is not one more.
        is_sum = found and columns.is_total(line.cells[0])
        found += row if row and not is_sum else [replace(line, text="", remark=line.text)]
        end += 1
    return found, end


def _table(lines: list[SheetLine], at: int, names: Names) -> tuple[list[SheetLine], int]:
    """Without a column of names, one row has the ratings and any other the bonuses."""
    head, end = lines[at], at + 1
    if head.cells[2:] and "name" in map(labels.get, head.cells):
        return _characters(lines, at, names)
    rows = []
    while end < len(lines) and (row := _table_row(head, lines[end], names)):
        rows.append(row)
        end += 1
    if not rows:
        return [], end
    below = lines[at + 1 : end]
    totals = [n for n, line in enumerate(below) if columns.is_total(line.cells[0])]
    large = [n for n, line in enumerate(below) if not _is_small([cell for cell in line.cells if _values(cell)])]
    chosen = (totals or large or [0])[0]
    return [*rows[chosen], *below[:chosen], *below[chosen + 1 :]], end


def _name_in_head(lines: list[SheetLine], names: Names) -> list[SheetLine]:
    """With a row for each trait, the first may give the name and head the remarks: `Name | Anna Vale | Comment`."""
    head, rows = lines[0].cells, lines[1:]
    if len(head) < 3 or labels.get(head[0]) != "name" or not labels.could_be_name(head[1]) or names(head[1]):
        return []
    if labels.headings(lines[0])[2:] != ["column"] * len(head[2:]) or not any(names(row.cells[0]) for row in rows):
        return []
    if " " in head[1] or not _values("".join(rows[0].cells[1:2])):
        return [replace(lines[0], text=f"{head[0]}: {head[1]}")]
    # One word over a rating may as well be the column's head, such as `Lvl`, so it is listed as not read.
    return [replace(lines[0], text="", remark=lines[0].text)]


def _run(lines: list[SheetLine], at: int, names: Names, stray: bool) -> tuple[list[SheetLine], int]:
    """Names and then values, each on any number of lines, as text copied from a PDF has them."""
    start = at
    heads: list[str] = []
    while at < len(lines) and (more := names(lines[at].text)):
        heads += more
        at += 1
    end_of_heads = at
    while heads and at < len(lines) and (BONUSES.fullmatch(lines[at].text) or _values(lines[at].text)):
        at += 1
    below = lines[end_of_heads:at]
    rows = [line for line in below if not BONUSES.fullmatch(line.text)]
    if not rows:
        at = max(end_of_heads, start + 1)
        return lines[start:at], at
    for kept in (rows, [line for line in rows if not _is_small(_values(line.text))]):
        values = [value for line in kept for value in _values(line.text)]
        if len(values) == len(heads) and not stray:
            return [*_pairs(heads, values, lines[start]), *(line for line in below if line not in kept)], at
    return [*_pairs(heads, [""] * len(heads), lines[start]), *below], at


def _headless(line: SheetLine, profile: Sequence[str]) -> list[SheetLine]:
    """Stat blocks leave the names out, because their order never changes."""
    found = _NAMED_ROW.fullmatch(line.text)
    values = _values(found["row"]) if found else []
    too_large = any(len(each.split()[0]) > 2 for each in values)
    if not found or len(values) != len(profile) or _is_small(values) or too_large:
        return []
    name = found["name"].strip(" -–—")
    if not name or labels.get(name) == "attributes":
        return _pairs(profile, values, line)
    return _pairs(("name", *profile), [name, *values], line) if is_name(name) and not labels.get(name) else []


def paired(lines: list[SheetLine], names: Names, profile: Sequence[str]) -> Iterator[SheetLine]:
    """`profile` is the fields of a row that has no names above it."""
    at = 0
    # After a value with no name above it, each value may belong to the name below.
    stray = False
    while at < len(lines):
        run, end = _table(lines, at, names)
        if not run and (run := _headless(lines[at], profile) or _name_in_head(lines[at : at + _ROWS_AHEAD], names)):
            end = at + 1
        run, at = (run, end) if run else _run(lines, at, names, stray)
        stray = bool(_values(run[-1].text)) and len(names(lines[at].text) if at < len(lines) else []) == 1
        yield from run

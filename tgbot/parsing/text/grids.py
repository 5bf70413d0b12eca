"""A row of names over a row of values, rewritten as a line for each pair."""

import re
from collections.abc import Callable, Iterator

from tgbot.parsing.text.entries import is_value
from tgbot.parsing.text.lines import Line

# A line as the names of fields, or nothing if it holds anything else.
Names = Callable[[str], list[str]]

BONUSES = re.compile(r"(?:\(\d{1,2}\)[\s|]*)+")
_BONUS = re.compile(r"\(\d{1,2}\)")
_BLANK = ("", "-", "--", "–", "—")


def words(text: str) -> list[str]:
    return re.findall(r"[^\s|,;]+", text)


def _values(line: Line) -> list[str]:
    found = words(_BONUS.sub(" ", line.text))
    return found if all(each in _BLANK or is_value(each) for each in found) else []


def _pairs(names: list[str], values: list[str]) -> list[Line]:
    texts = [f"{name}: {'?' if value in _BLANK else value}" for name, value in zip(names, values, strict=True)]
    return [Line(text, opens_grid=not at and len(texts) > 2) for at, text in enumerate(texts)]


def _table(head: Line, row: Line, names: Names) -> list[Line]:
    """Cells say which value is whose, so some may be empty or hold other things."""
    if len(head.cells) != len(row.cells) or any(map(str.isdecimal, head.text)):
        return []
    under = [value for name, value in zip(head.cells, row.cells, strict=True) if len(names(name)) == 1]
    rated = [value for value in under if _values(Line(value))]
    if len(rated) < 2 or len(rated) * 2 < len(under) or any(len(names(name)) > 1 for name in head.cells):
        return []
    return [line for line in _pairs(head.cells, row.cells) if line.text != ": ?"]


def _run(lines: list[Line], at: int, names: Names, stray: bool) -> tuple[list[Line], int]:
    """Names and then values, each on any number of lines, as text copied from a PDF has them."""
    start = at
    heads: list[str] = []
    while at < len(lines) and (more := names(lines[at].text)):
        heads += more
        at += 1
    end_of_heads = at
    values: list[str] = []
    bonuses = []
    while heads and at < len(lines):
        if BONUSES.fullmatch(lines[at].text):
            bonuses.append(lines[at])
        elif more := _values(lines[at]):
            values += more
        else:
            break
        at += 1
    if not values:
        at = max(end_of_heads, start + 1)
        return lines[start:at], at
    if len(values) != len(heads) or stray:
        return [*_pairs(heads, [""] * len(heads)), *lines[end_of_heads:at]], at
    return [*_pairs(heads, values), *bonuses], at


def paired(lines: list[Line], names: Names) -> Iterator[Line]:
    at = 0
    # After a value with no name above it, each value may belong to the name below.
    stray = False
    while at < len(lines):
        run = _table(lines[at], lines[at + 1], names) if at + 1 < len(lines) else []
        run, at = (run, at + 2) if run else _run(lines, at, names, stray)
        stray = bool(_values(run[-1])) and len(names(lines[at].text) if at < len(lines) else []) == 1
        yield from run

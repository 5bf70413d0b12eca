"""A sheet that a spreadsheet saved or copied: rows of equal length, with commas, semicolons or tabs between cells."""

import csv
import re
from collections.abc import Iterable

_SAMPLE = 50
_FEWEST_ROWS = 2
# A longer line is not read anyway.
_LONGEST_ROW = 2000
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter))


def _delimits(delimiter: str, rows: list[str]) -> bool:
    """People put a space after a comma, and a spreadsheet does not."""
    bare = [_QUOTED.sub("", row) for row in rows]
    counts = {row.count(delimiter) for row in bare}
    return len(counts) == 1 and 0 not in counts and not any(f"{delimiter} " in row or "|" in row for row in bare)


def _row(line: str, delimiter: str) -> str:
    cells = _cells(line, delimiter) if len(line) <= _LONGEST_ROW else [line]
    # A heading or a line of prose is one cell, padded to the table's width.
    return f"|{'|'.join(cells)}|" if any(cells[1:]) else "".join(cells)


def as_table(lines: list[str]) -> Iterable[str]:
    """The lines with bars between their cells, if they are a spreadsheet's rows."""
    rows = [line[:_LONGEST_ROW] for line in lines[:_SAMPLE] if line.strip()]
    delimiter = next((each for each in "\t;," if len(rows) >= _FEWEST_ROWS and _delimits(each, rows)), None)
    if delimiter:
        return (_row(line, delimiter) for line in lines)
    # With one column, the only trace is the quotes around a cell that holds a comma or a quote.
    return (line[1:-1].replace('""', '"') if _is_quoted(line) else line for line in lines)


def _is_quoted(line: str) -> bool:
    return (
        len(line) <= _LONGEST_ROW and _QUOTED.fullmatch(line) is not None and re.search('[,;"]', line[1:-1]) is not None
    )

"""A spreadsheet's CSV as the text that the same cells would be pasted as."""

import csv
from io import StringIO


def _rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        return [row for row in csv.reader(StringIO(text, newline=""), delimiter=delimiter, strict=True) if row]
    except csv.Error:
        return []


def _is_a_table(rows: list[list[str]]) -> bool:
    """Unlike a person, a spreadsheet fills every row to one width, and puts no space after a comma."""
    parted = [cell for row in rows for cell in row[1:]]
    spaced = sum(cell.startswith(" ") for cell in parted)
    return len(rows) > 1 and len(set(map(len, rows))) == 1 and spaced <= len(parted) / 4


def _line(row: list[str]) -> str:
    if not any(row[1:]):
        return row[0]
    return "\t".join(" ".join(cell.split()) for cell in row)


def as_pasted(text: str) -> str:
    """CSV as pasted cells. Any other text is returned as it is."""
    for delimiter in ";,":
        rows = _rows(text, delimiter)
        # A single column shows only by the quotes around its commas.
        if _is_a_table(rows) and (rows[0][1:] or (delimiter == "," and "," in text)):
            return "\n".join(map(_line, rows))
    return text

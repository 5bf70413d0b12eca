"""What a spreadsheet or another program saved or copied: rows with tabs, semicolons or commas between cells."""

import csv
import re
from collections import Counter

# A longer line is not read anyway.
_LONGEST_ROW = 2000
_FEWEST_RATINGS = 3
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([,;|:\t])"?[,;\t]*[\r\n]', re.IGNORECASE)
_RATING = re.compile(r"\d+(?:[.,]0+)?|[●•○*]+|[xXхХ]+[oOоО]+")

Rows = list[list[str]]


def _split(lines: list[str], delimiter: str) -> list[tuple[str, list[str]]]:
    """Each row's text and its cells. After a stray quote, no cell is trusted to go on over a line's end."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        ends = [(reader.line_num, cells) for cells in reader]
    except csv.Error:
        alone = (csv.reader([line], delimiter=delimiter, skipinitialspace=True) for line in lines)
        return [
            (line, next(row) if len(line) <= _LONGEST_ROW else [line]) for line, row in zip(lines, alone, strict=True)
        ]
    starts = [0, *(end for end, _ in ends)]
    return [("\n".join(lines[start:end]), cells) for start, (end, cells) in zip(starts, ends, strict=False)]


def _table(lines: list[str], delimiter: str) -> Rows | None:
    """A spreadsheet fills every row to one width, and puts no space after a comma. Short of that, a table shows by
    ratings that have a cell to themselves: a person writes `Strength 3, Wits 2`, and never `Strength, 3`."""
    rows = _split(lines, delimiter)
    widths = Counter(len(cells) for _, cells in rows if cells[1:])
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    if widths.total() < 2:
        return None
    top = next(at for at, (_, cells) in enumerate(rows) if len(cells) == width)
    body = [cells for text, cells in rows[top:] if text.strip()]
    parted = [cells for cells in body if cells[1:]]
    spaced = _QUOTED.sub("", "\n".join(lines)).count(f"{delimiter} ")
    even = widths[width] == sum(bool(text.strip()) or bool(cells[1:]) for text, cells in rows)
    ratings = sum(bool(_RATING.fullmatch(cell.strip())) for cells in parted for cell in cells)
    # Tabs also line up typed columns, where their number means nothing.
    regular = len(parted) * 2 > len(body) and (delimiter != "\t" or len(set(map(len, parted))) == 1)
    saved = even and spaced * 4 <= widths[width] * (width - 1)
    exported = regular and ratings >= max(_FEWEST_RATINGS, len(parted) / 3)
    # A word processor puts a tab after each bullet.
    bulleted = all(len(cells[0]) == 1 for cells in parted)
    if bulleted or not (saved or (exported and "|" not in rows[top][0])):
        return None
    return [cells if at >= top or f"{delimiter} " not in text else [text] for at, (text, cells) in enumerate(rows)]


def _unquoted(line: str) -> str:
    """With one column, the only trace is the quotes around a cell that holds a comma or a quote."""
    quoted = len(line) <= _LONGEST_ROW and _QUOTED.fullmatch(line) and re.search('[,;"]', line[1:-1])
    return line[1:-1].replace('""', '"') if quoted else line


def rows(text: str) -> Rows:
    """The cells of each line. A line that is no row of a table, such as a heading or prose, is one cell."""
    if told := _SEPARATOR_LINE.match(text):
        table: Rows | None = [cells for _, cells in _split(text[told.end() :].splitlines(), told[1])]
    else:
        table = next(filter(None, (_table(text.splitlines(), each) for each in "\t;," if each in text)), None)
    if not table:
        return [[_unquoted(line)] for line in text.splitlines()]
    return [[" ".join(cell.split()) for cell in row] if any(row[1:]) else row[:1] or [""] for row in table]

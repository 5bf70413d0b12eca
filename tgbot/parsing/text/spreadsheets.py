"""What a spreadsheet or another program saved or copied: rows with tabs, semicolons or commas between cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile

# More than is read anyway.
_LONGEST_ROW, _MOST_ROWS = 2000, 10_000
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


def _is_row(text: str, cells: list[str], delimiter: str, width: int) -> bool:
    """Whether it belongs to a table that has typed lines around it, such as `Skills: Dodge, Literacy`."""
    if not cells[1:] or re.search(r":\s|\|", cells[0]):
        return False
    return len(cells) == width or f"{delimiter} " not in _QUOTED.sub("", text)


def _table(lines: list[str], delimiter: str) -> Rows | None:
    rows = _split(lines, delimiter)
    parted = [cells for _, cells in rows if cells[1:]]
    # A word processor puts a tab after each bullet.
    if len(parted) < 2 or all(len(cells[0]) == 1 for cells in parted):
        return None
    widths = Counter(map(len, parted))
    width = max(widths, key=lambda each: (widths[each], each))
    # A spreadsheet fills every row to one width, and puts no space after a comma.
    even = all(len(cells) == width or not text.strip() for text, cells in rows)
    spaced = _QUOTED.sub("", "\n".join(lines)).count(f"{delimiter} ")
    if even and spaced * 4 <= len(parted) * (width - 1):
        return [cells for _, cells in rows]
    # Tabs also line up typed columns, where their number means nothing.
    if delimiter == "\t" and len(widths) > 1:
        return None
    # Any other table shows by ratings in cells of their own: a person writes `Strength 3, Wits 2`, not `Strength, 3`.
    table = [cells if _is_row(text, cells, delimiter, width) else [text] for text, cells in rows]
    body = [row for row in dropwhile(lambda row: len(row) != width, table) if any(row)]
    ratings = sum(bool(_RATING.fullmatch(cell.strip())) for row in body for cell in row[1:])
    mostly_rows = sum(bool(row[1:]) for row in body) * 2 > len(body) > 1
    return table if mostly_rows and ratings >= max(_FEWEST_RATINGS, len(body) / 3) else None


def _unquoted(line: str) -> str:
    """With one column, the only trace is the quotes around a cell that holds a comma or a quote."""
    quoted = len(line) <= _LONGEST_ROW and _QUOTED.fullmatch(line) and re.search('[,;"]', line[1:-1])
    return line[1:-1].replace('""', '"') if quoted else line


def rows(text: str) -> Iterator[list[str]]:
    """The cells of each line. A line that is no row of a table, such as a heading or prose, is one cell."""
    told = _SEPARATOR_LINE.match(text)
    lines = text[told.end() if told else 0 :].splitlines()
    top, rest = lines[:_MOST_ROWS], [line for line in lines[_MOST_ROWS:] if line]
    if told:
        table: Rows | None = [cells for _, cells in _split(top, told[1])]
    else:
        table = next(filter(None, (_table(top, each) for each in "\t;," if each in text)), None)
    for row in table or ():
        yield [" ".join(cell.split()) for cell in row] if any(row[1:]) else row[:1] or [""]
    yield from ([_unquoted(line)] for line in (rest if table else top + rest))

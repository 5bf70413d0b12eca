"""Where one character ends and the next begins."""

from bisect import bisect_left, bisect_right
from itertools import pairwise, takewhile

from tgbot.parsing.text import labels
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.reader import Landmark, SheetReader

# How many core ratings must be given again to show another character, under a name and under none.
_REPEATED_UNDER_A_NAME, _REPEATED = 2, 3
# About as many as one character has.
_LOOK_AHEAD = 9


def _is_opening(line: SheetLine) -> bool:
    name, rest = labels.title_parts(line.text)
    listed = line.bullet or (not line.title and rest and ":" in line.text)
    return not listed and not labels.headings(line) and labels.could_be_name(name) and not labels.is_ledger(name)


def _likeliest(openings: list[SheetLine]) -> SheetLine | None:
    """The highest heading, then a line after a blank one, then the last."""
    return min(reversed(openings), key=lambda line: (not line.title, line.title, not line.after_gap), default=None)


def _name_depth(openings: list[SheetLine]) -> int:
    """Only a heading that has no equal above the ratings is surely the name."""
    depths = [line.title for line in openings if line.title]
    return depths[-1] if depths and depths.count(depths[-1]) == 1 else 0


def _repeats(ahead: list[Landmark], seen: set[str], opening: SheetLine | None) -> bool:
    if opening is None:
        return len(seen & {mark.key for mark in ahead[:_REPEATED]}) == _REPEATED
    repeated = len(seen & {mark.key for mark in ahead})
    return repeated >= _REPEATED_UNDER_A_NAME or bool(repeated and (opening.title or opening.after_gap))


def _starts(lines: list[SheetLine], reader: SheetReader) -> list[int]:
    section_depths = {line.title for line in lines if labels.headings(line)}
    openings = [line for line in lines if line.number not in reader.rated_lines and _is_opening(line)]
    openings = [line for line in openings if not reader.gear.get(labels.title_parts(line.text)[0])]
    numbers = [*(line.number for line in openings), len(lines)]
    marks = sorted(reader.marks, key=lambda mark: mark.line)
    starts: list[int] = []
    seen: set[str] = set()
    name, depth, last = "", 0, -1
    for at, mark in enumerate(marks):
        between = openings[bisect_right(numbers, last) : bisect_left(numbers, mark.line)]
        opening = _likeliest(between)
        if mark.name:
            headed = opening is not None and opening.text == mark.name
            another = name != mark.name if name else headed and bool(seen)
            opening = opening if opening and (opening.title or headed) else None
        else:
            end = numbers[bisect_right(numbers, mark.line)]
            ahead = [each for each in marks[at : at + _LOOK_AHEAD] if each.line < end]
            # A top heading like the one that gave the name is another name, unless sections are headed so too.
            peer = opening is not None and opening.title == depth == 1 and depth not in section_depths and not name
            another = peer or _repeats(list(takewhile(lambda each: not each.name, ahead)), seen, opening)
        if another and (start := opening.number if opening else mark.line) > max(starts[-1:], default=0):
            starts.append(start)
            seen, name = set(), ""
        if not seen and not name:
            depth = _name_depth(between)
        name, last = mark.name or name, mark.line
        seen |= set() if mark.name else {mark.key}
    return starts


def _with_heads(lines: list[SheetLine], start: int, end: int) -> list[SheetLine]:
    """A character that is a row of a table needs the table's heads."""
    width = len(lines[start].cells)
    table = list(takewhile(lambda line: len(line.cells) == width > 2, reversed(lines[: start + 1])))
    heads = [line for line in table if "name" in map(labels.get, line.cells)][:1]
    return [line for line in heads if line.number != start] + lines[start:end]


def apart(lines: list[SheetLine], reader: SheetReader) -> tuple[list[SheetLine], list[list[SheetLine]]]:
    """What stands above the first character, and the lines of each. `reader` has read them all as one."""
    starts = _starts(lines, reader)
    if not starts:
        return [], [lines]
    # The first is headed as the second is, so a higher heading is the whole file's.
    top, depth = lines[: min(mark.line for mark in reader.marks)], lines[starts[0]].title
    first = max((line.number for line in top if depth and line.title == depth and _is_opening(line)), default=0)
    return lines[:first], [_with_heads(lines, start, end) for start, end in pairwise((first, *starts, len(lines)))]

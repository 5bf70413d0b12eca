"""Where one character ends and the next begins."""

from itertools import pairwise, takewhile

from tgbot.parsing.text import labels
from tgbot.parsing.text.lines import Line
from tgbot.parsing.text.reader import Reader

# How many core ratings in a row must be given again to show another character, under a name and under none.
_REPEATED_UNDER_A_NAME, _REPEATED = 2, 3


def _is_opening(line: Line) -> bool:
    name, rest = labels.title_parts(line.text)
    listed = line.bullet or (not line.title and rest and ":" in line.text)
    return not listed and not labels.headings(line) and labels.could_be_name(name)


def _opening(between: list[Line], reader: Reader) -> Line | None:
    """The likeliest name: the highest heading, then one after a blank line, then the last."""
    found = [line for line in between if _is_opening(line) and line.number not in reader.rated_lines]
    found = [line for line in found if not reader.gear.get(labels.title_parts(line.text)[0])]
    return min(reversed(found), key=lambda line: (not line.title, line.title, not line.after_gap), default=None)


def _starts(lines: list[Line], reader: Reader) -> list[int]:
    section_depths = {line.title for line in lines if labels.headings(line)}
    marks = sorted(reader.marks, key=lambda mark: mark[0])
    starts: list[int] = []
    seen: set[str] = set()
    name, depth, last = "", 0, -1
    for at, (number, key, value) in enumerate(marks):
        opening = _opening(lines[last + 1 : number], reader)
        start = None
        if key == "name":
            if name not in ("", value) or (not name and opening and seen and opening.text == value):
                start = opening.number if opening and (opening.title or opening.text == value) else number
        else:
            enough = _REPEATED_UNDER_A_NAME if opening else _REPEATED
            ahead = {key for _, key, _ in marks[at : at + enough]}
            sibling = opening and opening.title == depth and depth not in (0, *section_depths)
            beside_the_name = sibling and seen and (key in seen or depth == 1) and not name
            if beside_the_name or (len(ahead) == enough and ahead <= seen):
                start = opening.number if opening else number
        if start is not None and start > max(starts, default=0):
            starts.append(start)
            seen, name = set(), ""
        if key == "name":
            name = value
        else:
            if not seen:
                depth = _name_depth(lines[starts[-1] if starts else 0 : number])
            seen.add(key)
        last = number
    return starts


def _name_depth(top: list[Line]) -> int:
    """Only a heading that stands alone above the ratings is surely the name."""
    titles = [line for line in top if line.title and _is_opening(line)]
    return titles[-1].title if titles and sum(line.title == titles[-1].title for line in titles) == 1 else 0


def _with_heads(lines: list[Line], start: int, end: int) -> list[Line]:
    """A character that is a row of a table needs the table's heads."""
    width = len(lines[start].cells)
    table = list(takewhile(lambda line: len(line.cells) == width > 2, reversed(lines[: start + 1])))
    heads = [line for line in table if "name" in map(labels.get, line.cells)][:1]
    return [line for line in heads if line.number != start] + lines[start:end]


def apart(lines: list[Line], reader: Reader) -> tuple[list[Line], list[list[Line]]]:
    """What stands above the first character, and the lines of each. `reader` has read them all as one."""
    starts = _starts(lines, reader)
    if not starts:
        return [], [lines]
    # The first is headed as the second is, so a higher heading is the whole file's.
    top, depth = lines[: min(number for number, _, _ in reader.marks)], lines[starts[0]].title
    first = max((line.number for line in top if depth and line.title == depth and _is_opening(line)), default=0)
    return lines[:first], [_with_heads(lines, start, end) for start, end in pairwise((first, *starts, len(lines)))]

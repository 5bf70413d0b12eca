"""Where one character ends and the next begins."""

from bisect import bisect_left, bisect_right
from collections import Counter
from functools import partial
from itertools import islice, pairwise, takewhile

from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import entries
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.reader import Landmark, SheetReader

# How many core ratings must be given again to show another character, under a name and under none.
_REPEATED_UNDER_A_NAME, _REPEATED = 2, 3
# About as many as one character has.
_LOOK_AHEAD = 9
_DICE = Lexicon(["pool"], HEADINGS)
_TOPICS = Lexicon(["topic", "qualifier", "and"], HEADINGS)


def _is_opening(line: SheetLine, reader: SheetReader) -> bool:
    name, rest = labels.title_parts(line.text, reader.callings)
    listed = line.bullet or (not line.title and rest and ":" in line.text)
    named = labels.could_be_name(name, heading=bool(line.title)) and not reader.gear.get(name)
    return not listed and not labels.headings(line) and named and not labels.is_ledger(name)


def _openings(lines: list[SheetLine], reader: SheetReader) -> list[SheetLine]:
    openings = [line for line in lines if line.number not in reader.rated_lines and _is_opening(line, reader)]
    # A heading that comes again right under another is a part of each sheet.
    parts = Counter(line.text for above, line in pairwise(lines) if 0 < above.title < line.title)
    return [line for line in openings if parts[line.text] < 2]


def _likeliest(openings: list[SheetLine], depth: int) -> SheetLine | None:
    """The highest heading, then a line after a blank one, then the last. One above the names' depth heads a group."""
    openings = [line for line in openings if line.title == depth > 0] or openings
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


def _is_pool(text: str, reader: SheetReader) -> bool:
    return bool(_DICE.within(text) or ("+" in text and reader.fields.within(text)))


def _is_topic(line: SheetLine, reader: SheetReader) -> bool:
    """`Lineage`, `Key Abilities`: it heads a part of a sheet, however like a name it is written."""
    words = line.text.split()
    others = [phrase for key, phrase in _TOPICS.phrases(words) if not key]
    known = all(labels.get(each) or reader.fields.get(each) for each in others)
    return known or labels.get(words[-1]) in labels.SECTIONS


def _heads(openings: list[SheetLine], reader: SheetReader) -> list[SheetLine]:
    """The headings that may be names or, with none, the lines that stand as a heading would."""
    names = [line for line in openings if not _is_topic(line, reader)]
    told = reader.identity_lines | reader.rated_lines
    plain = [line for line in names if not line.number or (line.after_gap and line.number + 1 in told)]
    return [line for line in names if line.title] or plain


def _introduced(lines: list[SheetLine], openings: list[SheetLine], reader: SheetReader) -> list[int]:
    """Starts that no repeated rating shows: under its name each has a clan or a kind, a few ratings, or only pools."""
    heads = _heads(openings, reader)
    section_depths = {line.title for line in lines if labels.headings(line)}
    core_lines = {mark.line for mark in reader.marks if mark.key}
    starts = []
    depth = None
    # Whether the last one's own part has ended, and what it held: a clan or a kind, pools, any ratings.
    left = met = pools = listed = False
    # Whether it has core ratings, there or further down.
    rated = False
    for head, end in zip(heads, [*(line.number for line in heads[1:]), len(lines)], strict=False):
        below = range(head.number + 1, end)
        introduced = not reader.identity_lines.isdisjoint(below)
        lists = not reader.rated_lines.isdisjoint(below)
        rates = not core_lines.isdisjoint(below)
        rolls = any(_is_pool(lines[at].text, reader) for at in below)
        # Where sections are headed as names are, it is likelier to be one more section.
        sectioned = head.title in section_depths
        left |= depth is not None and head.title <= depth
        own_clan = head.title and sectioned and not met and not rolls
        by_clan = introduced and (met or rated or pools) and not own_clan
        by_ratings = (rates and pools and not rated) or (lists and listed and not sectioned)
        if left and (by_clan or by_ratings):
            starts.append(head.number)
        named = labels.title_parts(head.text, reader.callings)[0] == reader.found.name
        if (depth is None and (introduced or named)) or head.number in starts[-1:]:
            depth = head.title
            left = met = pools = listed = rated = False
        rated |= rates
        if not left:
            met |= introduced
            pools |= rolls
            listed |= lists
    return starts


def _starts(lines: list[SheetLine], openings: list[SheetLine], reader: SheetReader) -> list[int]:
    section_depths = {line.title for line in lines if labels.headings(line)}
    numbers = [*(line.number for line in openings), len(lines)]
    marks = sorted(reader.marks, key=lambda mark: mark.line)
    starts: list[int] = []
    seen: set[str] = set()
    name, depth, last = "", 0, -1
    for at, mark in enumerate(marks):
        between = openings[bisect_right(numbers, last) : bisect_left(numbers, mark.line)]
        opening = _likeliest(between, depth)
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


def _table_heads(lines: list[SheetLine]) -> dict[int, list[SheetLine]]:
    """By the number of each row: a character that is a row of a table needs the table's heads."""
    heads = {}
    above: list[SheetLine] = []
    for line in lines:
        if line.cells[2:] and "name" in map(labels.get, line.cells):
            above = [line]
        elif above and line.cells[1:]:
            heads[line.number] = above
        else:
            above = []
    return heads


def _is_under(head: SheetLine, line: SheetLine) -> bool:
    if head.title:
        return not 0 < line.title <= head.title
    return not (line.title or line.after_gap)


def _is_rated(block: list[SheetLine], reader: SheetReader) -> bool:
    """A plain `Ally: Tom` may be a Background among others, unless Attributes or Abilities come next."""
    head, *below = block
    rated = [line for line in below if line.number in reader.rated_lines]
    if head.title or not rated:
        return bool(rated)
    personal = (*reader.core, *reader.rules.form.specialty_from)
    return any(reader.key_of(entry) in personal for entry in entries(rated[0].text))


def _companions_apart(lines: list[SheetLine], reader: SheetReader) -> list[list[SheetLine]]:
    """A character's own lines, and then those of each retainer or ally whose ratings stand among them."""
    first_rating = min(reader.rated_lines.intersection(line.number for line in lines), default=len(lines))
    own: list[SheetLine] = []
    companions = []
    at = 0
    while at < len(lines):
        head = lines[at]
        block = [head]
        name = labels.companion(head.text) if head.title or head.after_gap else ""
        if name and head.number > first_rating:
            block += takewhile(partial(_is_under, head), islice(lines, at + 1, None))
        if _is_rated(block, reader):
            companions.append([SheetLine(f"Name: {name}", number=head.number), *block[1:]])
        else:
            own += block
        at += len(block)
    return [own, *companions]


def apart(lines: list[SheetLine], reader: SheetReader) -> tuple[list[SheetLine], list[list[SheetLine]]]:
    """What stands above the first character, and the lines of each. `reader` has read them all as one."""
    openings = _openings(lines, reader)
    starts = sorted({*_starts(lines, openings, reader), *_introduced(lines, openings, reader)})
    if not starts:
        return [], _companions_apart(lines, reader)
    # The first is headed as the second is, so a higher heading is the whole file's.
    top = lines[: min(starts[0], *reader.identity_lines, *(mark.line for mark in reader.marks))]
    depth = lines[starts[0]].title
    first = max((line.number for line in top if depth and line.title == depth and _is_opening(line, reader)), default=0)
    heads = _table_heads(lines)
    parts = (heads.get(start, []) + lines[start:end] for start, end in pairwise((first, *starts, len(lines))))
    return lines[:first], [each for part in parts for each in _companions_apart(part, reader)]

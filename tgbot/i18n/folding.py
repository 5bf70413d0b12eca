"""Fitting a message on a phone of 360 × 640 pixels, by folding what is over into a quote."""

from collections.abc import Sequence, Sized
from textwrap import wrap

from tgbot.i18n.markup import Line, is_quote, plain, quoted

# The screen, in lines of text. Letters are counted as in Russian, whose letters are the wider.
_SCREEN, _ROW_OF_BUTTONS, _CLOSED_QUOTE = 29, 2.25, 3
_LETTERS_IN_A_LINE = 32


def _wrapped(text: str) -> int:
    return len(wrap(text, _LETTERS_IN_A_LINE)) if len(text) > _LETTERS_IN_A_LINE else 1


def _height(line: Line) -> int:
    lines = sum(_wrapped(plain(each)) for each in line.split("\n"))
    return min(lines, _CLOSED_QUOTE) if is_quote(line) else lines


def spare(lines: Sequence[Line], rows: Sequence[Sized] = ()) -> float:
    """How many more lines the screen has room for. It is negative if these do not fit."""
    return _SCREEN - _ROW_OF_BUTTONS * sum(map(bool, rows)) - sum(map(_height, lines))


def _in_view(lines: Sequence[Line], room: float) -> int:
    """How many of the first lines fit beside a closed quote."""
    room -= _CLOSED_QUOTE
    for count, line in enumerate(lines):
        if (room := room - _height(line)) < 0 or is_quote(line):
            return count
    return len(lines)


def folded(lines: Sequence[Line], rows: Sequence[Sized] = (), below: Sequence[Line] = ()) -> list[Line]:
    """The first lines stay in view, and so do those `below`."""
    if not any(lines) or spare([*lines, *below], rows) >= 0:
        return [*lines, *below]
    count = _in_view(lines, spare(below, rows))
    return [*lines[:count], quoted(lines[count:], [*lines[:count], *below]), *below]


def folded_above(lines: Sequence[Line], rows: Sequence[Sized], below: Sequence[Line]) -> list[Line]:
    """The same, but the last lines stay in view. On a full screen the empty lines `below` go as well."""
    if any(lines) and spare(below, rows) < _CLOSED_QUOTE:
        below = [line for line in below if line]
    if sum(map(_height, lines)) <= max(spare(below, rows), _CLOSED_QUOTE):
        return [*lines, *below]
    start = len(lines) - _in_view(lines[::-1], spare(below, rows))
    return [quoted(lines[:start], [*lines[start:], *below]), *lines[start:], *below]

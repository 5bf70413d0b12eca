"""The cells of a paper sheet. Each is measured before it is drawn, and grows downwards to hold all its text."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from tgbot.drawing.canvas import ACCENT, FAINT, INK, MUTED, Canvas
from tgbot.drawing.lettering import Font, printable
from tgbot.drawing.page import DOT, NO_DOT, TICK, Boxes, Caption, Cell, Figure, Labelled, Rating

BODY = Font(35)
SMALL = Font(28)
_STRONG = Font(35, bold=True)
_LARGE = Font(60, bold=True)
_SPACE = 10
# The side of a mark, and the space after it.
_DOT, _BOX, _TRACK, _BETWEEN = 19, 26, 32, 3


class Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, float, float], None]


def space(height: int) -> Block:
    return Block(height, lambda canvas, x, y: None)


def stack(blocks: Sequence[Block]) -> Block:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        for block in blocks:
            block.draw(canvas, x, y)
            y += block.height

    return Block(sum(block.height for block in blocks), draw)


def beside(columns: Sequence[Block], pitch: float) -> Block:
    def draw(canvas: Canvas, x: float, y: float) -> None:
        for at, column in enumerate(columns):
            column.draw(canvas, x + at * pitch, y)

    return Block(max(column.height for column in columns), draw)


def paragraph(
    text: str, font: Font, width: float, colour: str = INK, *, centred: bool = False, indent: float = 0
) -> Block:
    lines = font.wrap(text, width, indent)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        for at, line in enumerate(lines):
            left, anchor = (width / 2, "ma") if centred else (indent if at == 0 else 0, "la")
            canvas.text((x + left, y + at * font.leading), line, font, colour, anchor)

    return Block(len(lines) * font.leading, draw)


def _mark(canvas: Canvas, x: float, y: float, mark: str, size: int) -> None:
    if mark in (DOT, NO_DOT):
        canvas.dot((x, y), size, INK if mark == DOT else MUTED, filled=mark == DOT)
        return
    canvas.box((x, y), size, size, ACCENT if mark == TICK else MUTED, filled=mark == TICK)
    near, far, half = 3, size - 4, size // 2 - 1
    strokes = (near, far, far, near), (near, near, far, far), (half, near, half, far), (near, half, far, half)
    for x1, y1, x2, y2 in strokes[: {"/": 1, "X": 2, "*": 4}.get(mark, 0)]:
        canvas.line((x + x1, y + y1), (x + x2, y + y2), ACCENT, 3)


def _marks(marks: str, size: int, in_a_row: int, between: int = _BETWEEN) -> tuple[int, Block]:
    """Their width, and the marks."""
    pitch = size + between

    def draw(canvas: Canvas, x: float, y: float) -> None:
        for at, mark in enumerate(marks):
            _mark(canvas, x + at % in_a_row * pitch, y + at // in_a_row * pitch, mark, size)

    return max(min(len(marks), in_a_row) * pitch - between, 0), Block(ceil(len(marks) / in_a_row) * pitch, draw)


def _centred(marks: str, size: int, width: float) -> Block:
    wide, block = _marks(marks, size, 10, between=6)
    return Block(block.height, lambda canvas, x, y: block.draw(canvas, x + (width - wide) / 2, y))


def _rating(cell: Rating, width: float) -> Block:
    # An elder's dots go in two rows of five.
    wide, marks = _marks(cell.marks, _DOT if cell.marks[:1] in (DOT, NO_DOT) else _BOX, 5)
    value_ends = width - (wide + _SPACE if wide else 0)
    room = value_ends - (_STRONG.width(cell.value) + _SPACE if cell.value else 0)
    # Smaller type reads better than a broken word.
    longest = max(printable(cell.label).split(), key=BODY.width, default="")
    font = next((Font(size) for size in range(BODY.size, SMALL.size, -1) if Font(size).width(longest) <= room), SMALL)
    label = paragraph(cell.label, font, room)
    height = max(label.height, BODY.leading, marks.height + 6) + 4

    def draw(canvas: Canvas, x: float, y: float) -> None:
        label.draw(canvas, x, y + (height - 4 - label.height) / 2)
        canvas.text((x + value_ends, y + (height - 4 - BODY.leading) / 2), cell.value, _STRONG, anchor="ra")
        marks.draw(canvas, x + width - wide, y + (height - marks.height) // 2)
        canvas.line((x, y + height - 2), (x + width, y + height - 2), FAINT, 1)

    return Block(height, draw)


def _text(cell: Labelled, width: float) -> Block:
    heading = f"{cell.label}:" if cell.label else ""
    label, last = paragraph(heading, _STRONG, width), _STRONG.wrap(heading, width)[-1]
    text = paragraph(cell.text, BODY, width, indent=_STRONG.width(last) + _SPACE if last else 0)
    below = label.height - _STRONG.leading

    def draw(canvas: Canvas, x: float, y: float) -> None:
        label.draw(canvas, x, y)
        text.draw(canvas, x, y + below)

    return Block(below + text.height + 6, draw)


def _figure(cell: Figure, width: float) -> Block:
    room = width - 2 * _SPACE
    inside = stack(
        [
            space(8),
            paragraph(cell.label, Font(31), room, centred=True),
            paragraph(cell.value, _LARGE, room, centred=True),
            _centred(cell.marks, _DOT, room),
            space(8),
        ]
    )

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.box((x, y), width, inside.height, MUTED)
        inside.draw(canvas, x + _SPACE, y)

    return Block(inside.height + 16, draw)


def lay_out(cell: Cell, width: float) -> Block:
    match cell:
        case Caption():
            return stack([space(4), paragraph(cell.text, Font(32, bold=True), width, MUTED, centred=True), space(4)])
        case Labelled():
            return _text(cell, width)
        case Rating():
            return _rating(cell, width)
        case Boxes():
            return stack([space(2), _centred(cell.marks, _TRACK, width), space(6)])
        case Figure():
            return _figure(cell, width)

"""A forecast's chart: who wins, how long it takes, and who falls."""

from collections.abc import Sequence
from math import ceil

from tgbot.drawing.canvas import ACCENT, FAINT, INK, MUTED, Canvas
from tgbot.drawing.cells import Block, beside, paragraph, space, stack
from tgbot.drawing.chart import Chart, Ending, Risk
from tgbot.drawing.lettering import Font, printable

_WIDTH, _MARGIN, _GUTTER = 1080, 44, 40
_INSIDE = _WIDTH - 2 * _MARGIN
_TITLE, _HEADING, _LARGE, _BODY = Font(68, bold=True), Font(44, bold=True), Font(50, bold=True), Font(42)
_SMALL, _CROWDED = Font(36), Font(31)
# Each side's colour and a paler one. They stay apart for those who confuse red with green.
_COLOURS = ("#1f5a8c", "#8fb4d4"), (ACCENT, "#d99a90"), ("#8a6400", "#dfbf66"), ("#5d3a86", "#bba6d6")
_NO_SIDE = MUTED, "#b3aa9d"
_TRACK = "#ebe5d8"
_WIDEST_FIGURE = ">99%"
_MOST_IN_ONE_COLUMN = 12
_FEWEST_ROUNDS, _MOST_ROUND_LABELS = 6, 14


def _colours(side: int | None) -> tuple[str, str]:
    return _NO_SIDE if side is None else _COLOURS[side % len(_COLOURS)]


def _bar(canvas: Canvas, x: float, y: float, width: float, height: float, colour: str) -> None:
    """What happened at all stays visible."""
    if width and height:
        canvas.box((x, y), max(width, 4), max(height, 4), colour, filled=True)


def _shortened(text: str, font: Font, width: float) -> str:
    """The text cut to fit the width. The middle goes, since an NPC's number is at the end."""
    text = printable(text)
    shorter = (f"{text[:kept].rstrip()}…{text[-3:]}" for kept in range(len(text) - 4, 0, -1))
    return next((each for each in (text, *shorter) if font.width(each) <= width), "…")


def _heading(title: str) -> Block:
    def rule(canvas: Canvas, x: float, y: float) -> None:
        canvas.line((x, y), (x + _INSIDE, y), FAINT)

    return stack([space(24), Block(18, rule), paragraph(title.upper(), _HEADING, _INSIDE), space(8)])


def _outcome(outcome: Ending) -> Block:
    (strong, pale), figure, thick = _colours(outcome.side), outcome.chance.figure, 40
    label = _shortened(outcome.label, _LARGE, _INSIDE - _LARGE.width(figure) - _GUTTER)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.text((x, y), label, _LARGE, strong)
        canvas.text((x + _INSIDE, y), figure, _LARGE, strong, "ra")
        y += _LARGE.leading
        _bar(canvas, x, y, _INSIDE, thick, _TRACK)
        _bar(canvas, x, y, _INSIDE * outcome.chance.share, thick, pale)
        ends, middle = [x + _INSIDE * share for share in (outcome.low, outcome.high)], y + thick / 2
        canvas.line((ends[0], middle), (ends[1], middle), strong, 5)
        for end in ends:
            canvas.line((end, y + 7), (end, y + thick - 8), strong, 5)

    return Block(_LARGE.leading + thick + 14, draw)


def _histogram(shares: dict[int, float], median: int) -> Block:
    first, tall = min(1, *shares), 170
    numbers = range(first, max(_FEWEST_ROUNDS, *shares) + 1)
    pitch, highest = _INSIDE / len(numbers), max(shares.values())
    label_every = next((step for step in (1, 2) if len(numbers) <= step * _MOST_ROUND_LABELS), 5)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        for at, number in enumerate(numbers):
            left, height = x + at * pitch, ceil(tall * shares.get(number, 0) / highest)
            colour = INK if number == median else _NO_SIDE[1]
            _bar(canvas, left + pitch * 0.1, y + tall - height, pitch * 0.8, height, colour)
            if number % label_every == 0:
                canvas.text((left + pitch / 2, y + tall + 8), str(number), _SMALL, MUTED, "ma")
        canvas.line((x, y + tall + 1), (x + _INSIDE, y + tall + 1), MUTED, 4)

    return stack([space(14), Block(tall + 8 + _SMALL.leading, draw)])


def _column(chart: Chart, risks: Sequence[Risk], font: Font, width: float) -> Block:
    """A pale bar for falling, with a dark one over it for dying."""
    bold, thick, gap = Font(font.size, bold=True), font.size // 3, font.size // 3
    cell = max(bold.width(each) for each in (chart.falls_label, chart.dies_label, _WIDEST_FIGURE)) + gap
    pitch = font.leading + thick + gap

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.text((x + width - cell, y), chart.falls_label, font, MUTED, "ra")
        canvas.text((x + width, y), chart.dies_label, bold, INK, "ra")
        for at, risk in enumerate(risks):
            (strong, pale), top = _colours(risk.side), y + font.leading + 6 + at * pitch
            room = width - cell - font.width(_WIDEST_FIGURE) - 2 * gap
            canvas.text((x, top), _shortened(risk.name, font, room), font, strong)
            canvas.text((x + width - cell, top), risk.falls.figure, font, strong, "ra")
            canvas.text((x + width, top), risk.dies.figure, bold, strong, "ra")
            for share, colour in (1, _TRACK), (risk.falls.share, pale), (risk.dies.share, strong):
                _bar(canvas, x, top + font.leading, width * share, thick, colour)

    return Block(font.leading + 6 + len(risks) * pitch, draw)


def _risks(chart: Chart) -> Block:
    """A crowd takes two columns, since Telegram shrinks a tall picture."""
    if len(chart.risks) <= _MOST_IN_ONE_COLUMN:
        return _column(chart, chart.risks, _BODY, _INSIDE)
    half, width = ceil(len(chart.risks) / 2), (_INSIDE - _GUTTER) / 2
    columns = [_column(chart, each, _CROWDED, width) for each in (chart.risks[:half], chart.risks[half:])]
    return beside(columns, width + _GUTTER)


def draw(chart: Chart) -> bytes:
    whole = stack(
        [
            paragraph(chart.title, _TITLE, _INSIDE),
            paragraph(chart.about, _BODY, _INSIDE, MUTED),
            _heading(chart.outcomes_title),
            *map(_outcome, chart.outcomes),
            _heading(chart.rounds_title),
            paragraph(chart.about_rounds, _BODY, _INSIDE, MUTED),
            _histogram(chart.rounds, chart.median),
            _heading(chart.risks_title),
            _risks(chart),
        ]
    )
    canvas = Canvas(_WIDTH, whole.height + 2 * _MARGIN)
    whole.draw(canvas, _MARGIN, _MARGIN)
    return canvas.png()

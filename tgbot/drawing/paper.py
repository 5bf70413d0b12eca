"""A paper sheet: its head, its sections, and as many pages as they take."""

from dataclasses import replace

from tgbot.drawing import portraits
from tgbot.drawing.canvas import ACCENT, MUTED, Canvas
from tgbot.drawing.cells import SMALL, Block, beside, lay_out, paragraph, space, stack
from tgbot.drawing.lettering import GAP, Font, printable
from tgbot.drawing.page import Band, Page, Section, grid

# The shape of a tall phone's screen. The type stays legible if Telegram shrinks the long side to 1280.
WIDTH, MAX_HEIGHT = 1280, 2880
_MARGIN, _GUTTER, _FRAME = 40, 28, 14
_INSIDE = WIDTH - 2 * _MARGIN
_TITLE = Font(38, bold=True)


def _band(band: Band, width: float) -> Block:
    pitch = (width + _GUTTER) / len(band)
    return beside([stack([lay_out(cell, pitch - _GUTTER) for cell in column]) for column in band], pitch)


def _title(title: str) -> Block:
    rule = (_INSIDE - _TITLE.width(printable(title))) / 2 - 20

    def draw(canvas: Canvas, x: float, y: float) -> None:
        canvas.text((x + _INSIDE / 2, y), title, _TITLE, ACCENT, "ma")
        for start in x, x + _INSIDE - rule:
            canvas.line((start, y + _TITLE.leading / 2), (start + rule, y + _TITLE.leading / 2), ACCENT, 3)

    return stack([space(16), Block(_TITLE.leading + 6, draw)])


def _section(section: Section) -> list[Block]:
    """The parts between which a page may break. A short section is kept whole."""
    first, *rest = (_band(band, _INSIDE) for band in section.bands)
    parts = [stack([_title(section.title.upper()), first]), *rest]
    return [stack(parts)] if stack(parts).height < MAX_HEIGHT / 3 else parts


def _head(page: Page) -> Block:
    wide, tall = portraits.SIZE if page.portrait else (0, 0)
    room = _INSIDE - (wide + _GUTTER if wide else 0)
    words = stack(
        [
            paragraph(page.game.upper(), Font(30, bold=True), room, ACCENT),
            paragraph(page.name, Font(68 if len(page.name) < 30 else 50, bold=True), room),
            space(8),
            *(_band(band, room) for band in grid(page.about, 2 if wide else 3)),
        ]
    )

    def draw(canvas: Canvas, x: float, y: float) -> None:
        words.draw(canvas, x, y)
        if page.portrait:
            canvas.photo((x + _INSIDE - wide, y), page.portrait)
            canvas.box((x + _INSIDE - wide, y), wide, tall)

    return Block(max(words.height, tall), draw)


def _pages(page: Page) -> list[Block]:
    blocks = [block for section in page.sections if section.bands for block in _section(section)]
    # A repr holds all of the page's text.
    if GAP in printable(repr(replace(page, portrait=None, about_gaps=""))):
        blocks.append(stack([space(12), paragraph(f"{GAP} {page.about_gaps}", SMALL, _INSIDE, MUTED)]))
    pages = [[_head(page)]]
    for block in blocks:
        if stack([*pages[-1], block]).height > MAX_HEIGHT - 2 * _MARGIN:
            pages.append([paragraph(f"{page.name} · {len(pages) + 1}", _TITLE, _INSIDE, MUTED)])
        pages[-1].append(block)
    return [stack(each) for each in pages]


def _png(block: Block) -> bytes:
    height = block.height + 2 * _MARGIN
    canvas = Canvas(WIDTH, height)
    canvas.box((_FRAME, _FRAME), WIDTH - 2 * _FRAME, height - 2 * _FRAME, ACCENT)
    block.draw(canvas, _MARGIN, _MARGIN)
    return canvas.png()


def draw(page: Page) -> list[bytes]:
    return [_png(each) for each in _pages(page)]

"""A surface to draw on, in the colours that all the bot's pictures share."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from tgbot.drawing.lettering import Font, printable

PAPER = "#fbf8f1"
INK = "#1d1a18"
MUTED = "#6b635b"
FAINT = "#d5cdbf"
ACCENT = "#8a1c1c"

Point = tuple[float, float]


@cache
def _disc(size: int, filled: bool) -> Image.Image:
    """Pillow's circles have jagged edges, so this one is drawn large and reduced."""
    scale = 4
    mask, far = Image.new("L", (size * scale, size * scale)), size * scale - 1
    ImageDraw.Draw(mask).ellipse((0, 0, far, far), fill=255 * filled, outline=255, width=2 * scale)
    return mask.reduce(scale)


class Canvas:
    """A shape is placed by its top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width, height), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def text(self, at: Point, text: str, font: Font, colour: str = INK, anchor: str = "la") -> None:
        """The anchor is Pillow's: `la` is the top left, `ma` the top middle and `ra` the top right."""
        self._pen.text(at, printable(text), colour, font.face, anchor)

    def line(self, start: Point, end: Point, colour: str = INK, width: int = 2) -> None:
        self._pen.line((start, end), colour, width)

    def box(self, at: Point, width: float, height: float, colour: str = INK, *, filled: bool = False) -> None:
        x, y = at
        self._pen.rectangle((x, y, x + width - 1, y + height - 1), colour if filled else None, colour, 2)

    def dot(self, at: Point, size: int, colour: str = INK, *, filled: bool = True) -> None:
        self._image.paste(colour, (round(at[0]), round(at[1])), _disc(size, filled))

    def photo(self, at: Point, data: bytes) -> None:
        with Image.open(BytesIO(data)) as image:
            self._image.paste(image, (round(at[0]), round(at[1])))

    def png(self) -> bytes:
        file = BytesIO()
        # Telegram compresses it again, so speed matters more than size.
        self._image.save(file, "PNG", compress_level=2)
        return file.getvalue()

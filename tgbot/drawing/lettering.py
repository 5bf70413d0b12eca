"""The bundled font: what it can write, and how wide that comes out."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

# Stands for letters that the font lacks.
GAP = "[…]"
_NO_GLYPH = "\uffff"


@cache
def _face(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = files("tgbot.drawing") / "fonts" / f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf"
    # The other engine needs a library that not every host has.
    return ImageFont.truetype(BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC)


def _has(character: str) -> bool:
    face = _face(24, False)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_GLYPH))


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if character.isspace():
        return " "
    if _has(character):
        return character
    simpler = "".join(each for each in unicodedata.normalize("NFKD", character) if not unicodedata.combining(each))
    if all(map(_has, simpler)):
        return simpler
    return _NO_GLYPH if character.isalnum() else ""


def printable(text: str) -> str:
    """One line that the font can write. Ornate letters turn plain, emoji go, and other scripts leave a `GAP`."""
    written = " ".join("".join(map(_stand_in, unicodedata.normalize("NFC", text))).split())
    return re.sub(f"{_NO_GLYPH}( ?{_NO_GLYPH})*", GAP, written)


@dataclass(frozen=True)
class Font:
    size: int
    bold: bool = False

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        return _face(self.size, self.bold)

    @property
    def leading(self) -> int:
        return round(self.size * 1.22)

    def width(self, text: str) -> float:
        return self.face.getlength(text)

    def wrap(self, text: str, width: float, indent: float = 0) -> list[str]:
        """Lines of printable text, the first of them indented. Only a word longer than a line is broken."""
        lines, used = [""], indent
        for word in printable(text).split():
            pieces = [word] if self.width(word) <= width else list(word)
            for at, piece in enumerate(pieces):
                spaced = f" {piece}" if lines[-1] and not at else piece
                if used + self.width(spaced) > width:
                    lines.append("")
                    spaced, used = piece, 0
                lines[-1] += spaced
                used += self.width(spaced)
        return lines

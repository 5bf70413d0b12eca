"""What stands on a page of a PDF form, and where: printed phrases, text fields and rows of boxes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pypdf import PageObject, Transformation

# Its public interface gives a page's text, but not where each word ends. pyproject.toml pins the version.
from pypdf._text_extraction._layout_mode._fixed_width_page import recurse_to_target_op
from pypdf._text_extraction._layout_mode._text_state_manager import TextStateManager
from pypdf.generic import ArrayObject, ContentStream
from pypdf.generic._font import Font

from core.refusal import require
from tgbot.parsing.documents.limits import MAX_LETTERS, MAX_PIECES
from tgbot.parsing.text.lines import EMPTY, FILLED
from tgbot.parsing.unreadable import Unreadable

# Gaps in points: between a label and its field, and between a caption and what it touches.
NEAR, TOUCHING = 20, 7
_PUSH_BUTTON, _HIDDEN = 1 << 16, 2
# How many phrases back a letter's own may lie: a line to write on is often printed after a column of labels.
_RECENT = 100


@dataclass(eq=False)
class Piece:
    kind: Literal["printed", "field", "boxes"]
    text: str
    left: float
    bottom: float
    right: float
    top: float
    name: str = ""

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def words(self) -> str:
        """Without the line to write on."""
        return self.text.strip("_.:( ")

    def level_with(self, other: "Piece") -> bool:
        return abs(self.top + self.bottom - other.top - other.bottom) < max(self.height, other.height) and (
            min(self.top, other.top) > max(self.bottom, other.bottom)
        )

    def in_column_with(self, other: "Piece") -> bool:
        return min(self.right, other.right) - max(self.left, other.left) > 2


def widgets(page: PageObject) -> list[Any]:
    annotations = (link.get_object() for link in page.annotations or ())
    shown = (each for each in annotations if each.get("/Subtype") == "/Widget" and not each.get("/F", 0) & _HIDDEN)
    return [each for each in shown if not each.get_inherited("/Ff", 0) & _PUSH_BUTTON]


def _field(widget: Any, turn: Transformation) -> Piece:
    corners = [float(each) for each in widget["/Rect"]]
    (left, right), (bottom, top) = map(sorted, zip(turn.apply_on(corners[:2]), turn.apply_on(corners[2:]), strict=True))
    name = str(widget.get_inherited("/TU") or widget.get_inherited("/T", "")).replace("_", " ")
    value = widget.get_inherited("/V", "")
    if widget.get_inherited("/FT") == "/Btn":
        mark = EMPTY if widget.get("/AS", value) in ("", "/Off") else FILLED
        return Piece("boxes", mark, left, bottom, right, top, name.rstrip("0123456789 .-"))
    shown = dict(each for each in widget.get_inherited("/Opt", ()) if isinstance(each, list))
    text = ", ".join(
        shown.get(each, each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    )
    return Piece("field", "\n".join(filter(str.strip, text.splitlines())).strip(), left, bottom, right, top, name)


def _operations(stream: Any, resources: Any, fonts: dict[str, Font]) -> Iterator[tuple[list[Any], bytes]]:
    """With those of embedded drawings, since a form is often laid over a whole imported page."""
    prefix = str(len(fonts))
    for name, font in resources.get("/Font", {}).items():
        fonts[prefix + name] = Font.from_font_resource(font.get_object())
    for operands, operator in ContentStream(stream, None, "bytes").operations:
        if operator == b"Do" and (drawing := resources["/XObject"][operands[0]])["/Subtype"] == "/Form":
            yield from (([], b"q"), (list(drawing.get("/Matrix", Transformation().ctm)), b"cm"))
            yield from _operations(drawing, drawing.get("/Resources", resources).get_object(), fonts)
            yield [], b"Q"
        elif operator in (b"Tj", b"TJ"):
            # The library moves past a string only at a number that follows it.
            for each in operands[0] if operator == b"TJ" else operands:
                yield [ArrayObject([each, 0] if isinstance(each, bytes) else [each])], b"TJ"
        else:
            yield [prefix + operands[0], *operands[1:]] if operator == b"Tf" else operands, operator


def _upright(page: PageObject) -> tuple[Transformation, list[Any]]:
    """The turn that makes most of the text read from left to right, and the runs of that text."""
    fonts: dict[str, Font] = {}
    operations = list(_operations(page.get_contents(), page.get("/Resources", {}), fonts))
    for angle in (0, 90, 180, 270):
        turn = Transformation().rotate(angle - page.rotation)
        _, runs = recurse_to_target_op(iter([(list(turn.ctm), b"cm"), *operations]), TextStateManager(), b"Q", fonts)
        if 2 * sum(run.rotated for run in runs) <= len(runs):
            break
    return turn, [run for run in runs if run.text and run.font.interpretable and not run.rotated]


def _require_room(count: int, most: int) -> None:
    require(count <= most, Unreadable.CROWDED_FORM, letters=MAX_LETTERS, pieces=MAX_PIECES)


def _rows(boxes: list[Piece]) -> list[Piece]:
    rows: list[Piece] = []
    for box in sorted(boxes, key=lambda each: each.left):
        reach = 1.5 * (box.right - box.left)
        if row := next((row for row in rows if box.left - row.right < reach and row.level_with(box)), None):
            row.text, row.right = row.text + box.text, box.right
        else:
            rows.append(box)
            _require_room(len(rows), MAX_PIECES)
    return rows


def _letters(run: Any) -> Iterator[Piece]:
    """One run may hold letters of several columns, set apart by their spacing."""
    left, scale = run.tx, run.transform[0]
    for code in run.font.decode(run.value) if isinstance(run.value, bytes) else run.value:
        letter, step = "".join(run.font.get_unicode_characters(code)), run.word_tx(code) * scale
        if letter.strip():
            yield Piece("printed", letter, left, run.ty, left + step - run.Tc * scale, run.ty + 0.7 * run.font_height)
        left += step


def _phrases(runs: list[Any], rows: list[Piece]) -> list[Piece]:
    """The rings that are printed under boxes are left out, and a first dot printed before them joins them."""
    phrases: list[Piece] = []
    for letter in (letter for run in runs for letter in _letters(run)):
        middle, size = (letter.left + letter.right) / 2, letter.height
        row = next((row for row in rows if row.left - 2 * size < middle < row.right and row.level_with(letter)), None)
        if row and middle > row.left:
            continue
        if row and letter.text in "●•":
            row.text = FILLED + row.text
        elif last := next((each for each in phrases[:-_RECENT:-1] if _reads_on(each, letter)), None):
            last.text += f" {letter.text}" if letter.left - last.right > 0.2 * size else letter.text
            last.right = letter.right
        else:
            phrases.append(letter)
    return phrases


def _reads_on(phrase: Piece, letter: Piece) -> bool:
    """A line to write on belongs to the label before it, and ends it."""
    close = -0.7 * letter.height < letter.left - phrase.right < 1.4 * letter.height and phrase.level_with(letter)
    return close and not (phrase.text.endswith("_") and letter.text.isalpha())


def pieces(page: PageObject) -> list[Piece]:
    turn, runs = _upright(page)
    fields = [_field(widget, turn) for widget in widgets(page)]
    rows = _rows([each for each in fields if each.kind == "boxes"])
    _require_room(sum(len(run.text) for run in runs), MAX_LETTERS)
    found = [*_phrases(runs, rows), *rows, *(each for each in fields if each.kind == "field")]
    _require_room(len(found), MAX_PIECES)
    return found

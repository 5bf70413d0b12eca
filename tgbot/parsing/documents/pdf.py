"""A PDF's text as it is laid out, with what is filled in each form field beside its printed label."""

import logging
import re
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pypdf import PageObject, PdfReader, apply_configuration
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from core.refusal import Refusal, require
from tgbot.parsing.documents.limits import MAX_BYTES, MAX_PAGES, MAX_UNPACKED, refusing_damage
from tgbot.parsing.unreadable import Unreadable

# It warns of every flaw that it mends, quoting people's files.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_LIMITS = (
    "array_based_stream_maximum_output_length",
    "brotli_maximum_output_length",
    "lzw_maximum_output_length",
    "run_length_maximum_output_length",
    "zlib_maximum_output_length",
)
# With fewer fields it is a document that has a box to sign, not a form.
_FEWEST_FIELDS = 3
_PUSH_BUTTON = 1 << 16
_TICKED, _UNTICKED = "●", "○"
_MARK = re.compile(r"[ _.:]*@@(\d+)@")
_FONT = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}


@dataclass(frozen=True)
class _Field:
    name: str
    value: str
    left: float
    top: float
    bottom: float

    @property
    def is_box(self) -> bool:
        return self.value in (_TICKED, _UNTICKED)

    @property
    def filled(self) -> bool:
        return self.value not in ("", _UNTICKED)


def _field(widget: Any) -> _Field:
    value = widget.get_inherited("/V", "")
    if widget.get_inherited("/FT") == "/Btn":
        value = _UNTICKED if widget.get("/AS", value) in ("", "/Off") else _TICKED
    elif not isinstance(value, str):
        value = ", ".join(map(str, value)) if isinstance(value, list) else ""
    x1, y1, x2, y2 = map(float, widget["/Rect"])
    name = str(widget.get_inherited("/TU") or widget.get_inherited("/T", ""))
    return _Field(name.replace("_", " "), value.strip(), min(x1, x2), max(y1, y2), min(y1, y2))


def _fields(page: PageObject) -> list[_Field]:
    widgets = (each.get_object() for each in page.annotations or ())
    return [
        _field(each)
        for each in widgets
        if each.get("/Subtype") == "/Widget" and not each.get_inherited("/Ff", 0) & _PUSH_BUTTON
    ]


def _mark(page: PageObject, fields: list[_Field]) -> None:
    """Print each field's number where it stands, so that the library lays it out with the rest."""
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in _FONT.items()})
    resources = page.setdefault(NameObject("/Resources"), DictionaryObject()).get_object()
    resources.setdefault(NameObject("/Font"), DictionaryObject()).get_object()[NameObject("/Mark")] = font
    marks = "".join(
        f"BT /Mark 8 Tf {each.left:.1f} {max(each.bottom + 2, each.top - 14):.1f} Td (@@{at}@) Tj ET\n"
        for at, each in enumerate(fields)
    )
    printed, both = page.get_contents(), ContentStream(None, page.pdf)
    both.set_data(b"q\n%b\nQ\n%b" % (b"" if printed is None else printed.get_data(), marks.encode()))
    page[NameObject("/Contents")] = both


def _filled_in(line: str, fields: list[_Field]) -> str:
    here = [fields[int(at)] for at in _MARK.findall(line)]
    if not here:
        return line
    labelled = re.search(r"[^\W\d_]", line[: line.index("@@")])
    if not labelled and not (here[-1].is_box and not here[0].is_box):
        # The labels are part of a picture, or stand elsewhere, so the fields' own names must do.
        named = (f"{each.name}: {each.value}" for each in here if each.filled)
        return "\n".join((*named, _MARK.sub("", line)))

    def value(mark: re.Match[str]) -> str:
        field, before = fields[int(mark[1])], line[: mark.start()]
        if before and not before.endswith("@"):
            return f": {field.value}" if field.value else "   "
        return field.value if field.is_box else f"   {field.value} "

    return _MARK.sub(value, line)


def _page(page: PageObject, fields: list[_Field]) -> str:
    if fields:
        _mark(page, fields)
    elif page.get_contents() is None:
        return ""
    text = page.extract_text(extraction_mode="layout", layout_mode_strip_rotated=False).strip() or page.extract_text()
    if not fields:
        return text
    placed = {int(at) for at in _MARK.findall(text)}
    lost = (f"{each.name}: {each.value}" for at, each in enumerate(fields) if each.filled and at not in placed)
    return "\n".join((*(_filled_in(line, fields) for line in text.splitlines()), *lost))


def _text(data: bytes) -> str:
    pages = PdfReader(BytesIO(data)).pages
    require(len(pages) <= MAX_PAGES, Unreadable.TOO_MANY_PAGES, limit=MAX_PAGES)
    fields = [_fields(page) for page in pages]
    every = [each for on_page in fields for each in on_page]
    require(len(every) < _FEWEST_FIELDS or any(each.filled for each in every), Unreadable.EMPTY_FORM)
    text, unpacked = "", 0
    for page, on_page in zip(pages, fields, strict=True):
        if (contents := page.get_contents()) is not None:
            unpacked += len(contents.get_data())
        require(unpacked <= MAX_UNPACKED, Unreadable.UNPACKS_TOO_BIG)
        text += _page(page, on_page) + "\n\n"
        require(len(text) <= MAX_BYTES, Unreadable.TOO_BIG)
    require(text.strip(), Unreadable.NO_TEXT)
    return text


def read(data: bytes) -> str:
    limits: dict[str, Any] = dict.fromkeys(_LIMITS, MAX_UNPACKED)
    with refusing_damage(), apply_configuration(**limits):
        try:
            return _text(data)
        except (FileNotDecryptedError, DependencyError):
            raise Refusal(Unreadable.LOCKED) from None
        except LimitReachedError:
            raise Refusal(Unreadable.UNPACKS_TOO_BIG) from None

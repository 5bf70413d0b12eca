"""A PDF's text as it is laid out or, if it is a form, what is filled in."""

import logging
import re
from io import BytesIO
from typing import Any

from pypdf import PageObject, PdfReader, apply_configuration
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from core.refusal import Refusal, require
from tgbot.parsing.documents import form
from tgbot.parsing.documents.limits import MAX_BYTES, MAX_DRAWN, MAX_FIELDS, MAX_PAGES, MAX_UNPACKED, refusing_damage
from tgbot.parsing.documents.pieces import pieces, widgets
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
_DRAWN = re.compile(rb"(/[^\s/]+)\s+Do\b")
_EMPTY_RINGS = re.compile(r"[O○]{4,}")
_RATING = re.compile(r"([^\w\s.○]|X)\1[O○]|[●•]{2}|[^\W\d]:? +\d+\s")
_ATTRIBUTES = 9


def _room_after(stream: Any, resources: Any, room: int) -> int:
    """Measured before it is parsed, which is the slow part. An embedded drawing counts each time that it is used."""
    data = b"" if stream is None else stream.get_data()
    room -= max(len(data), 1000)
    require(room >= 0, Unreadable.TOO_MUCH_DRAWN, limit=MAX_DRAWN // 1_000_000)
    for name in _DRAWN.findall(data):
        drawing = resources.get("/XObject", {}).get(name.decode("latin-1"))
        if drawing and (drawing := drawing.get_object()).get("/Subtype") == "/Form":
            room = _room_after(drawing, drawing.get("/Resources", resources), room)
    return room


def _printed(page: PageObject) -> str:
    if page.get_contents() is None:
        return ""
    return page.extract_text(extraction_mode="layout", layout_mode_strip_rotated=False).strip() or page.extract_text()


def _text(data: bytes) -> str:
    pages = PdfReader(BytesIO(data)).pages
    require(len(pages) <= MAX_PAGES, Unreadable.TOO_MANY_PAGES, limit=MAX_PAGES)
    fields = sum(len(page.annotations or ()) for page in pages)
    require(fields <= MAX_FIELDS, Unreadable.TOO_MANY_FIELDS, limit=MAX_FIELDS)
    room = MAX_DRAWN
    for page in pages:
        room = _room_after(page.get_contents(), page.get("/Resources", {}), room)
    forms = [pieces(page) if widgets(page) else [] for page in pages]
    slots = [each for on_page in forms for each in on_page if each.kind != "printed"]
    filled = any(map(form.is_filled, slots))
    require(filled or len(slots) < form.FEWEST_FIELDS, Unreadable.EMPTY_FORM)
    text = "\n\n".join(
        form.text_of(on_page) if on_page and filled else _printed(page)
        for page, on_page in zip(pages, forms, strict=True)
    )
    require(len(text) <= MAX_BYTES, Unreadable.TOO_BIG)
    require(text.strip(), Unreadable.NO_TEXT)
    # A sheet that is meant for a pencil is blank too.
    require(filled or len(_EMPTY_RINGS.findall(text)) < _ATTRIBUTES or _RATING.search(text), Unreadable.EMPTY_FORM)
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

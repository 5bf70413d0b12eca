"""A file's bytes as text, and text as JSON that is safe to keep."""

import codecs
import json
import re
from typing import Any

from core.fight.codec import Json
from core.refusal import Refusal, Why, require
from tgbot.parsing.unreadable import Unreadable

_DEEPEST = 32
# UTF-32 first, since one of its marks begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 the high byte of a Latin letter is 0, and of a Cyrillic one 4.
    even, odd = (half.count(0) + half.count(4) for half in (data[::2], data[1::2]))
    if abs(even - odd) > len(data) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    # A file that was cut short or patched is still UTF-8 if most of what is not ASCII decodes.
    if broken * 2 <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8"
    # Russian words are runs of high bytes, while Western accents come one or two at a time.
    return "cp1251" if re.search(rb"[\xc0-\xff]{3}", data) else "cp1252"


def decode(data: bytes) -> str:
    text = data.decode(_encoding(data), "replace").rstrip("\x00")
    require(len(_BINARY.findall(text)) <= len(text) // 100, Unreadable.NOT_TEXT)
    return text


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which neither UTF-8 nor Telegram can carry."""
    return _UNSTORABLE.sub("", text)


def visible(text: str) -> str:
    """Without terminal colours, control characters, and the invisible marks that copying picks up."""
    return _INVISIBLE.sub("", text)


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        # JSON lets the last of two values win without a word.
        first = found.setdefault(storable(key), value)
        if first is not value and first != value:
            raise Refusal(Why.BAD_FIELD, field=storable(key)[:80])
    return found


def _cleaned(value: Any, depth: int) -> Any:
    require(depth <= _DEEPEST, Why.NOT_JSON)
    if isinstance(value, dict):
        return {key: _cleaned(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, depth + 1) for each in value]
    return storable(value) if isinstance(value, str) else value


def read_object(text: str) -> Json:
    try:
        document = json.loads(text, object_pairs_hook=_object, strict=False)
    except (ValueError, RecursionError):
        raise Refusal(Why.NOT_JSON) from None
    return dict(_cleaned(document, 0))

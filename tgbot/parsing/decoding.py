"""A file's bytes as text, and text as JSON that is safe to keep."""

import json
import re
from contextlib import suppress
from typing import Any

import charset_normalizer

from core.fight.codec import Json
from core.refusal import Refusal, Why, require
from tgbot.parsing.unreadable import Unreadable

_DEEPEST = 32
# What people's files are saved in, in either language. A short file fits many other code pages just as well.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252", "koi8_r", "cp866"]
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def decode(data: bytes) -> str:
    # Valid UTF-8 is not left to a guess, which may take a little Russian for a code page. NULs suggest UTF-16.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    require(best is not None, Unreadable.NOT_TEXT)
    return str(best)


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

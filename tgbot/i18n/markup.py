"""Telegram's HTML. Anything that is not already `Markup` is escaped as it is put in."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

# Inside Telegram's 4096 characters and 100 entities, with room for those that it adds by itself.
_MAX_LENGTH = 3900
_MAX_TAGS = 90
_TAG, _ENTITY = re.compile("<[^>]*>"), re.compile("&[#a-z0-9]+;")
_MENTION = '<a href="tg://user?id='

Line = str | Markup
BLANK = Markup("")


def join(separator: str, parts: Iterable[Line | None]) -> Markup:
    """Empty parts are left out."""
    return Markup(separator).join(part for part in parts if part)


def dotted(*parts: Line | None) -> Markup:
    return join(" · ", parts)


def spaced(*parts: Line | None) -> Markup:
    return join(" ", parts)


def _tagged(tag: str, text: object) -> Markup:
    return Markup(f"<{tag}>{{}}</{tag}>").format(text)


def bold(text: object) -> Markup:
    return _tagged("b", text)


def italic(text: object) -> Markup:
    return _tagged("i", text)


def struck(text: object) -> Markup:
    return _tagged("s", text)


def code(text: object) -> Markup:
    return _tagged("code", text)


def mention(name: str, user_id: int) -> Markup:
    return Markup(_MENTION + '{}">{}</a>').format(user_id, name)


def linked(text: object, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, text)


def has_mention(html: str) -> bool:
    return _MENTION in html


def plain(text: Line) -> str:
    """For buttons, toasts and files, which show no markup."""
    return escape(text).striptags()


def clip(text: str, most: int) -> str:
    """Shortened in the middle, since an NPC's number is at the end."""
    return text if len(text) <= most else f"{text[: most - 5]}…{text[-4:]}"


def fits(lines: Sequence[Line]) -> bool:
    return _size(lines) <= 1


def _size(lines: Sequence[Line]) -> float:
    """The share of one message that these lines fill."""
    text = str(Markup("\n").join(lines))
    shown = _ENTITY.sub("&", _TAG.sub("", text))
    return max(len(shown.encode("utf-16-le", "replace")) / 2 / _MAX_LENGTH, text.count("</") / _MAX_TAGS)


def pages(lines: Sequence[Line]) -> list[Markup]:
    """As many messages as the lines need. Each line closes its own tags."""
    filled: list[list[Line]] = [[]]
    used = 0.0
    for whole in lines:
        line = whole if fits([whole]) else clip(plain(whole), _MAX_LENGTH // 6)
        size = _size([line, BLANK])
        if used + size > 1 and filled[-1]:
            filled.append([])
            used = 0
        filled[-1].append(line)
        used += size
    return [page for each in filled if (page := Markup("\n").join(each).strip())]

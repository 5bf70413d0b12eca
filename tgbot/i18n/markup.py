"""Telegram's HTML. Anything that is not already `Markup` is escaped as it is put in."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

# Inside Telegram's 4096 characters and 100 entities, with room for those that it adds by itself.
_MAX_LENGTH = 3900
_MAX_TAGS = 90
# The share of a message that is left inside a quote's own tags.
_ROOM_IN_A_QUOTE = 1 - 2 / _MAX_TAGS
_TAG, _ENTITY = re.compile("<[^>]*>"), re.compile("&[#a-z0-9]+;")
NUMBERED = re.compile(r" \d{1,3}$")
_MENTION = '<a href="tg://user?id='
_QUOTE, _UNQUOTE = "<blockquote expandable>", "</blockquote>"

Line = str | Markup
BLANK = Markup("")


def join(separator: str, parts: Iterable[Line | None]) -> Markup:
    """Empty parts are left out."""
    return Markup(separator.join([escape(part) for part in parts if part]))


def dotted(*parts: Line | None) -> Markup:
    return join(" · ", parts)


def spaced(*parts: Line | None) -> Markup:
    return join(" ", parts)


def _tagged(tag: str, text: object) -> Markup:
    return Markup(f"<{tag}>{escape(text)}</{tag}>")


def bold(text: object) -> Markup:
    return _tagged("b", text)


def italic(text: object) -> Markup:
    return _tagged("i", text)


def struck(text: object) -> Markup:
    return _tagged("s", text)


def unstressed(line: Line) -> Markup:
    return Markup(re.sub("</?[bi]>", "", str(escape(line))))


def code(text: object) -> Markup:
    return _tagged("code", text)


def expandable(lines: Iterable[Line | None]) -> Markup:
    """A quote that shows its first three lines until it is tapped. Empty lines are left out."""
    return Markup(_QUOTE + "{}" + _UNQUOTE).format(join("\n", lines))


def is_quote(line: Line) -> bool:
    return isinstance(line, Markup) and line.startswith(_QUOTE)


def _inside(quote: Line) -> list[Markup]:
    return Markup(str(quote).removeprefix(_QUOTE).removesuffix(_UNQUOTE)).split("\n")


def quoted(lines: Sequence[Line], beside: Sequence[Line] = ()) -> Markup:
    """Like `expandable`, but it keeps empty lines and takes in other quotes, since quotes cannot nest.

    Bold and italics go if they would not leave room in the message for the lines `beside` it.
    """
    flat = [part for line in lines for part in (_inside(line) if is_quote(line) else [line])]
    text = Markup("\n").join(flat).strip()
    return expandable([text if fits([*beside, expandable([text])]) else unstressed(text)])


def mention(name: str, user_id: int) -> Markup:
    return Markup(_MENTION + '{}">{}</a>').format(user_id, name)


def linked(text: object, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, text)


def without_mentions(html: str, user_id: int) -> str:
    """Their words stay, as plain text."""
    return re.sub(f'{re.escape(_MENTION)}{user_id}">(.*?)</a>', r"\1", html)


def has_mention(html: str) -> bool:
    return _MENTION in html


def plain(text: Line) -> str:
    """For buttons, toasts and files, which show no markup."""
    return escape(text).striptags()


def clip(text: str, most: int, among: Iterable[str] = ()) -> str:
    """Cut at the end, unless a number is there (`Cult… 12`) or only the end tells it from one of `among`."""
    if len(text) <= most:
        return text
    has_a_twin = any(each != text and len(each) > most and each.startswith(text[: most - 1]) for each in among)
    tail = text[-4:] if has_a_twin or any(map(str.isdecimal, text[-4:])) else ""
    if found := NUMBERED.search(text):
        tail = found[0]
    return f"{text[: most - len(tail) - 1].rstrip()}…{tail}"


def length(text: Markup) -> int:
    """The text's length as Telegram counts it: in UTF-16 units, without tags."""
    return len(_ENTITY.sub("&", _TAG.sub("", str(text))).encode("utf-16-le", "replace")) // 2


def fits(lines: Sequence[Line]) -> bool:
    return _size(lines) <= 1


def _size(lines: Sequence[Line]) -> float:
    """The share of one message that these lines fill."""
    text = Markup("\n".join(map(escape, lines)))
    return max(length(text) / _MAX_LENGTH, str(text).count("</") / _MAX_TAGS)


def _divided(line: Line) -> list[Line]:
    """A quote that is too long for one message becomes several."""
    if not is_quote(line) or fits([line]):
        return [line]
    return [expandable([page]) for page in _filled(_inside(line), _ROOM_IN_A_QUOTE)]


def pages(lines: Sequence[Line]) -> list[Markup]:
    """As many messages as the lines need. Each line closes its own tags."""
    return _filled([part for line in lines for part in _divided(line)], 1)


def _filled(lines: Sequence[Line], room: float) -> list[Markup]:
    filled: list[list[Line]] = [[]]
    used = 0.0
    for line in lines:
        size = _size([line, BLANK])
        if size > room and _size([line]) > room:
            line = clip(plain(line), _MAX_LENGTH // 6)
            size = _size([line, BLANK])
        if used + size > room and filled[-1]:
            filled.append([])
            used = 0
        filled[-1].append(line)
        used += size
    return [page for each in filled if (page := Markup("\n").join(each).strip())]

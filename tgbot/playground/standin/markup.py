"""Message text: Telegram's HTML turned into plain text and entities."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tgbot.playground.standin.refusals import Refusal, bad_request
from tgbot.playground.standin.users import User

MAX_ENTITIES = 100

_ENTITY_TYPES = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "code": "code",
    "pre": "pre",
    "tg-spoiler": "spoiler",
    "blockquote": "blockquote",
}
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_PIECE = re.compile(r"<(?P<closing>/?)(?P<tag>[^\s>]*)(?P<attributes>[^>]*)(?P<end>>?)|[^<]+")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
_DIGITS = re.compile(r"[0-9](?:[ -]*[0-9])*")
_MENTION = re.compile(r"tg://user\?id=([0-9]+)")


@dataclass(frozen=True)
class Entity:
    """A marked stretch of text, measured in UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user: User | None = None


@dataclass(frozen=True)
class Text:
    plain: str = ""
    entities: tuple[Entity, ...] = ()
    # Two spellings of the same text are "not modified" to Telegram.
    source: str = field(default="", compare=False)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def parse_plain(source: str) -> Text:
    return _trimmed(source, [], source)


def parse_html(source: str, users: Mapping[int, User]) -> Text:
    plain = ""
    entities: list[Entity] = []
    unclosed: list[tuple[str, str, int]] = []
    for piece in _PIECE.finditer(source):
        if piece["tag"] is None:
            plain += _unescape(piece[0])
            continue
        tag = piece["tag"].lower()
        if not piece["end"]:
            raise _unparsable("Unclosed tag")
        if not piece["closing"]:
            if tag not in _ENTITY_TYPES:
                raise _unparsable(f'Unsupported start tag "{tag}"')
            unclosed.append((tag, piece["attributes"], utf16_length(plain)))
            continue
        if not unclosed:
            raise _unparsable(f'Unexpected end tag "{tag}"')
        opened, attributes, offset = unclosed.pop()
        if tag != opened:
            raise _unparsable(f'Unmatched end tag, expected "</{opened}>", found "</{tag}>"')
        entity = Entity(_ENTITY_TYPES[tag], offset, utf16_length(plain) - offset)
        if described := _with_attributes(entity, attributes, users):
            entities.append(described)
    if unclosed:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{unclosed[-1][0]}"')
    if len(entities) > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    return _trimmed(plain, entities, source)


def _unparsable(reason: str) -> Refusal:
    return bad_request(f"can't parse entities: {reason}")


def _unescape(text: str) -> str:
    """Telegram knows four named characters, and shows any other, such as `&nbsp;`, as typed."""

    def character(found: re.Match[str]) -> str:
        name, decimal, hexadecimal = found.groups()
        if name:
            return _NAMED_CHARACTERS[name]
        code = int(decimal) if decimal else int(hexadecimal, 16)
        if 0xD800 <= code <= 0xDFFF:
            raise _unparsable("Text contains invalid Unicode characters after decoding HTML entities")
        return chr(code) if 0 < code <= 0x10FFFF else found[0]

    return _CHARACTER.sub(character, text)


def _with_attributes(entity: Entity, source: str, users: Mapping[int, User]) -> Entity | None:
    """None for a link that leads nowhere, which Telegram shows as ordinary text."""
    attributes = {name: _unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(source)}
    if entity.type == "blockquote" and "expandable" in attributes:
        return replace(entity, type="expandable_blockquote")
    if entity.type != "text_link":
        return entity
    url = attributes.get("href", "")
    if mention := _MENTION.fullmatch(url):
        user = users.get(int(mention[1]))
        return replace(entity, type="text_mention", user=user) if user else None
    return replace(entity, url=url) if url else None


def _trimmed(untrimmed: str, marked: list[Entity], source: str) -> Text:
    plain = untrimmed.strip()
    shift = len(untrimmed) - len(untrimmed.lstrip())
    size = utf16_length(plain)
    entities = []
    for entity in marked:
        start = max(entity.offset - shift, 0)
        end = min(entity.offset + entity.length - shift, size)
        if start < end:
            entities.append(replace(entity, offset=start, length=end - start))
    verbatim = [entity for entity in entities if entity.type in ("code", "pre", "text_link")]
    entities.extend(_found(plain, verbatim))
    entities.sort(key=lambda entity: (entity.offset, -entity.length, entity.type))
    return Text(plain, tuple(entities), source)


def _is_a_bank_card(text: str) -> bool:
    """13 to 19 digits that pass Luhn's check."""
    digits = [int(each) for each in reversed(text) if each.isdigit()]
    checksum = sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])
    return 13 <= len(digits) <= 19 and checksum % 10 == 0


def _found(plain: str, verbatim: list[Entity]) -> Iterator[Entity]:
    """The links that Telegram makes by itself."""
    links = [("bot_command", each) for each in _COMMAND.finditer(plain)]
    links += [("bank_card_number", each) for each in _DIGITS.finditer(plain) if _is_a_bank_card(each[0])]
    for kind, link in links:
        offset = utf16_length(plain[: link.start()])
        if not any(0 <= offset - entity.offset < entity.length for entity in verbatim):
            yield Entity(kind, offset, len(link[0]))

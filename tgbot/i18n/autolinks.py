"""Keeping Telegram from making links that mislead: a command that acts when tapped, or dice taken for a bank card."""

import re
from collections.abc import Collection

_MOST_ENTITIES = 100
# A tag or an element in which Telegram finds no commands, a link, or else a command.
_PIECE = re.compile(
    r"<code>.*?</code>|(?P<link><a [^>]*>)(?P<label>.*?)</a>|<[^>]*>|(?<![\w/])/(?P<name>[A-Za-z0-9_]+)(@\w+)?",
    re.DOTALL,
)
_LONG_ROW = re.compile(r"[0-9](?:(?: |</?[bis]>)*[0-9]){12,}")
_LONGEST_CARD_NUMBER = 19


def _commands_as_code(html: str, acting: Collection[str]) -> str:
    room = _MOST_ENTITIES - html.count("</")

    def disarmed(found: re.Match[str]) -> str:
        nonlocal room
        if found["link"]:
            return f"{found['link']}{_broken(found['label'])}</a>"
        if not found["name"] or found["name"].lower() not in acting:
            return found[0]
        room -= 1
        return f"<code>{found[0]}</code>" if room >= 0 else _broken(found[0])

    return _PIECE.sub(disarmed, html)


def _broken(html: str) -> str:
    """For where there can be no code. An invisible character after the slash makes it no command."""
    return re.sub("(?<!<)/", "/\N{WORD JOINER}", html)


def _glued(row: re.Match[str]) -> str:
    """A row that is too long for a card's number keeps its spaces, so that it can wrap."""
    if sum(map(str.isdigit, row[0])) > _LONGEST_CARD_NUMBER:
        return row[0]
    return row[0].replace(" ", "\N{NO-BREAK SPACE}")


def defused(html: str, acting: Collection[str]) -> str:
    """`acting` names the commands that change something when sent bare. A tap on one then only copies it."""
    return _LONG_ROW.sub(_glued, _commands_as_code(html, acting))

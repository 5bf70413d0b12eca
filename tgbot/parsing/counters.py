"""What follows /count, /xp or /blood: a number and a reason, after a counter's name if it has one."""

import re
from dataclasses import dataclass

from core.refusal import Refusal, require
from core.sheet.sheet import MAX_COUNTER
from core.value import MAX_NAME, MAX_PHRASE
from tgbot.i18n.word_forms import words
from tgbot.parsing.names import amount
from tgbot.parsing.unreadable import Unreadable

_CHANGE = re.compile(
    r"(?P<name>.+?)(?:[ :=]+|(?=\+))(?:(?P<sign>[+−–-]) ?)?(?P<number>[0-9]+)"
    r"(?:(?: ?/ ?| (?:of|out of|из) )(?P<top>[0-9]+))?"
    r"(?:(?:[,:]? | ?#)[ #]*(?P<reason>.*))?"
)
_BARE_CHANGE = re.compile(r"(?:(?P<sign>[+−–-]) ?)?(?P<number>[0-9]+)(?![^\s,:#])[\s,:#]*(?P<reason>.*)", re.DOTALL)
_ODD_NUMBER = re.compile(r" [+−–-]?[0-9]")
# A second number would be lost in the reason.
_NUMBER = re.compile(r"[+−–/-]? ?[0-9]+(?!\S)")


@dataclass(frozen=True)
class TypedCount:
    name: str
    # With none, the counter is only named.
    number: int | None = None
    signed: bool = False
    top: int | None = None
    reason: str = ""

    def applied_to(self, old: int | None) -> int:
        start = old if self.signed else None
        return (start or 0) + (self.number or 0)


def number(text: str, low: int) -> int:
    is_within = len(text) <= len(str(MAX_COUNTER)) and int(text) >= low
    require(is_within, Unreadable.AMOUNT, low=low, high=MAX_COUNTER)
    return int(text)


def _with_sign(typed: re.Match[str], size: int) -> int:
    return size if typed["sign"] in ("+", None) else -size


def read(text: str, example: str) -> TypedCount:
    text = " ".join(text.split())
    require(len(text) <= MAX_NAME + MAX_PHRASE, Unreadable.TOO_LONG, limit=MAX_NAME + MAX_PHRASE)
    typed = _CHANGE.fullmatch(text)
    name = (typed["name"] if typed else text).strip(' «»“”"')
    require(any(not each.isdecimal() for each in words(name)), Unreadable.LEFT_OVER, text=text, example=example)
    if typed is None:
        require(not _ODD_NUMBER.search(text), Unreadable.LEFT_OVER, text=text, example=example)
        return TypedCount(name)
    reason = typed["reason"] or ""
    is_clear = not _NUMBER.match(reason) and not (typed["sign"] and typed["top"])
    require(is_clear, Unreadable.LEFT_OVER, text=text, example=example)
    size = number(typed["number"], 0)
    top = number(typed["top"], 1) if typed["top"] else None
    return TypedCount(name, _with_sign(typed, size), bool(typed["sign"]), top, reason)


def read_points(text: str, example: str, low: int, high: int) -> TypedCount:
    """For points that the command itself names."""
    typed = _BARE_CHANGE.fullmatch(text)
    if typed is None or _NUMBER.match(typed["reason"]):
        raise Refusal(Unreadable.LEFT_OVER, text=text, example=example)
    size, reason = amount(typed["number"], low, high), " ".join(typed["reason"].split())
    return TypedCount("", _with_sign(typed, size), bool(typed["sign"]), reason=reason)

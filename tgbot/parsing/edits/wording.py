"""The shape of a typed edit, whatever it names: its verb, its name, its sign and its number."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import any_of

GLOSSARY = "edits"


def any_spelling(glossary: str, *keys: str) -> str:
    return any_of(name for key in keys for name in spellings(glossary, key))


def _word(*keys: str) -> str:
    return any_spelling(GLOSSARY, *keys)


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


DASHES = "-−–—"
_NUMBER = r"(?P<number>[0-9]{1,6})"
_BULLET = re.compile(r"^(?:[•*·] ?|\d{1,2}[.)] )(?=[^\W\d])")
_DASH_BULLET = re.compile(rf"[{DASHES}] (?=[^\W\d])")
_SEPARATOR = re.compile(r"(?:[,;·]|\. )(?![^()]*\))")
_AND = _pattern(rf" {_word('and')} (?![^()]*\))")
_VERB = _pattern("|".join(f"(?P<{verb}>{_word(verb)}):? " for verb in ("set", "add", "remove", "spend")))
_HALF = {half: _pattern(rf"^{_word(half)} | {_word(half)}$") for half in ("left", "rating")}
_DOTS = re.compile(r"([●•⬤⚫]+)[○◯⚪]*$")
# What is written around a number and says nothing more, and what stands in its place.
_TRIMMINGS = (
    (_pattern(rf"(?<=\d)-?{_word('th')}\b"), ""),
    (_pattern(rf"(?<=\d) {_word('dots')}\b(?: {_word('of')}\b)?|(?<=\d)%"), ""),
    (_pattern(r"\((\+?\d+)\)$"), r" \1"),
    (_pattern(rf"(?:\d+ ?)?(?:->|=>|→)| {_word('to')}(?= \d)"), " ="),
    (_pattern(rf"(?<=\d) {_word('towards')}(?= [^\W\d])"), ""),
    (_pattern(rf" {_word('by')}(?= \d)"), ""),
    (_pattern(r"(?<= )[xх×] ?(?=\d)|(?<=\d) ?[xх×](?= )"), ""),
)
_NAME_FIRST = re.compile(
    rf"(?P<name>[^\W\d].*?)(?P<link> ?[:=]? ?(?P<sign>[{DASHES}+]=?)? ?){_NUMBER}(?: ?/ ?(?P<out_of>[0-9]{{1,6}}))?"
)
_NUMBER_FIRST = re.compile(rf"(?P<sign>[{DASHES}+])? ?{_NUMBER} ?(?P<name>[^\W\d].*)")
_AFTER_A_NUMBER = re.compile(rf"(?<=\d) (?=[{DASHES}+]?[^\W\d])")


class EditSign(Enum):
    NONE = auto()
    PLUS = auto()
    MINUS = auto()
    # A dash that may be a minus or punctuation: `blood - 1`, `blood-1`.
    DASH = auto()


_VERBS = {"add": EditSign.PLUS, "remove": EditSign.MINUS, "spend": EditSign.MINUS}
_MARKS = {"+": EditSign.PLUS} | dict.fromkeys(DASHES, EditSign.MINUS)


@dataclass(frozen=True)
class Wording:
    name: str
    sign: EditSign = EditSign.NONE
    number: int | None = None
    out_of: int | None = None
    number_first: bool = False
    verb: str | None = None
    # The dash touches the number: `strength-1`.
    tight: bool = False

    @property
    def amount(self) -> int:
        return (self.number or 0) * (-1 if self.sign in (EditSign.MINUS, EditSign.DASH) else 1)


def parts(text: str) -> list[str]:
    """What stands between commas and on separate lines. A list's bullets are left out."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    # Dashes down the margin remove things, unless they also stand before ratings.
    if all(map(_DASH_BULLET.match, lines)) and any(line[-1].isdecimal() for line in lines) and lines[1:]:
        lines = [line[2:] for line in lines]
    return [part for line in lines for each in _SEPARATOR.split(_BULLET.sub("", line)) if (part := each.strip(" .!"))]


def joined(text: str) -> list[str]:
    """The sides of an "and"."""
    return _AND.split(text)


def numbered(text: str) -> list[str]:
    """`strength 3 dexterity 4`, cut after each number."""
    return [text] if _NUMBER_FIRST.match(text) or _VERB.match(text) else _AFTER_A_NUMBER.split(text)


def half(name: str) -> tuple[str, str | None]:
    """`current willpower` as the trait's name, and "left" or "rating"."""
    return next(((word.sub("", name), half) for half, word in _HALF.items() if word.search(name)), (name, None))


def _sign(written: re.Match[str]) -> EditSign:
    sign, link = written["sign"] or "", written["link"]
    if sign in tuple(DASHES) and (link.endswith(" ") or link == sign or sign == "—"):
        return EditSign.DASH
    return _MARKS.get(sign[:1], EditSign.NONE)


def bare(text: str) -> Wording:
    """As a name alone, even if it holds a number: `-Glock 17`."""
    if verb := _VERB.match(text):
        return Wording(text[verb.end() :], _VERBS.get(str(verb.lastgroup), EditSign.NONE), verb=verb.lastgroup)
    return Wording(text[1:].strip(), _MARKS[text[0]]) if text[0] in _MARKS else Wording(text)


def rated(text: str) -> Wording | None:
    """None if it has no number, or signs that contradict each other."""
    said = bare(text) if _VERB.match(text) else Wording(text)
    text = _DOTS.sub(lambda dots: f" {len(dots[1])}", said.name)
    for trimming, instead in _TRIMMINGS:
        text = trimming.sub(instead, text)
    text = " ".join(text.split())
    if written := _NUMBER_FIRST.fullmatch(text):
        sign, sets, out_of = _MARKS.get(written["sign"], EditSign.NONE), False, None
    elif written := _NAME_FIRST.fullmatch(text):
        sign, out_of = _sign(written), int(written["out_of"]) if written["out_of"] else None
        sets = "=" in written["link"] and not written["sign"]
    else:
        return None
    name = written["name"]
    if sign is EditSign.NONE and not sets:
        sign = said.sign
    elif not sets and said.sign not in (EditSign.NONE, sign):
        return None
    # Matching ignores punctuation, so a stray sign would be lost.
    if re.search(rf"[^\w).]$|\d|[+=/*]| [{DASHES}]", name):
        return None
    if out_of is not None and sign not in (EditSign.NONE, EditSign.DASH):
        return None
    tight = written.end("sign") == written.start("number")
    return Wording(name, sign, int(written["number"]), out_of, written.re is _NUMBER_FIRST, said.verb, tight)

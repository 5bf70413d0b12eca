"""A line as labels with their values: `Brawl (boxing) ●●●○○ 3, Melee: 2`."""

import re
from dataclasses import dataclass, field

from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text.lines import EMPTY, FILLED
from tgbot.parsing.text.remarks import is_remark

ORDINAL = r"(?i:st|nd|rd|th|-?(?:ое|ого|го|ой|е|й))\b"
_DOTS = r"[●○](?: ?[●○])*(?:[oOоО0]+\b)?|\*(?: ?\*)*(?:○+|[oOоО0]+\b)?"
_NUMBER = rf"\d{{1,6}}(?:(?: ?/ ?| (?:out of|of|из) )\d{{1,6}}|{ORDINAL}|%)?"
_TOKEN = re.compile(
    r"(?P<aside>\([^()]*\)|\[[^\[\]]*\])"
    # Signed, fractional, or a range.
    r"|(?P<odd>(?:\+ ?|(?<=[\s:])[-–])\d+|\d+(?:[-–.,]\d+)+|\d{7,}|0\d\d+)"
    rf"|(?P<dots>{_DOTS})|(?P<number>{_NUMBER})"
    r"|(?P<word>[^\W\d_]+(?:[-'’][^\W\d_]+)*)"
    r"|(?P<cell>\|)|(?P<comma>[,;·])|(?P<colon>[:=]|[-–—](?=\s))|(?P<slash>[/&])"
    r"|(?P<filler>[-–—\s._\"«»“”])|(?P<sign>.)"
)
_VALUE = re.compile(rf"{_DOTS}|{_NUMBER}")
# A footnote's star after a word or a digit, and a bullet between two entries.
_FOOTNOTE = re.compile(r"(?<=\d)\*(?!\*)|[†‡]|(?<=[^\W\d])\*(?=[\s:|]+[\d●○])")
_SEPARATING_DOT = re.compile(r"(?<=\d) ● (?=[^\W\d])")
_FULL_SCALES = (5, 8, 9, 10)
_UNITS = Lexicon(["dots"], HEADINGS)
_POOL_WORDS = Lexicon(["points_left", "points_gone", "points_burnt", "column_max"], HEADINGS)
_POOL_WORD = f"(?:{_POOL_WORDS.pattern('points_left')}|{_POOL_WORDS.pattern('points_gone')})"
# `Willpower 5, current 2` says the same as `Willpower 5 (current 2)`.
_POOL_CLAUSE = re.compile(rf"(?<=[\d●○])[,;] ({_POOL_WORD}:? \d+|\d+ {_POOL_WORD})(?=$|[,;])", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"(?P<before>\D*)(?P<number>\d{1,3})(?P<after>\D*)")


@dataclass
class ListItem:
    # What parts it from the entry before: "cell", "comma", "colon" or nothing.
    after: str = ""
    text: str = ""
    words: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    bracketed: list[str] = field(default_factory=list)
    # What is left of a pool, where that is said apart from its size: `6 (4 current)`.
    left: int | None = None
    # It holds a sum, a question mark or the like.
    odd: bool = False

    @property
    def label(self) -> str:
        return " ".join(self.words)

    @property
    def rated(self) -> bool:
        return bool(self.values or self.bracketed)

    def _add_aside(self, inside: str) -> None:
        number, _, unit = inside.partition(" ")
        worded = _ONE_NUMBER.fullmatch(inside)
        word = worded and self.values and _POOL_WORDS.get(worded["before"] + worded["after"])
        if _VALUE.fullmatch(inside):
            self.bracketed.append(inside)
        elif worded and word == "points_left":
            self.left = int(worded["number"])
        elif worded and word == "points_gone":
            self.left = max(numbers(self.values[-1]), default=0) - int(worded["number"])
            self.odd |= self.left < 0 or "/" in self.values[-1]
        elif word == "points_burnt":
            # The number before it may be from before the loss or after it.
            self.odd = True
        elif worded and word and self.values[-1].isdecimal():
            self.values[-1] += f"/{worded['number']}"
        elif number.isdecimal() and _VALUE.fullmatch(number) and _UNITS.get(unit):
            self.bracketed.append(number)
        else:
            self.asides.append(inside)
            self.odd |= not is_remark(inside)

    def add(self, kind: str, token: str) -> None:
        if kind == "word":
            self.words.append(token)
        elif kind in ("dots", "number"):
            self.values.append(token)
        elif kind == "aside":
            self._add_aside(token[1:-1].strip())
        else:
            self.odd = True


def entries(text: str) -> list[ListItem]:
    text = _SEPARATING_DOT.sub(", ", _FOOTNOTE.sub("", _POOL_CLAUSE.sub(r" (\1)", text)))
    found = [ListItem()]
    start, gap = 0, ""
    for token in _TOKEN.finditer(text):
        kind, entry = token.lastgroup or "", found[-1]
        if kind == "slash" and not entry.rated:
            entry.words.append("/")
        elif kind in ("cell", "comma", "colon", "slash"):
            gap = gap if gap == "cell" else "comma" if kind == "slash" else kind
        elif kind != "filler":
            if kind == "word" and entry.values and not gap and _UNITS.get(token[0]):
                continue
            if kind == "word" and (entry.values or entry.bracketed or (gap and entry.text)):
                found.append(entry := ListItem(gap))
                start = token.start()
            # One star that touches a word may be a dot or a footnote.
            footnote = token[0] == "*" and text[: token.start()][-1:].isalpha()
            entry.add("sign" if footnote else kind, token[0])
            entry.text, gap = text[start : token.end()].strip("| "), ""
    return found


def is_dots(value: str) -> bool:
    return not value[0].isdecimal()


def is_value(text: str) -> bool:
    return _VALUE.fullmatch(text) is not None


def numbers(value: str) -> tuple[int, ...]:
    """One number, the two of a fraction, or none for dots that are not filled from the left."""
    if not is_dots(value):
        return tuple(map(int, re.findall(r"\d+", value)))
    dots = value.replace(" ", "").replace("*", FILLED)
    rest = dots.lstrip(FILLED)
    # A few empty dots alone may be all that someone's keyboard had.
    if FILLED in rest or (dots.startswith(EMPTY) and len(dots) not in _FULL_SCALES):
        return ()
    return (len(dots) - len(rest),)

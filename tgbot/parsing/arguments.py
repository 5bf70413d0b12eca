"""Sharing a command's words out among its arguments. Every word is used, or refused by name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from typing import Any, Generic

from core.dice.formula import Formula
from core.dice.group import DiceGroup
from core.refusal import Refusal, require
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Words
from tgbot.i18n.matching import (
    Vocabulary,
    any_of,
    beginning,
    called,
    exactly,
    fold,
    matches,
    nearly,
    resembling,
    tokens,
    vocabulary,
)
from tgbot.parsing.names import QUOTES, K, Unclear, amount
from tgbot.parsing.unreadable import Unreadable

# "+ 2" is one word, and "knife+2" is two. A minus inside a word is a hyphen.
_WORD = re.compile(r"[+−–-] ?\d+(?=[\s,+]|$),?|(?:(?!\+\d)\S)+|\S+")
_SIGNED = re.compile(r"([+−–-]) ?([0-9]+),?")
_NUMBER = re.compile(r"[xх×]?([0-9]+)[xх×]?,?")
_ENDS_LIKE_A_NUMBER = re.compile(r"(?:^|[+−–-])[xх×]?\d+,?$")
_LONGEST_UNKNOWN = 4
_TERM = re.compile(r"([+−–-]?) ?(?:([0-9]{0,3})[dкд]([0-9]{1,4})|([0-9]{1,3}))")
_DICE = re.compile(r"[0-9]{0,3}[dкд][0-9]{1,4}(?: ?[+−–-] ?(?:[0-9]{0,3}[dкд][0-9]{1,4}|[0-9]{1,3}))*,?")
_LONGEST_PHRASE = 8
_LONGEST_MEASURE = 4

# What a reading costs. The cheapest one wins, and from `_FAULT` up it is only good for naming the fault.
_EXACT, _ROUGH, _FREE, _FAULT = 0, 1, 2, 10


@dataclass(frozen=True)
class Name(Generic[K]):
    """One of some known things, by its name, a beginning, or a small typo."""

    known: Vocabulary[K]
    label: Callable[[K], str] = str
    # Those that are preferred when several fit, and the only ones that get a button.
    offered: Collection[K] | None = None
    # Written in full, it is never taken for the last word of the free text before it, unless that is in quotes.
    ends_text: bool = False
    # A typo in a character's name may be somebody else's name, so it is asked about.
    of_character: bool = False

    def fitting(self, typed: str) -> list[K]:
        """By a beginning, or in another grammatical case."""
        return ([] if self.of_character else beginning(typed, self.known)) or called(typed, self.known)

    def perhaps(self, typed: str) -> list[K]:
        return (resembling if self.of_character else nearly)(typed, self.known)

    def surely(self, typed: str) -> list[K]:
        return ([] if self.of_character else matches(typed, self.known)) or called(typed, self.known)


def glossary_name(_: Words, keys: Iterable[str]) -> Name[str]:
    return Name(vocabulary(_.game, keys), _.name)


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    # The glossary's key for words that may stand beside it, as in "for 2 turns".
    unit: str = ""
    # Whether a sum of dice may stand for it. That comes back as a `Formula`, not yet rolled.
    dice: bool = False


@dataclass(frozen=True)
class Signed:
    """It may stand between any of the other arguments, and several add up."""

    limit: int


@dataclass(frozen=True)
class Measure:
    """A number and its unit, `40m` or `40 m`. It may stand between any of the other arguments."""

    limit: int
    # The glossary's key for the unit.
    unit: str
    # Whether it may say which way, as `at 40m ahead` does. `40m behind` is negative.
    directed: bool = False

    def fits(self, text: str) -> bool:
        return bool(re.fullmatch(self._pattern, fold(text)))

    def size(self, text: str) -> int:
        require(not re.search(r"\d[.,]\d", text), Unreadable.FRACTION, text=text)
        size = amount("".join(filter(str.isdecimal, fold(text))), 0, self.limit)
        return -size if re.search(rf"^[−–-]|{_any_of('behind')}", fold(text)) else size

    @cached_property
    def _pattern(self) -> str:
        size = rf"[0-9]+(?:[.,][0-9]+)? *{_any_of(self.unit)}"
        if not self.directed:
            return rf"(?:{_any_of('by_metres')} +)?{size}[.,]?"
        size, way = rf"(?:{_any_of('at_metres')} +)?{size}\.?", _any_of("ahead", "behind")
        return rf"(?:{way} +{size}|{size},? +{way}|{size}|[+−–-] ?{size})[.,]?"


def _any_of(*keys: str) -> str:
    return any_of(fold(word) for key in keys for word in spellings(SHARED, key))


# How far from the party somebody stands. The rules say where the line ends.
DISTANCE = Measure(999_999, "metres", directed=True)


@dataclass(frozen=True)
class Keywords(Generic[K]):
    """Any of some phrases, each written in full. They may stand between any of the other arguments."""

    known: Vocabulary[K]


@dataclass(frozen=True)
class Text:
    """Anything with a letter in it."""

    # Without them, a number in the wrong place is refused instead of becoming part of a name.
    numbers: bool = True


Argument = Name[Any] | Number | Signed | Measure | Keywords[Any] | Text


@dataclass(frozen=True, order=True)
class _Reading:
    cost: int = 0
    # Of two readings that cost the same, the one whose earlier arguments are longer.
    lengths: tuple[int, ...] = ()
    # Each argument that was given, or None for words left over, with its first word and the one after its last.
    spans: tuple[tuple[int | None, int, int], ...] = field(default=(), compare=False)

    def after(self, cost: int, argument: int | None, start: int, end: int) -> "_Reading":
        return _Reading(self.cost + cost, (start - end, *self.lengths), ((argument, start, end), *self.spans))


class _Reader:
    def __init__(self, text: str, arguments: Sequence[Argument], required: Collection[int]) -> None:
        self.text = text
        self.arguments = arguments
        self.required = required
        self.places = [each.span() for each in _WORD.finditer(text)]
        self.words = [text[start:end] for start, end in self.places]
        self.signed = next((at for at, each in enumerate(arguments) if isinstance(each, Signed)), None)
        self.measures = dict(self._measures())
        self.keywords = dict(self._keywords())
        self.best = cache(self._best)

    def _measures(self) -> Iterator[tuple[int, tuple[int, int]]]:
        """The first word of each, with its argument and where it ends."""
        for argument, each in enumerate(self.arguments):
            if isinstance(each, Measure):
                for at, size in product(range(len(self.words)), range(1, _LONGEST_MEASURE + 1)):
                    if each.fits(self.slice(at, at + size)):
                        yield at, (argument, at + size)

    def _keywords(self) -> Iterator[tuple[int, tuple[int, int]]]:
        """The same for keywords. Of two that begin at one word, the longer comes last."""
        for argument, each in enumerate(self.arguments):
            if isinstance(each, Keywords):
                spelt = {tokens(name) for names in each.known.values() for name in names}
                for at, size in product(range(len(self.words)), range(1, _LONGEST_PHRASE + 1)):
                    typed = self.slice(at, at + size)
                    # Matching skips punctuation, and "-wp" must spend nothing.
                    if typed and tokens(typed) in spelt and typed[0] not in "-−–":
                        yield at, (argument, at + size)

    def slice(self, start: int, end: int) -> str:
        return self.text[self.places[start][0] : self.places[end - 1][1]] if start < end <= len(self.words) else ""

    def _best(self, argument: int, at: int) -> _Reading:
        """The cheapest reading of the words from `at` as the arguments from that one on."""
        readings = []
        if self.signed is not None and at < len(self.words) and _SIGNED.fullmatch(self.words[at]):
            readings.append(self.best(argument, at + 1).after(_EXACT, self.signed, at, at + 1))
        if at in self.measures:
            measure, end = self.measures[at]
            readings.append(self.best(argument, end).after(_EXACT, measure, at, end))
        if argument == len(self.arguments):
            left = len(self.words) - at
            readings.append(_Reading().after(_FAULT + 2 + left, None, at, at + left) if left else _Reading())
        elif argument == self.signed or argument not in self.required:
            readings.append(self.best(argument + 1, at))
        else:
            readings.append(self.best(argument + 1, at).after(_FAULT, argument, at, at))
        if argument < len(self.arguments):
            for cost, end in self._fit(self.arguments[argument], at):
                readings.append(self.best(argument + 1, end).after(cost, argument, at, end))
        if at in self.keywords:
            keywords, end = self.keywords[at]
            readings.append(self.best(argument, end).after(_EXACT, keywords, at, end))
        return min(readings)

    def _fit(self, argument: Argument, at: int) -> Iterator[tuple[int, int]]:
        """The ways for an argument to begin at that word: each one's cost, and where it ends."""
        match argument:
            case Name():
                yield from self._names(argument, at)
            case Number(unit=unit, dice=dice):
                ends = range(at + 1, min(at + _LONGEST_PHRASE, len(self.words)) + 1)
                yield from ((_EXACT, end) for end in ends if dice and _DICE.fullmatch(fold(self.slice(at, end))))
                beside = set(map(fold, spellings(SHARED, unit))) - {""}
                led = fold(self.slice(at, at + 1)) in beside
                if _NUMBER.fullmatch(self.slice(at + led, at + led + 1)):
                    end = at + led + 1
                    # Cheaper when it is led by its unit, which would otherwise end the text before it.
                    yield _EXACT - led, end + (fold(self.slice(end, end + 1)) in beside)
            case Text(numbers=numbers):
                for end in range(at + 1, len(self.words) + 1):
                    if end - 1 in self.measures or (not numbers and _ENDS_LIKE_A_NUMBER.search(self.words[end - 1])):
                        break
                    if not _ENDS_LIKE_A_NUMBER.fullmatch(self.words[at]):
                        yield _FREE, end

    def _names(self, name: Name[Any], at: int) -> Iterator[tuple[int, int]]:
        longest = max((len(each.split()) + 1 for names in name.known.values() for each in names), default=0)
        ends = range(at + 1, min(at + max(longest, _LONGEST_UNKNOWN), len(self.words)) + 1)
        fits: list[tuple[int, int]] = []
        for end in ends:
            typed = self.slice(at, end)
            is_literal = any(typed in names for names in name.known.values())
            # Matching skips punctuation, and would take "thug +1" for Thug 1.
            if not is_literal and (any(map(_SIGNED.fullmatch, self.words[at:end])) or not tokens(typed)):
                continue
            # "Thug 2 m" is a thug two metres away.
            holds_a_measure = not self.measures.keys().isdisjoint(range(at, end))
            if holds_a_measure and (not is_literal or end - 1 in self.measures):
                continue
            if name.ends_text and typed.endswith(tuple(QUOTES)):
                continue
            # A typo must not swallow the next word, nor a keyword before it: "to thugs" is no slip of "thugs".
            may_slip = all(cost >= _FAULT for cost, _ in fits) and (at not in self.keywords or end == at + 1)
            if exactly(typed, name.known):
                # The longest exact name wins: "Thug 2" is never a thug and a 2.
                fits = [(_EXACT - name.ends_text, end)]
            elif name.fitting(typed) or (may_slip and name.perhaps(typed)):
                fits.append((_ROUGH, end))
            elif not _NUMBER.fullmatch(self.words[at]) and all(cost > _EXACT for cost, _ in fits):
                fits.append((_FAULT + end - at, end))
        yield from fits

    def value(self, argument: Argument, start: int, end: int) -> Any:
        typed = self.slice(start, end)
        match argument:
            case Name():
                return self._named(argument, start, end)
            case Keywords():
                return exactly(typed, argument.known)[0]
            case Number() if _DICE.fullmatch(fold(typed)):
                return _formula(fold(typed))
            case Number():
                return amount("".join(filter(str.isdecimal, typed)), argument.low, argument.high)
            case Measure():
                return argument.size(typed)
            case Signed():
                return ("" if typed[0] == "+" else "-") + "".join(filter(str.isdecimal, typed))
        return typed

    def _named(self, name: Name[K], start: int, end: int) -> K:
        typed, offered = self.slice(start, end), name.known if name.offered is None else name.offered
        sure = name.surely(typed)
        found = sure or name.perhaps(typed)
        preferred = [key for key in found if key in offered]
        if sure and len(preferred or found) == 1:
            return (preferred or found)[0]
        around = self.slice(0, start), self.slice(end, len(self.words))
        raise Unclear(typed, [name.label(key) for key in preferred or offered], fitting=bool(preferred), around=around)


def _formula(text: str) -> Formula:
    groups = []
    for sign, count, sides, number in _TERM.findall(text):
        group = (int(count or 1), int(sides)) if sides else (int(number), None)
        groups.append(DiceGroup(1 if sign in ("", "+") else -1, *group))
    return Formula(tuple(groups))


def read(text: str, arguments: Sequence[Argument], required: Collection[int], example: str) -> dict[int, Any]:
    """The value of each argument that was given, by its position. `example` goes into a refusal."""
    reader = _Reader(text, arguments, required)
    spans = reader.best(0, 0).spans
    for at, start, end in spans:
        if at is None:
            raise Refusal(Unreadable.LEFT_OVER, text=reader.slice(start, end), example=example)
    given = [(at, arguments[at], start, end) for at, start, end in spans if at is not None]
    # A missing name is asked for with buttons.
    is_short = any(start == end and not isinstance(each, Name) for _, each, start, end in given)
    if is_short or (reader.signed in required and all(at != reader.signed for at, *_ in given)):
        raise Refusal(Unreadable.INCOMPLETE, example=example)
    values: dict[int, Any] = {}
    for at, argument, start, end in given:
        value = reader.value(argument, start, end)
        if isinstance(argument, Signed):
            value = amount(value, -argument.limit, argument.limit) + values.get(at, 0)
            amount(str(value), -argument.limit, argument.limit)
        elif isinstance(argument, Keywords):
            value = (*values.get(at, ()), value)
        elif at in values:
            raise Refusal(Unreadable.LEFT_OVER, text=reader.slice(start, end), example=example)
        values[at] = value
    return values

"""Armour as it is printed or typed: `Flak coat (Arms 3, Body 4)`, `Old plate 3 body, arms`."""

from collections import defaultdict
from typing import Literal

from core.dark_heresy.sheet.gear import Armour
from core.value import MAX_NAME
from tgbot.i18n.matching import tokens
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import lists

Part = Literal["head", "arm", "body", "leg"]
PARTS: tuple[Part, ...] = ("head", "arm", "body", "leg")
_MOST_POINTS = 50
_WORDS = Lexicon((*PARTS, "all", "primitive", "holy", "and", "damage"), "dark_heresy", HEADINGS)


def _terms(details: str) -> list[int | str | None]:
    phrases = _WORDS.phrases(tokens(details))
    return [int(phrase) if phrase.isdecimal() and len(phrase) < 5 else key for key, phrase in phrases]


def is_detail(text: str) -> bool:
    return None not in _terms(text)


def at_fault(text: str) -> list[str]:
    phrases = _WORDS.phrases(tokens(lists.name_and_details(text)[1]))
    return [phrase for key, phrase in phrases if key is None and not phrase.isdecimal()]


def _points(details: str) -> dict[Part, int]:
    """Each number goes with the locations after it or, if a location comes first, with those before it."""
    terms = [term for term in _terms(details) if term not in ("primitive", "holy", "and", "damage")]
    if not terms or None in terms:
        return {}
    ordered = terms if isinstance(terms[0], int) else terms[::-1]
    if not isinstance(ordered[0], int) or isinstance(ordered[-1], int):
        return {}
    points: dict[Part, int] = {}
    number, used = 0, True
    for term in ordered:
        if isinstance(term, int):
            if not used or term > _MOST_POINTS:
                return {}
            number, used = term, False
            continue
        used = True
        for part in PARTS:
            if term in (part, "all") and points.setdefault(part, number) != number:
                return {}
    return points


def pieces(name: str, details: str) -> list[Armour]:
    """A piece has one number, so armour that is thicker in places becomes several."""
    points = _points(details)
    covered: dict[int, list[Part]] = defaultdict(list)
    for part in PARTS:
        if points.get(part):
            covered[points[part]].append(part)
    primitive, holy = (word in _terms(details) for word in ("primitive", "holy"))
    return [
        Armour(
            name if len(covered) == 1 else f"{name[: MAX_NAME - 5]} ({number})", number, tuple(parts), primitive, holy
        )
        for number, parts in covered.items()
    ]


def custom(text: str) -> list[Armour]:
    return next((found for name, details in lists.cuts(text) if (found := pieces(name, details))), [])


def differs(known: Armour, details: str) -> bool:
    if points := _points(details):
        return {part: number for part, number in points.items() if number} != dict.fromkeys(known.covers, known.points)
    return any(isinstance(term, int) and term != known.points for term in _terms(details))


def stem(piece: Armour) -> str:
    """The name that the pieces of one suit share."""
    return piece.id.removesuffix(f" ({piece.points})").casefold()

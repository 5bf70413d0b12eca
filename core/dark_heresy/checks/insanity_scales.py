"""The scales of Insanity and Corruption, and what a Fate re-roll must be able to take back."""

from typing import NamedTuple

from core.fight.sums import Sum
from core.sheet.sheet import Effect
from core.value import Value

INSANITY, CORRUPTION = "insanity", "corruption"
# At this many points of either, a character leaves play.
LOST = 100
MUTATES_AT = (31, 61, 91)


class Degree(NamedTuple):
    begins: int
    key: str
    # To the test that every tenth point brings.
    modifier: int
    disorder: str = ""


DEGREES = {
    INSANITY: (
        Degree(0, "", 10),
        Degree(10, "unsettled", 10),
        Degree(40, "disturbed", 0, "minor_disorder"),
        Degree(60, "unhinged", -10, "severe_disorder"),
        Degree(80, "deranged", -20, "acute_disorder"),
        Degree(LOST, "leaves_play", -20),
    ),
    CORRUPTION: (
        Degree(0, "", 0),
        Degree(1, "tainted", 0),
        Degree(31, "soiled", -10),
        Degree(61, "debased", -20),
        Degree(91, "profane", -30),
        Degree(LOST, "leaves_play", -30),
    ),
}


def degree(scale: str, points: int) -> Degree:
    return next(each for each in reversed(DEGREES[scale]) if each.begins <= points)


def entered(scale: str, old: int, new: int) -> list[Degree]:
    return [each for each in DEGREES[scale] if old < each.begins <= new]


def tests_due(scale: str, old: int, new: int) -> list[str]:
    """The named checks that a gain brings."""
    if new >= LOST:
        return []
    tens = new // 10 - old // 10
    if scale == INSANITY:
        return ["trauma"] * tens
    return ["malignancy"] * tens + ["mutation" for points in MUTATES_AT if old < points <= new]


class Mind(Value):
    """Everything about a character that a failed test of Fear, Trauma or Malignancy can change."""

    insanity: int
    corruption: int
    traits: dict[str, int]
    malignancies: tuple[int, ...]
    mutation_tests: tuple[str, ...]
    effects: tuple[Effect, ...]
    traumas: tuple[Effect, ...]
    dropped: tuple[str, ...]


class Reprieve(Value):
    """A failed named check that Fate can re-roll, for as long as the character's mind is as the check left it."""

    check: str
    rating: int
    terms: Sum
    before: Mind
    after: Mind

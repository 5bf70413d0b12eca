"""Tests outside the order of turns."""

from collections.abc import Collection
from dataclasses import dataclass

from core.dark_heresy.sheet import Fighter, Sheet
from core.dark_heresy.tests import chance, degrees, passes, target_number
from core.dark_heresy.traits import CHARACTERISTICS, SKILLS
from core.dice.source import Dice
from core.fight.checks import Check, Checks
from core.fight.events import Event
from core.fight.sums import Sum, Term, total
from core.refusal import Why, require

_HIGHEST_TARGET = 200
_DEGREES_SHOWN = 4


@dataclass(frozen=True)
class Checked(Event):
    terms: Sum
    roll: int
    passed: bool
    degrees: int


@dataclass(frozen=True)
class CheckOdds(Event):
    terms: Sum
    to_pass: float
    # The chance of at least one degree, of at least two, and so on.
    degrees: tuple[float, ...]


def _terms(who: Fighter, check: Check) -> Sum:
    require(check.difficulty is None, Why.BAD_OPTION, key="difficulty")
    require(not check.willpower, Why.BAD_OPTION, key="willpower")
    require(not check.traits[1:], Why.BAD_OPTION, key="".join(check.traits[1:2]))
    if check.traits:
        return target_number(who, check.traits[0], ("modifier", check.number))
    require(0 < check.number <= _HIGHEST_TARGET, Why.OUT_OF_RANGE, key="target", low=1, high=_HIGHEST_TARGET)
    return (Term("target", check.number),)


class DarkHeresyChecks(Checks[Sheet]):
    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*CHARACTERISTICS, *SKILLS)

    def roll(self, who: Fighter, check: Check, dice: Dice) -> tuple[Event, Sheet]:
        terms = _terms(who, check)
        roll = dice.roll("check", 100)
        return Checked(terms, roll, passes(roll, total(terms)), degrees(roll, total(terms))), who.sheet

    def odds(self, who: Fighter, check: Check) -> Event:
        terms = _terms(who, check)
        margins = [degrees(roll, total(terms)) for roll in range(1, 101) if passes(roll, total(terms))]
        wanted = range(1, min(max(margins), _DEGREES_SHOWN) + 1)
        return CheckOdds(terms, chance(terms), tuple(sum(each >= n for each in margins) / 100 for n in wanted))

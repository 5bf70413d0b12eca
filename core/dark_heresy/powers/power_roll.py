"""The Power Roll. It is no test, so Fate, Fatigue and effects do not touch it."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from core.dark_heresy.powers.events import PowerRolled
from core.dark_heresy.powers.rows import FOCUSES, Power
from core.dark_heresy.sheet.sheet import Fighter
from core.dice import odds
from core.dice.source import Dice
from core.fight.events import Who
from core.fight.sums import Sum, open_terms, total

NINE = 9
FOCUS_BONUS = 2
MASTERY_AT, MASTERY_EASES = 10, 5
# By how many powers are sustained. With one more than these, no other can be used.
SUSTAINING = (0, -4, -8, -16)
MOST_SUSTAINED = len(SUSTAINING)


@cache
def _totals(dice: int) -> odds.Odds:
    return odds.repeat(odds.die(10), dice)


def sustained(who: Fighter) -> list[Power]:
    """A sustained power is an effect of its own name on the psyker, so it lasts between fights too."""
    return [power for power in who.sheet.powers if power.sustained and who.has(power.id)]


@dataclass(frozen=True)
class PowerRoll:
    who: Fighter
    power: Power
    terms: Sum
    threshold: int

    @classmethod
    def of(cls, who: Fighter, power: Power, *, invoked: bool = False) -> Self:
        sheet, bonus = who.sheet, who.sheet.bonus("willpower")
        others = sum(each.id != power.id for each in sustained(who))
        terms = open_terms(
            ("willpower_bonus", bonus),
            ("invocation", bonus * invoked),
            ("discipline_focus", FOCUS_BONUS * (FOCUSES.get(power.discipline) in sheet.talents)),
            ("power_well", sheet.talents.count("power_well")),
            ("sustaining", SUSTAINING[min(others, MOST_SUSTAINED - 1)]),
        )
        known = sum(each.discipline is power.discipline for each in sheet.powers)
        mastered = power.discipline in FOCUSES and known >= MASTERY_AT
        return cls(who, power, terms, power.threshold - MASTERY_EASES * mastered)

    def to_work(self, dice: int) -> float:
        return min(odds.at_least(_totals(dice), self.threshold - total(self.terms)), 1)

    def roll(self, source: Dice, dice: int, *, upkeep: bool = False) -> PowerRolled:
        faces = tuple(source.roll(f"upkeep:{self.who.name}" if upkeep else "power", 10) for _ in range(dice))
        worked = sum(faces) + total(self.terms) >= self.threshold
        return PowerRolled(Who.of(self.who), self.power.id, worked, upkeep, faces, self.terms, self.threshold)


def to_roll_nine(dice: int) -> float:
    return 1 - 0.9**dice


def excess(rolled: PowerRolled) -> int:
    return sum(rolled.faces) + total(rolled.terms) - rolled.threshold

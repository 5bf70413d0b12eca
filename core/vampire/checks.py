"""Checks other than attacks: old dice against a difficulty."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from core.dice.formula import MAX_DICE
from core.dice.odds import at_least
from core.dice.source import Dice
from core.fight.checks import Check, Checks
from core.fight.events import Event
from core.fight.sums import Sum, Term, effect_terms, open_terms, total
from core.refusal import Why, require
from core.vampire.dice import DIFFICULTY, Roll, old_dice
from core.vampire.odds import old_odds
from core.vampire.sheet import Fighter, Sheet
from core.vampire.traits import TRAITS
from core.vampire.turn import NoAction, wound_penalty

_SUCCESSES_SHOWN = 5


@dataclass(frozen=True)
class Checked(Event):
    pool: Sum
    roll: Roll


@dataclass(frozen=True)
class CheckOdds(Event):
    pool: Sum
    difficulty: int
    # The chance of at least one success, of at least two, and so on.
    successes: tuple[float, ...]
    botch: float


def _pool(who: Fighter, check: Check) -> tuple[Sum, int]:
    sheet, difficulty = who.sheet, DIFFICULTY if check.difficulty is None else check.difficulty
    require(2 <= difficulty <= 10, Why.OUT_OF_RANGE, key="difficulty", low=2, high=10)
    if check.traits:
        own = (Term(trait, sheet.extras.get(trait, sheet[trait])) for trait in check.traits)
        pool = (*own, *open_terms(("modifier", check.number), ("wounds", -wound_penalty(who))), *effect_terms(who))
    else:
        pool = (Term("own", check.number),)
    require(total(pool) <= MAX_DICE and (check.traits or check.number > 0), Why.DICE_COUNT, limit=MAX_DICE)
    return pool, difficulty


class VampireChecks(Checks[Sheet]):
    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*TRAITS, *sheet.extras)

    def roll(self, who: Fighter, check: Check, dice: Dice) -> tuple[Event, Sheet]:
        (pool, difficulty), sheet = _pool(who, check), who.sheet
        # A sheet that does not track Willpower has none to take a point from.
        if check.willpower and sheet["willpower"]:
            require(sheet.willpower_left, NoAction.NO_WILLPOWER)
            sheet = replace(sheet, willpower_spent=sheet.willpower_spent + 1)
        return Checked(pool, old_dice(dice, "check", total(pool), difficulty, sure=check.willpower)), sheet

    def odds(self, who: Fighter, check: Check) -> Event:
        pool, difficulty = _pool(who, check)
        size, sure = max(total(pool), 0), check.willpower
        wanted = range(1, min(max(size + sure, 1), _SUCCESSES_SHOWN) + 1)
        successes = tuple(at_least(old_odds(size, difficulty), each - sure) for each in wanted)
        botch = 0.0 if sure else ((difficulty - 1) / 10) ** size - ((difficulty - 2) / 10) ** size
        return CheckOdds(pool, difficulty, successes, botch)

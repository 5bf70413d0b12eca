"""Checks other than attacks: old dice against a difficulty."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from core.dice.formula import MAX_DICE
from core.dice.odds import at_least, repeat
from core.dice.source import Dice
from core.fight.checks import INITIATIVE, UNCHANGED, Check, CheckResult, Checks, Settings
from core.fight.events import Event
from core.fight.sums import Sum, Term, effect_terms, open_terms, public, terms_of, total
from core.refusal import Why, require
from core.vampire.dice import DIFFICULTY, Roll, old_dice, soak_dice
from core.vampire.health import Harm
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.odds import old_odds
from core.vampire.sheet import Fighter, Sheet
from core.vampire.soak import HouseRules, soak_pool
from core.vampire.traits import TRAITS
from core.vampire.turn import NoAction, wound_penalty

SOAK = "soak"
_SUCCESSES_SHOWN = 5


@dataclass(frozen=True)
class Checked(CheckResult):
    pool: Sum
    roll: Roll

    def public(self) -> Self:
        return replace(self, pool=public(self.pool))


@dataclass(frozen=True)
class CheckOdds(Event):
    pool: Sum
    difficulty: int
    # The chance of at least one success, of at least two, and so on.
    successes: tuple[float, ...]
    botch: float

    def public(self) -> Self:
        return replace(self, pool=public(self.pool))


def initiative_sum(sheet: Sheet, house_rules: HouseRules) -> Sum:
    celerity = sheet["celerity"] if house_rules["physical_disciplines"] else 0
    return open_terms(("dexterity", sheet["dexterity"]), ("courage", sheet["courage"]), ("celerity", celerity))


def _rating(sheet: Sheet, trait: str) -> int:
    return sheet.extras.get(trait, sheet[trait])


def _pool(who: Fighter, check: Check, house_rules: Settings) -> tuple[Sum, int]:
    difficulty = DIFFICULTY if check.difficulty is None else check.difficulty
    require(2 <= difficulty <= 10, Why.OUT_OF_RANGE, key="difficulty", low=2, high=10)
    if SOAK in check.traits:
        require(len(check.traits) == 1, Why.BAD_OPTION, key=SOAK)
        require(not check.willpower, Why.BAD_OPTION, key="willpower")
        own = soak_pool(who, Harm(check.speciality or Harm.BASHING), {**BY_THE_BOOK, **house_rules})
        pool = (*own, *open_terms(("modifier", check.number)))
    elif check.traits:
        own = tuple(Term(trait, _rating(who.sheet, trait), "own" if who.npc else None) for trait in check.traits)
        wounds = terms_of(who, "own", ("wounds", -wound_penalty(who)))
        pool = (*own, *open_terms(("modifier", check.number)), *wounds, *effect_terms(who))
    else:
        pool = (Term("own", check.number),)
    require(total(pool) <= MAX_DICE and (check.traits or check.number > 0), Why.DICE_COUNT, limit=MAX_DICE)
    return pool, difficulty


def _paid(sheet: Sheet, check: Check) -> Sheet:
    # A sheet that does not track Willpower has none to take a point from.
    if not check.willpower or not sheet["willpower"]:
        return sheet
    require(sheet.willpower_left, NoAction.NO_WILLPOWER)
    return replace(sheet, willpower_spent=sheet.willpower_spent + 1)


class VampireChecks(Checks[Sheet]):
    pools = True

    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*TRAITS, SOAK, *sheet.extras)

    def numbers(self, sheet: Sheet, house_rules: Settings = UNCHANGED) -> Mapping[str, int]:
        initiative = total(initiative_sum(sheet, {**BY_THE_BOOK, **house_rules}))
        return {trait: _rating(sheet, trait) for trait in (*TRAITS, *sheet.extras)} | {INITIATIVE: initiative}

    def roll(self, who: Fighter, check: Check, dice: Dice, house_rules: Settings = UNCHANGED) -> tuple[Event, Sheet]:
        (pool, difficulty), sheet = _pool(who, check, house_rules), _paid(who.sheet, check)
        if SOAK in check.traits:
            return Checked(pool, soak_dice(dice, "check", total(pool), difficulty)), sheet
        return Checked(pool, old_dice(dice, "check", total(pool), difficulty, sure=check.willpower)), sheet

    def odds(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Event:
        pool, difficulty = _pool(who, check, house_rules)
        # A roll that would be refused has no odds.
        _paid(who.sheet, check)
        size, sure, soak = max(total(pool), 0), check.willpower, SOAK in check.traits
        miss = (difficulty - 1) / 10
        chances = repeat({0: miss, 1: 1 - miss}, size) if soak else old_odds(size, difficulty)
        wanted = range(1, min(max(size + sure, 1), _SUCCESSES_SHOWN) + 1)
        botch = 0.0 if sure or soak else miss**size - ((difficulty - 2) / 10) ** size
        return CheckOdds(pool, difficulty, tuple(at_least(chances, each - sure) for each in wanted), botch)

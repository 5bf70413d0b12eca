"""Tests outside the order of turns."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from core.dark_heresy.sheet import Fighter, Sheet
from core.dark_heresy.tests import chance, degrees, passes, target_number
from core.dark_heresy.traits import CHARACTERISTICS, GRADES, SKILLS, TRADES
from core.dice.source import Dice
from core.fight.checks import INITIATIVE, UNCHANGED, Check, CheckResult, Checks, Outcome, Prospect, Settings
from core.fight.events import Event
from core.fight.sums import Sum, Term, open_terms, total
from core.refusal import Why, require

_HIGHEST_TARGET = 200
_DEGREES_SHOWN = 4
_MOST_HELPERS = 2
_PER_HELPER = 10


@dataclass(frozen=True)
class Checked(CheckResult):
    terms: Sum
    roll: int
    passed: bool
    degrees: int
    npc: bool = False

    @property
    def outcome(self) -> Outcome:
        return Outcome(True, self.degrees) if self.passed else Outcome(False, 0, degrees_of_failure=self.degrees)

    def public(self) -> Self:
        return replace(self, terms=(), degrees=0) if self.npc else self


@dataclass(frozen=True)
class CheckOdds(Event):
    terms: Sum
    to_pass: float
    # The chance of at least one degree, of at least two, and so on.
    degrees: tuple[float, ...]
    npc: bool = False

    def public(self) -> Self | None:
        return None if self.npc else self


def initiative_sum(sheet: Sheet) -> Sum:
    talents = sheet.talents
    return open_terms(
        ("agility_bonus", sheet.bonus("agility")),
        ("lightning_reflexes", sheet["agility"] // 10 * ("lightning_reflexes" in talents)),
        *sheet.bonuses("initiative"),
    )


def lacks_training(sheet: Sheet, check: Check) -> bool:
    """An advanced skill is not rolled untrained, unless the table lets it be."""
    advanced = (trait for trait in check.traits if trait in SKILLS and not SKILLS[trait].basic)
    return any((check.entry or skill) not in sheet.skills for skill in advanced)


def _skill_terms(who: Fighter, check: Check, skill: str, using: str | None, *modifiers: tuple[str, int]) -> Sum:
    entry = check.entry or skill
    advance = who.sheet.skills.get(entry)
    if skill == "trade":
        using = using or TRADES.get(check.speciality or "")
    if advance is not None:
        require(using or skill in SKILLS, Why.BAD_OPTION, key=skill)
        return target_number(who, using or SKILLS[skill].characteristic, (entry, advance), *modifiers, also=(skill,))
    require(skill in SKILLS, Why.BAD_OPTION, key=skill)
    return target_number(replace(who, sheet=replace(who.sheet, skills={})), skill, *modifiers, using=using)


def _terms(who: Fighter, check: Check) -> Sum:
    require(check.difficulty is None, Why.BAD_OPTION, key="difficulty")
    require(not check.willpower, Why.BAD_OPTION, key="willpower")
    require(not check.expert, Why.BAD_OPTION, key="specialty")
    require(0 <= check.helpers <= _MOST_HELPERS, Why.OUT_OF_RANGE, key="helpers", low=0, high=_MOST_HELPERS)
    # Dodging is a Reaction, and nobody can assist one.
    require(not (check.helpers and "dodge" in check.traits), Why.BAD_OPTION, key="helpers")
    grade = [(check.grade, GRADES[check.grade])] if check.grade else []
    assistance = ("assistance", _PER_HELPER * check.helpers)
    if not check.traits:
        require(0 < check.number <= _HIGHEST_TARGET, Why.OUT_OF_RANGE, key="target", low=1, high=_HIGHEST_TARGET)
        return (Term("target", check.number), *open_terms(*grade, assistance))
    scores = [trait for trait in check.traits if trait in CHARACTERISTICS]
    skills = [trait for trait in check.traits if trait not in CHARACTERISTICS]
    for named in scores, skills:
        require(not named[1:], Why.BAD_OPTION, key="".join(named[1:2]))
    modifiers = (*grade, ("modifier", check.number), assistance)
    if skills:
        return _skill_terms(who, check, skills[0], next(iter(scores), None), *modifiers)
    return target_number(who, scores[0], *modifiers)


def _degrees(roll: int, terms: Sum, check: Check) -> int:
    """An assisted pass gains one, however many help."""
    return degrees(roll, total(terms)) + (check.helpers > 0 and passes(roll, total(terms)))


class DarkHeresyChecks(Checks[Sheet]):
    grades = GRADES
    most_helpers = _MOST_HELPERS

    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*CHARACTERISTICS, *SKILLS)

    def numbers(self, sheet: Sheet, house_rules: Settings = UNCHANGED) -> Mapping[str, int]:
        scores = {key: sheet[key] for key in CHARACTERISTICS}
        bonuses = {f"{key}_bonus": sheet.bonus(key) for key in CHARACTERISTICS[2:]}
        return sheet.extras | scores | bonuses | {INITIATIVE: total(initiative_sum(sheet))}

    def roll(self, who: Fighter, check: Check, dice: Dice, house_rules: Settings = UNCHANGED) -> tuple[Checked, Sheet]:
        terms = _terms(who, check)
        roll = dice.roll("check", 100)
        return Checked(terms, roll, passes(roll, total(terms)), _degrees(roll, terms, check), who.npc), who.sheet

    def odds(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Event:
        terms = _terms(who, check)
        margins = [_degrees(roll, terms, check) for roll in range(1, 101) if passes(roll, total(terms))]
        wanted = range(1, min(max(margins), _DEGREES_SHOWN) + 1)
        return CheckOdds(terms, chance(terms), tuple(sum(each >= n for each in margins) / 100 for n in wanted), who.npc)

    def prospect(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Prospect:
        terms = _terms(who, check)
        return Prospect(total(terms), chance(terms))

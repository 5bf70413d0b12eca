"""Tests outside the order of turns."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Self

from core.chronicle.checks import INITIATIVE, UNCHANGED, Check, CheckOutcome, CheckResult, Checks, Prospect, Settings
from core.dark_heresy.checks import fear, madness, named_checks
from core.dark_heresy.checks.d100 import chance, degrees, judge, passes, target_number
from core.dark_heresy.checks.insanity_scales import Reprieve
from core.dark_heresy.checks.named_checks import NAMED_CHECKS
from core.dark_heresy.combat.turn import Scene
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS, GRADES, SKILLS, TRADES
from core.dice.source import Dice
from core.fight.events import Event
from core.fight.sums import Sum, Term, open_terms, total
from core.frozen import replace
from core.refusal import Refusal, Why, require

_HIGHEST_TARGET = 200
_DEGREES_SHOWN = 4
_MOST_HELPERS = 2
_PER_HELPER = 10
_RATINGS = range(1, fear.HIGHEST_FEAR + 1)


class Checked(CheckResult):
    terms: Sum
    roll: int
    passed: bool
    degrees: int
    npc: bool = False
    # A named check has had its consequence, so Fate can touch it only through its `reprieve`.
    named: bool = False
    reprieve: Reprieve | None = None
    # What spared them the test. No die was rolled.
    immunity: str = ""

    @property
    def outcome(self) -> CheckOutcome:
        return CheckOutcome(True, self.degrees) if self.passed else CheckOutcome(False, 0)

    def public(self) -> Self:
        return replace(self, terms=(), degrees=0) if self.npc else self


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
        (sheet.home_world, sheet.home.bonuses.get("initiative", 0)),
    )


def lacks_training(sheet: Sheet, check: Check) -> bool:
    """An advanced skill is not rolled untrained, unless the table lets it be."""
    advanced = (trait for trait in check.traits if trait in SKILLS and not SKILLS[trait].basic)
    foreign = (skill for skill in advanced if not {(skill, None), (skill, check.subtype)} & {*sheet.home.basic})
    return any((check.entry or skill) not in sheet.skills for skill in foreign)


def _skill_terms(who: Fighter, check: Check, skill: str, using: str | None, *modifiers: tuple[str, int]) -> Sum:
    entry = check.entry or skill
    advance = who.sheet.skills.get(entry)
    if skill == "trade":
        using = using or TRADES.get(check.subtype or "")
    if advance is not None:
        require(using or skill in SKILLS, Why.BAD_OPTION, key=skill)
        return target_number(who, using or SKILLS[skill].characteristic, (entry, advance), *modifiers, also=(skill,))
    require(skill in SKILLS, Why.BAD_OPTION, key=skill)
    return target_number(replace(who, sheet=replace(who.sheet, skills={})), skill, *modifiers, using=using)


def _named(check: Check) -> str | None:
    return next((trait for trait in check.traits if trait in NAMED_CHECKS), None)


def _grade(check: Check) -> named_checks.Modifiers:
    return ((check.grade, GRADES[check.grade]),) if check.grade else ()


def _asked(check: Check) -> named_checks.Modifiers:
    return (*_grade(check), ("modifier", check.number))


def _named_terms(who: Fighter, check: Check, name: str) -> Sum:
    require(check.traits == (name,), Why.BAD_OPTION, key=next((each for each in check.traits if each != name), name))
    require(not check.helpers, Why.BAD_OPTION, key="helpers")
    require(check.rating is None or NAMED_CHECKS[name].is_fear, Why.BAD_OPTION, key=name)
    require(check.rating in (None, *_RATINGS), Why.OUT_OF_RANGE, key=name, low=1, high=fear.HIGHEST_FEAR)
    return NAMED_CHECKS[name].terms(who, check.rating or 1, _asked(check))


def _immunity(who: Fighter, check: Check) -> str:
    name = _named(check)
    return fear.immunity(who, check.rating or 1) if name and NAMED_CHECKS[name].is_fear else ""


def _chance(who: Fighter, check: Check, terms: Sum) -> float:
    if _immunity(who, check):
        return 1.0
    name = _named(check)
    if name and named_checks.has_faith(who, name):
        return 1 - (1 - chance(terms)) ** 2
    return chance(terms)


def tell_named(scene: Scene, who: Fighter, name: str, rating: int, result: Checked) -> None:
    """The result comes before its consequence, and yet carries the means of taking that back."""
    at = len(scene.events)
    reprieve = named_checks.conclude(scene, who, name, rating, judge(who, name, result.terms, result.roll))
    scene.events.insert(at, replace(result, named=True, reprieve=reprieve))


def _terms(who: Fighter, check: Check) -> Sum:
    require(check.difficulty is None, Why.BAD_OPTION, key="difficulty")
    require(not check.willpower, Why.BAD_OPTION, key="willpower")
    require(not check.expert, Why.BAD_OPTION, key="specialty")
    if name := _named(check):
        return _named_terms(who, check, name)
    require(0 <= check.helpers <= _MOST_HELPERS, Why.OUT_OF_RANGE, key="helpers", low=0, high=_MOST_HELPERS)
    # Dodging is a Reaction, and nobody can assist one.
    require(not (check.helpers and "dodge" in check.traits), Why.BAD_OPTION, key="helpers")
    assistance = ("assistance", _PER_HELPER * check.helpers)
    if not check.traits:
        require(0 < check.number <= _HIGHEST_TARGET, Why.OUT_OF_RANGE, key="target", low=1, high=_HIGHEST_TARGET)
        return (Term("target", check.number), *open_terms(*_grade(check), assistance))
    scores = [trait for trait in check.traits if trait in CHARACTERISTICS]
    skills = [trait for trait in check.traits if trait not in CHARACTERISTICS]
    for named in scores, skills:
        if len(named) > 1:
            raise Refusal(Why.BAD_OPTION, key=named[1])
    modifiers = (*_asked(check), assistance)
    if skills:
        return _skill_terms(who, check, skills[0], next(iter(scores), None), *modifiers)
    return target_number(who, scores[0], *modifiers)


def _degrees(roll: int, terms: Sum, check: Check) -> int:
    """An assisted pass gains one, however many help."""
    return degrees(roll, total(terms)) + (check.helpers > 0 and passes(roll, total(terms)))


class DarkHeresyChecks(Checks[Sheet]):
    grades = GRADES
    most_helpers = _MOST_HELPERS
    named = tuple(NAMED_CHECKS)
    rated = MappingProxyType({name: _RATINGS for name, row in NAMED_CHECKS.items() if row.is_fear})

    def traits(self, sheet: Sheet) -> Collection[str]:
        return (*CHARACTERISTICS, *SKILLS, *NAMED_CHECKS)

    def numbers(self, sheet: Sheet, house_rules: Settings = UNCHANGED) -> Mapping[str, int]:
        scores = {key: sheet[key] for key in CHARACTERISTICS}
        bonuses = {f"{key}_bonus": sheet.bonus(key) for key in CHARACTERISTICS[2:]}
        return sheet.extras | scores | bonuses | {INITIATIVE: total(initiative_sum(sheet))}

    def roll(self, who: Fighter, check: Check, dice: Dice, house_rules: Settings = UNCHANGED) -> tuple[Checked, Sheet]:
        terms = _terms(who, check)
        if immunity := _immunity(who, check):
            return Checked((), 0, True, 0, who.npc, named=True, immunity=immunity), who.sheet
        roll = dice.roll("check", 100)
        return Checked(terms, roll, passes(roll, total(terms)), _degrees(roll, terms, check), who.npc), who.sheet

    def make(self, scene: Scene, who: Fighter, check: Check) -> None:
        name = _named(check)
        if name is None or _immunity(who, check):
            return super().make(scene, who, check)
        result, _ = self.roll(who, check, scene.dice)
        if not result.passed and named_checks.has_faith(who, name):
            scene.tell(judge(who, "unshakeable_faith", result.terms, result.roll))
            result, _ = self.roll(who, check, scene.dice)
        tell_named(scene, who, name, check.rating or 1, result)
        if name == "mutation":
            madness.finish_mutation(scene, who, result.passed, *_asked(check))
        return None

    def odds(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Event:
        terms = _terms(who, check)
        margins = [_degrees(roll, terms, check) for roll in range(1, 101) if passes(roll, total(terms))]
        wanted = range(0) if _named(check) else range(1, min(max(margins), _DEGREES_SHOWN) + 1)
        at_least = tuple(sum(each >= n for each in margins) / 100 for n in wanted)
        return CheckOdds(terms, _chance(who, check, terms), at_least, who.npc)

    def prospect(self, who: Fighter, check: Check, house_rules: Settings = UNCHANGED) -> Prospect:
        terms = _terms(who, check)
        return Prospect(total(terms), _chance(who, check, terms))

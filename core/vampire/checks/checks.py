"""A plain check, with no consequence: old dice against a difficulty."""

from enum import Enum, auto
from typing import Self

from core.chronicle.checks import Check, CheckOutcome, CheckResult, Settings
from core.dice.formula import MAX_DICE
from core.dice.odds import Odds, at_least
from core.dice.source import Dice
from core.fight.events import Event
from core.fight.state import UNSEEN
from core.fight.sums import Sum, Term, as_known, bonus_terms, effect_terms, open_terms, public, terms_of, total
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.checks.dice import DIFFICULTY, PoolRoll, Style, old_dice, soak_dice
from core.vampire.checks.odds import old_odds, soak_odds
from core.vampire.combat.soak import soak_pool
from core.vampire.combat.turn import less_willpower, wound_penalty
from core.vampire.house_rules import BY_THE_BOOK
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Fighter, Sheet
from core.vampire.sheet.traits import SPECIALTY_FROM, TRACKS, TRAITS, VIRTUES

SOAK = "soak"
# Another name for Humanity.
PATH = "path"
_SUCCESSES_SHOWN = 5


class NoCheck(Enum):
    NO_SPECIALTY = auto()
    TOO_LOW = auto()


class Checked(CheckResult):
    pool: Sum
    roll: PoolRoll
    tens_twice: bool = False

    @property
    def outcome(self) -> CheckOutcome:
        return CheckOutcome(self.roll.successes > 0, self.roll.successes, self.roll.botch)

    def public(self) -> Self:
        """The dice of an NPC's single trait would be its rating, and a soak is as secret as in a fight."""
        hidden = [term.key for term in self.pool if term.hidden_in]
        if hidden and (self.roll.style is Style.SOAK or sum(key in TRAITS for key in hidden) < 2):
            return replace(self, pool=(), roll=replace(self.roll, faces=()))
        return replace(self, pool=public(self.pool))


class CheckOdds(Event):
    pool: Sum
    difficulty: int
    # The chance of at least one success, of at least two, and so on.
    successes: tuple[float, ...]
    botch: float
    tens_twice: bool = False

    def public(self) -> Self:
        return replace(self, pool=public(self.pool))


def initiative_sum(sheet: Sheet, house_rules: Settings) -> Sum:
    celerity = sheet["celerity"] if house_rules["physical_disciplines"] else 0
    return open_terms(("dexterity", sheet["dexterity"]), ("courage", sheet["courage"]), ("celerity", celerity))


def specialties(sheet: Sheet, check: Check) -> list[str]:
    """The sheet's specialties in the check's traits, where the trait is rated high enough to use one."""
    held = (trait for trait in check.traits if trait in sheet.specialties)
    names = (sheet.specialties[trait] for trait in held if sheet.written(trait) >= SPECIALTY_FROM[trait])
    return [name for name in names if (check.expert_in or name).casefold() == name.casefold()]


def _only(check: Check, *traits: str) -> bool:
    return bool(check.traits) and all(trait in traits for trait in check.traits)


def _caps(who: Fighter, check: Check, size: int) -> Sum:
    """What the lowest cap takes off a pool of this size. A sheet with no Humanity has none."""
    sheet, limits = who.sheet, {}
    if check.by_day and sheet.vampire:
        limits["day_cap"] = sheet["humanity"]
    if _only(check, *VIRTUES):
        limits["humanity_cap"] = sheet["humanity"]
    if _only(check, "self_control", "instinct") and sheet.vampire:
        limits["blood_cap"] = sheet.blood
    if not limits or not sheet["humanity"]:
        return ()
    lowest = min(limits, key=limits.__getitem__)
    is_unseen = lowest != "blood_cap" and sheet.unrevealed_in("humanity")
    return terms_of(who, "own", (UNSEEN if is_unseen else lowest, min(limits[lowest] - size, 0)))


def _uncapped(who: Fighter, check: Check, house_rules: Settings) -> tuple[Sum, Sum]:
    """The terms that a cap holds down, and the wounds, which come off after it."""
    modifier = open_terms(("modifier", check.number))
    if SOAK in check.traits:
        require(len(check.traits) == 1, Why.BAD_OPTION, key=SOAK)
        require(not check.willpower, Why.BAD_OPTION, key="willpower")
        soak = soak_pool(who, Harm(check.subtype or Harm.BASHING), house_rules)
        soak = terms_of(who, "own", *((term.key, term.value) for term in soak))
        wounds = tuple(term for term in soak if term.key == "wounds")
        return (*(term for term in soak if term not in wounds), *modifier), wounds
    if not check.traits:
        return (Term("own", check.number),), ()
    own = tuple(Term(trait, who.sheet.rolled(trait), "own" if who.npc else None) for trait in check.traits)
    spared = not house_rules["wounds_on_virtues"] and _only(check, *VIRTUES, *TRACKS)
    wounds = terms_of(who, "own", ("wounds", 0 if spared else -wound_penalty(who)))
    return (*as_known(who, own), *modifier, *effect_terms(who), *bonus_terms(who, *check.traits)), wounds


def _pool(who: Fighter, check: Check, house_rules: Settings) -> tuple[Sum, int]:
    difficulty = DIFFICULTY if check.difficulty is None else check.difficulty
    require(2 <= difficulty <= 10, Why.OUT_OF_RANGE, key="difficulty", low=2, high=10)
    require(not check.helpers, Why.BAD_OPTION, key="helpers")
    # A pool that is only a number comes from no sheet, so its specialty is taken on trust.
    require(not (check.expert and check.traits) or specialties(who.sheet, check), NoCheck.NO_SPECIALTY, name=who.name)
    terms, wounds = _uncapped(who, check, {**BY_THE_BOOK, **house_rules})
    pool = (*terms, *_caps(who, check, total(terms)), *wounds)
    require(total(pool) <= MAX_DICE and (check.traits or check.number > 0), Why.DICE_COUNT, limit=MAX_DICE)
    keener = total(bonus_terms(who, "senses_difficulty")) if _only(check, "perception", "alertness") else 0
    return pool, max(difficulty + keener, 2)


def _as_rolled(check: Check, pool: Sum) -> Check:
    """An empty pool fails unrolled, so no Willpower goes on it."""
    return check if total(pool) > 0 else replace(check, willpower=False)


def _paid(sheet: Sheet, check: Check) -> Sheet:
    # A sheet that does not track Willpower has none to take a point from.
    if not check.willpower or not sheet["willpower"]:
        return sheet
    return less_willpower(sheet)


def variants(who: Fighter, check: Check, house_rules: Settings) -> list[Check]:
    found = [check]
    if SOAK in check.traits or total(_pool(who, check, house_rules)[0]) <= 0:
        return found
    if who.sheet.willpower_left and not check.willpower:
        found.append(replace(check, willpower=True))
    if specialties(who.sheet, check) and not check.expert:
        found += [replace(each, expert=True) for each in found]
    return found


def roll(who: Fighter, check: Check, dice: Dice, house_rules: Settings) -> tuple[Checked, Sheet]:
    pool, difficulty = _pool(who, check, house_rules)
    check = _as_rolled(check, pool)
    sheet = _paid(who.sheet, check)
    if SOAK in check.traits:
        return Checked(pool, soak_dice(dice, "check", total(pool), difficulty)), sheet
    roll = old_dice(dice, "check", total(pool), difficulty, sure=check.willpower, tens_twice=check.expert)
    return Checked(pool, roll, check.expert), sheet


def odds(who: Fighter, check: Check, house_rules: Settings) -> CheckOdds:
    pool, difficulty = _pool(who, check, house_rules)
    check = _as_rolled(check, pool)
    # A roll that would be refused has no odds.
    _paid(who.sheet, check)
    size, sure = max(total(pool), 0), check.willpower
    chances = dice_odds(check, size, difficulty)
    most = min(max(size * (1 + check.expert) + sure, 1), _SUCCESSES_SHOWN)
    successes = tuple(at_least(chances, wanted - sure) for wanted in range(1, most + 1))
    # Every die misses, and not all of them are above 1.
    botch = ((difficulty - 1) / 10) ** size - ((difficulty - 2) / 10) ** size
    return CheckOdds(pool, difficulty, successes, 0.0 if sure or SOAK in check.traits else botch, check.expert)


def dice_odds(check: Check, size: int, difficulty: int) -> Odds:
    """The successes that the dice give, without the one that Willpower buys."""
    return soak_odds(size, difficulty) if SOAK in check.traits else old_odds(size, difficulty, tens_twice=check.expert)

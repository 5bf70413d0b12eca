"""From successes to marked boxes."""

from functools import partial
from typing import NamedTuple

from core.chronicle.checks import Settings
from core.dice.odds import Odds, combine
from core.fight.events import Who
from core.fight.sums import Sum, bonus_terms, open_terms, total
from core.vampire.checks.dice import DIFFICULTY, soak_dice
from core.vampire.combat.turn import Scene, wound_penalty
from core.vampire.events import Soaked, Wounded
from core.vampire.powers.rows import Mark
from core.vampire.powers.states import marked
from core.vampire.powers.table import BODY_WEAPONS
from core.vampire.sheet.gear import PARTS_OF_THE_BODY, Weapon
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Fighter, Kind, Sheet

ADDER_DIFFICULTY = 5


class Blow(NamedTuple):
    by: Fighter
    weapon: Weapon


def soak_difficulty(who: Fighter) -> int:
    return ADDER_DIFFICULTY if marked(who, Mark.ADDER_SKIN) else DIFFICULTY


def soak_pool(who: Fighter, harm: Harm, house_rules: Settings, blow: Blow | None = None) -> Sum:
    sheet = who.sheet
    traits: tuple[str, ...]
    if sheet.kind is not Kind.MORTAL:
        scaly = blow and blow.weapon.id in (*PARTS_OF_THE_BODY, *BODY_WEAPONS) and marked(who, Mark.ADDER_SKIN)
        traits = ("fortitude",) if harm is Harm.AGGRAVATED and not scaly else ("stamina", "fortitude")
    elif harm is Harm.BASHING or (harm is Harm.LETHAL and house_rules["mortals_soak_lethal"]):
        traits = ("stamina",)
    else:
        traits = ()
    terms = open_terms(*[(trait, sheet[trait]) for trait in traits])
    if terms:
        terms += bonus_terms(who, *traits, "soak") + (bonus_terms(blow.by, "victims_soak") if blow else ())
    if terms and house_rules["wounds_on_soak"]:
        terms += open_terms(("wounds", -wound_penalty(who)))
    return terms


def halves(sheet: Sheet, harm: Harm, house_rules: Settings) -> bool:
    return bool(house_rules["halve_bashing"]) and sheet.vampire and harm is Harm.BASHING


def _left_after(levels: int, soaked: int, *, halved: bool) -> int:
    return max(levels - soaked, 0) // (2 if halved else 1)


def odds_after_soak(levels: Odds, soaked: Odds, *, halved: bool) -> Odds:
    return combine(levels, soaked, partial(_left_after, halved=halved))


def soak(
    scene: Scene,
    who: Fighter,
    levels: int,
    harm: Harm,
    purpose: str = "soak",
    difficulty: int | None = None,
    blow: Blow | None = None,
) -> int:
    """Roll the soak, and return the levels that get through."""
    sheet, house_rules = scene.now(who).sheet, scene.fight.house_rules
    pool = soak_pool(scene.now(who), harm, house_rules, blow)
    roll = soak_dice(scene.dice, purpose, total(pool), difficulty or soak_difficulty(scene.now(who)))
    halved = halves(sheet, harm, house_rules) and levels > roll.successes
    left = _left_after(levels, roll.successes, halved=halved)
    scene.tell(Soaked(Who.of(who), min(roll.successes, levels), pool, roll))
    scene.tell(Wounded(Who.of(who), left, sheet.marks(harm), halved))
    return left

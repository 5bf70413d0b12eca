"""From successes to marked boxes."""

from core.fight.events import Who
from core.fight.state import Setting
from core.fight.sums import Sum, open_terms, total
from core.vampire.dice import DIFFICULTY, soak_dice
from core.vampire.events import Soaked, Wounded
from core.vampire.health import Harm
from core.vampire.sheet import Fighter, Kind, Sheet
from core.vampire.turn import Scene, wound_penalty

HouseRules = dict[str, Setting]


def soak_pool(who: Fighter, harm: Harm, house_rules: HouseRules) -> Sum:
    sheet = who.sheet
    traits: tuple[str, ...]
    if sheet.kind is not Kind.MORTAL:
        traits = ("fortitude",) if harm is Harm.AGGRAVATED else ("stamina", "fortitude")
    elif harm is Harm.BASHING or (harm is Harm.LETHAL and house_rules["mortals_soak_lethal"]):
        traits = ("stamina",)
    else:
        traits = ()
    terms = open_terms(*((trait, sheet[trait]) for trait in traits))
    if terms and house_rules["wounds_on_soak"]:
        terms += open_terms(("wounds", -wound_penalty(who)))
    return terms


def halves(sheet: Sheet, harm: Harm, house_rules: HouseRules) -> bool:
    return bool(house_rules["halve_bashing"]) and sheet.vampire and harm is Harm.BASHING


def left_after(levels: int, soaked: int, *, halved: bool) -> int:
    return max(levels - soaked, 0) // (2 if halved else 1)


def soak(
    scene: Scene, who: Fighter, levels: int, harm: Harm, purpose: str = "soak", difficulty: int = DIFFICULTY
) -> int:
    """Roll the soak, and return the levels that get through."""
    sheet, house_rules = scene.now(who).sheet, scene.fight.house_rules
    pool = soak_pool(scene.now(who), harm, house_rules)
    roll = soak_dice(scene.dice, purpose, total(pool), difficulty)
    halved = halves(sheet, harm, house_rules) and levels > roll.successes
    left = left_after(levels, roll.successes, halved=halved)
    scene.tell(Soaked(Who.of(who), min(roll.successes, levels), pool, roll))
    scene.tell(Wounded(Who.of(who), left, sheet.marks(harm), halved))
    return left

"""The d100 test, with first-edition degrees: a bare pass has none."""

from core.dark_heresy.combat.turn import NoAction, Scene
from core.dark_heresy.events import Tested
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.dark_heresy.sheet.traits import SIZES, SKILLS
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.sums import Sum, Term, as_known, bonus_terms, effect_terms, open_terms, total
from core.frozen import replace
from core.refusal import require

CAP = 60
FATIGUE = -10
MEDIKIT = 20

_COMBAT = ("weapon_skill", "ballistic_skill")
# Conditions left by critical effects: what each takes off, and from which tests.
PENALTIES = {
    "dazed": (-10, (*_COMBAT, "strength", "agility", "intelligence", "perception", "willpower", "fellowship")),
    "shaken": (-10, _COMBAT),
    "numb_arm": (-30, _COMBAT),
    "lamed": (-20, ("agility",)),
}


def unstacked_terms(holder: Fighter, *names: str) -> Sum:
    """What effects add to a sum. Of the powers that push it the same way, only the strongest counts."""
    if not holder.effects:
        return ()
    laid = (each for each in holder.effects if each.source and each.bonus_to(names))
    by_strength = sorted(laid, key=lambda each: abs(each.bonus_to(names)))
    strongest = {each.bonus_to(names) > 0: each for each in by_strength}.values()
    counted = tuple(each for each in holder.effects if not each.source or each in strongest)
    return bonus_terms(replace(holder, effects=counted), *names)


def _penalties(who: Fighter, characteristic: str) -> list[tuple[str, int]]:
    if not who.effects:
        return []
    suffered = ((name, by) for name, (by, tests) in PENALTIES.items() if characteristic in tests and who.has(name))
    return [(who.known_as(name), by) for name, by in suffered]


def target_number(
    who: Fighter, tested: str, *modifiers: tuple[str, int], using: str | None = None, also: tuple[str, ...] = ()
) -> Sum:
    """`tested` is a characteristic or a skill. A skill may be tested `using` another characteristic than its own.

    Effects add their bonuses to what is tested, to its characteristic, and to what the test is `also` known as.
    """
    sheet = who.sheet
    characteristic = using or (SKILLS[tested].characteristic if tested in SKILLS else tested)
    score = sheet[characteristic]
    names = {tested, *also}
    changes = open_terms(
        (tested, sheet.skills.get(tested, 0) if tested in SKILLS else 0),
        *modifiers,
        ("size", -SIZES[sheet.size] * ("concealment" in names)),
        (sheet.home_world, sum([by for name, by in sheet.home.bonuses.items() if name in names])),
        ("fatigue", FATIGUE if sheet.fatigue else 0),
        *_penalties(who, characteristic),
        ("medikit", MEDIKIT * sheet.medikit * ("medicae" in names)),
    )
    if who.effects:
        changes += effect_terms(who) + unstacked_terms(who, *{characteristic, *names})
    change = total(changes)
    over_the_cap = max(-CAP, min(CAP, change)) - change
    halving: Sum = ()
    if tested in SKILLS and tested not in sheet.skills:
        halving = open_terms(("untrained", score // 2 - score))
    elif who.has("maimed") and tested in _COMBAT:
        halving = open_terms(("maimed", score // 2 - score))
    cap = open_terms(("cap", over_the_cap)) if over_the_cap else ()
    return (*as_known(who, (Term(characteristic, score),)), *halving, *changes, *cap)


def passes(roll: int, target: int) -> bool:
    return roll == 1 or (roll != 100 and roll <= target)


def degrees(roll: int, target: int) -> int:
    """Full tens of margin, of a pass or of a failure."""
    return max(target - roll if passes(roll, target) else roll - target, 0) // 10


def chance(terms: Sum) -> float:
    return max(1, min(total(terms), 99)) / 100


def judge(who: Fighter, what: str, terms: Sum, roll: int) -> Tested:
    target = total(terms)
    return Tested(Who.of(who), what, terms, roll, passes(roll, target), degrees(roll, target))


def roll_test(
    scene: Scene, who: Fighter, purpose: str, what: str, terms: Sum, *, unseen: bool = False, action: str = ""
) -> Tested:
    result = judge(who, what, terms, scene.dice.roll(purpose, 100))
    scene.tell(replace(result, unseen=unseen, action=action) if unseen or action else result)
    return result


def test(
    scene: Scene, who: Fighter, purpose: str, tested: str, *modifiers: tuple[str, int], action: str = ""
) -> Tested:
    who = scene.now(who)
    result = roll_test(scene, who, purpose, tested, target_number(who, tested, *modifiers), action=action)
    if not result.passed:
        offer_fate(scene, who, purpose)
    return result


def named_test(scene: Scene, who: Fighter, what: str, terms: Sum, *, unseen: bool = False) -> Tested:
    """Roll a test of this name and tell it. In a fight, Fate can rewind the step that caused it."""
    purpose = f"{what}:{who.name}"
    result = roll_test(scene, who, purpose, what, terms, unseen=unseen)
    if not result.passed:
        offer_fate(scene, who, purpose)
    return result


def offer_fate(scene: Scene, who: Fighter, purpose: str) -> None:
    if not who.npc and scene.now(who).sheet.fate_left:
        scene.offer_retry(who, purpose)


def attempt(scene: Scene, who: Fighter, tested: str, *modifiers: tuple[str, int], action: str = "") -> bool:
    """The test that an action stands or falls by."""
    return test(scene, who, "test", tested, *modifiers, action=action).passed


def require_training(scene: Scene, who: Fighter, skill: str) -> None:
    known = SKILLS[skill].basic or skill in who.sheet.skills
    require(known or scene.fight.revision < Since.TRAINING_REQUIRED, NoAction.UNTRAINED, key=skill)


def margin(scene: Scene, who: Fighter, ours: Tested, other: Fighter, theirs: Tested) -> int | None:
    """The degrees by which the first of two opposed tests wins, or None if it does not.

    A pass beats a failure, then more degrees, then the higher bonus, then the lower roll.
    """
    corrected = scene.fight.revision >= Since.OPPOSED_TIE_BREAKS

    def strength(sheet: Sheet, result: Tested) -> tuple[int, ...]:
        if not result.passed:
            return 0, 0
        times = sheet.unnatural.get(result.what, 1)
        unnatural = times if times > 1 and corrected else 0
        return 1, (result.degrees or 0) + unnatural, sheet.bonus(result.terms[0].key), -result.roll * corrected

    first, second = strength(who.sheet, ours), strength(other.sheet, theirs)
    return first[1] - second[1] if first > second else None

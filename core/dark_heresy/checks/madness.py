"""Gaining Insanity and Corruption, and the tests that they bring: Trauma, Malignancy and mutation."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from core.dark_heresy.checks.d100 import named_test, target_number
from core.dark_heresy.checks.insanity_scales import CORRUPTION, INSANITY, LOST, degree, tests_due
from core.dark_heresy.checks.madness_events import MindChanged, TableRolled
from core.dark_heresy.combat.turn import Scene, roll
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.fight.events import Who
from core.fight.state import UNSEEN
from core.fight.sums import Sum
from core.frozen import replace
from core.sheet.downtime import DAY
from core.sheet.form import MAX_ITEMS, Change
from core.sheet.sheet import MAX_EFFECTS, Effect, Lasts

PER_DEGREE = 10
_REROLLS = 10


class Trauma(NamedTuple):
    begins: int
    key: str
    # Dice, their sides, and the hours that each point of them stands for.
    lasts: tuple[int, int, int]
    bonuses: Mapping[str, int] = MappingProxyType({})
    modifier: int = 0


TRAUMAS = (
    Trauma(1, "withdrawn", (3, 10, 1), {"fellowship": -10}),
    Trauma(41, "compulsive", (3, 10, 1), {"intelligence": -10, "perception": -10, "fellowship": -10}),
    Trauma(71, "jumpy", (1, 5, DAY), {"perception": 10, "willpower": -10}),
    Trauma(101, "haunted", (1, 5, DAY)),
    Trauma(151, "spiritless", (1, 10, DAY), modifier=-10),
    Trauma(161, "blind_or_deaf", (1, 10, DAY)),
    Trauma(171, "unresponsive", (1, 10, DAY)),
)
# The Malignancies that take 1d10 from a characteristic for good. The GM reads the others.
WASTING = {
    "agility": range(1, 11),
    "fellowship": range(11, 16),
    "intelligence": range(26, 31),
    "strength": range(56, 61),
    "toughness": range(64, 71),
    "perception": range(76, 81),
}


def _gain(scene: Scene, who: Fighter, scale: str, points: int) -> list[str]:
    sheet = scene.now(who).sheet
    old = getattr(sheet, scale)
    new = min(old + points, LOST)
    if new <= old or sheet.dead:
        return []
    scene.amend(who, **{scale: new})
    scene.tell(MindChanged(Who.of(who), Change(scale, old, new), sheet.unrevealed_in(scale)))
    return tests_due(scale, old, new)


def gain_insanity(scene: Scene, who: Fighter, points: int) -> None:
    """Add Insanity points, and roll any Trauma test that they bring."""
    if who.sheet.ignores(Hazard.INSANITY):
        return
    for due in _gain(scene, who, INSANITY, points):
        if not (result := named_test(scene, who, due, trauma_terms(scene.now(who)))).passed:
            suffer_trauma(scene, who, result.degrees or 0)


def gain_corruption(scene: Scene, who: Fighter, points: int) -> None:
    """Add Corruption points, and roll any tests of Malignancy and mutation that they bring."""
    for due in _gain(scene, who, CORRUPTION, points - ("armour_of_contempt" in who.sheet.talents)):
        now = scene.now(who)
        if due == "mutation":
            finish_mutation(scene, who, named_test(scene, who, due, mutation_terms(now)).passed)
        elif not named_test(scene, who, due, malignancy_terms(now)).passed:
            suffer_malignancy(scene, who)


def _toll(who: Fighter, scale: str) -> tuple[tuple[str, int], tuple[str, int]]:
    """The penalty for the points that the table knows of, and for the rest."""
    points = getattr(who.sheet, scale)
    known = degree(scale, max(points - who.sheet.unrevealed_in(scale), 0)).modifier
    return (scale, known), (UNSEEN, degree(scale, points).modifier - known)


def trauma_terms(who: Fighter, *modifiers: tuple[str, int]) -> Sum:
    return target_number(who, "willpower", *_toll(who, INSANITY), *modifiers)


def malignancy_terms(who: Fighter, *modifiers: tuple[str, int]) -> Sum:
    penalty = degree(CORRUPTION, who.sheet.corruption).modifier
    relief = -penalty // 2 if "dark_soul" in who.sheet.talents else 0
    return target_number(who, "willpower", *_toll(who, CORRUPTION), ("dark_soul", relief), *modifiers)


def _untested(sheet: Sheet) -> list[str]:
    """The best first, since a player would choose those."""
    return sorted(CHARACTERISTICS, key=lambda key: (key in sheet.mutation_tests, -sheet[key]))


def mutation_terms(who: Fighter, *modifiers: tuple[str, int]) -> Sum:
    """The target number of the first of mutation's two tests."""
    return target_number(who, _untested(who.sheet)[0], *modifiers)


def finish_mutation(scene: Scene, who: Fighter, passed: bool, *modifiers: tuple[str, int]) -> None:
    who = scene.now(who)
    first, second = _untested(who.sheet)[:2]
    scene.amend(who, mutation_tests=tuple(dict.fromkeys((*who.sheet.mutation_tests, first, second))))
    if not (named_test(scene, who, "mutation", target_number(who, second, *modifiers)).passed and passed):
        face = scene.dice.roll(f"mutations:{who.name}", 100)
        scene.tell(TableRolled(Who.of(who), "mutation", "read_mutations", face))


def suffer_trauma(scene: Scene, who: Fighter, degrees: int) -> None:
    """Roll on the Trauma table. In a fight, the result sets in when the fight is over."""
    purpose, added = f"traumas:{who.name}", PER_DEGREE * degrees
    face = scene.dice.roll(purpose, 100)
    row = next(each for each in reversed(TRAUMAS) if each.begins <= face + added)
    scene.tell(TableRolled(Who.of(who), "trauma", f"trauma_{row.key}", face, added))
    dice, sides, unit = row.lasts
    hours = unit * roll(scene, purpose, "days_it_lasts" if unit == DAY else "hours_it_lasts", dice, sides)
    effect = Effect(row.key, modifier=row.modifier, lasts=Lasts.UNTIL_ENDED, bonuses=dict(row.bonuses), hours=hours)
    who = scene.now(who)
    if scene.fight.round:
        scene.restance(who, traumas=(*who.sheet.stance.traumas, effect))
    else:
        scene.afflict(who, _longest((*who.effects, effect))[row.key])


def _longest(effects: tuple[Effect, ...]) -> dict[str, Effect]:
    return {each.name: each for each in sorted(effects, key=lambda each: each.hours or 0)}


def with_traumas(sheet: Sheet) -> Sheet:
    """The sheet with the traumas that were put off until the fight's end."""
    if not sheet.stance.traumas:
        return sheet
    return replace(sheet, effects=tuple(_longest((*sheet.effects, *sheet.stance.traumas)).values())[-MAX_EFFECTS:])


def wasted_by(face: int) -> str | None:
    return next((key for key, faces in WASTING.items() if face in faces), None)


def suffer_malignancy(scene: Scene, who: Fighter) -> None:
    purpose, known = f"malignancies:{who.name}", scene.now(who).sheet.malignancies
    for _ in range(_REROLLS):
        face = scene.dice.roll(purpose, 100)
        if (wasted_by(face) or face) not in {wasted_by(each) or each for each in known}:
            break
    scene.amend(who, malignancies=(*known, face)[-MAX_ITEMS:])
    wasted = wasted_by(face)
    scene.tell(TableRolled(Who.of(who), "malignancy", "wasting" if wasted else "read_malignancies", face))
    if wasted:
        wither(scene, who, wasted, purpose)


def wither(scene: Scene, who: Fighter, characteristic: str, purpose: str) -> None:
    """Lower a characteristic by 1d10, permanently."""
    sheet = scene.now(who).sheet
    old = sheet.rating(characteristic)
    new = max(old - scene.dice.roll(purpose, 10), 0)
    scene.amend(who, traits={**sheet.traits, characteristic: new})
    scene.tell(MindChanged(Who.of(who), Change(characteristic, old, new), sheet.unrevealed_in(characteristic)))

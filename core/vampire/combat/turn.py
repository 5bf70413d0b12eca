"""The turn's budget, and what every action starts and ends with."""

from enum import Enum, auto

from core.fight import scene as shared
from core.fight.events import Who
from core.fight.scene import on_turn
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.events import Deed, Health, HealthChanged
from core.vampire.powers.rows import Mark
from core.vampire.powers.states import marked, unseen
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Decision, Fighter, Sheet, Status

Scene = shared.Scene[Sheet, Decision]


DEFENSELESS = ("bound", "stunned", "immobilised")


class NoAction(Enum):
    INTANGIBLE = auto()
    MUST_FLEE = auto()
    NO_WILLPOWER = auto()
    NOT_LATER = auto()
    NOT_STAKEABLE = auto()
    SUBDUED = auto()
    UNSEEN = auto()
    WILLED = auto()


def feels_no_wounds(who: Fighter) -> bool:
    return any(each.name == "frenzy" or (each.name == "rotschreck" and each.source) for each in who.effects)


def wound_penalty(who: Fighter) -> int:
    return 0 if who.effects and feels_no_wounds(who) else who.sheet.damage.penalty


def helpless(who: Fighter) -> bool:
    return who.sheet.status is not Status.ACTIVE or who.has(*DEFENSELESS) or bool(who.sheet.stance.subdued)


def require_nerve(who: Fighter) -> None:
    """Terror allows nothing but flight to one who is able to run."""
    require(not marked(who, Mark.FLEEING) or helpless(who) or who.grappling, NoAction.MUST_FLEE, name=who.name)


def require_present(who: Fighter) -> None:
    require(who.sheet.status is not Status.DEAD and not who.fled, Why.TARGET_GONE, name=who.name)


def require_touchable(who: Fighter, other: Fighter, *, bodily: bool = True) -> None:
    require(not unseen(other, who), NoAction.UNSEEN, name=other.name)
    for each in (who, other) if bodily else ():
        require(not marked(each, Mark.INTANGIBLE), NoAction.INTANGIBLE, name=each.name)


def less_willpower(sheet: Sheet) -> Sheet:
    require(sheet.willpower_left, NoAction.NO_WILLPOWER)
    return replace(sheet, willpower_spent=sheet.willpower_spent + 1)


def able(scene: Scene, name: str, *, while_incapacitated: bool = False) -> Fighter:
    who = on_turn(scene.fight, name)
    require(scene.fight.round, Why.NOT_STARTED)
    require(while_incapacitated or who.sheet.status is Status.ACTIVE, Why.CANNOT_ACT, name=name)
    return who


def take_action(
    scene: Scene,
    name: str,
    *,
    while_incapacitated: bool = False,
    escaping: bool = False,
    running: bool = False,
    feeding_on: str = "",
) -> Fighter:
    """Spend an action.

    That ends an Aim, so a shot reads it first. Unless it is feeding on them, it frees a subdued victim to act.
    """
    who = able(scene, name, while_incapacitated=while_incapacitated)
    require(escaping or not who.sheet.stance.subdued, NoAction.SUBDUED, name=name)
    if not running:
        require_nerve(who)
    victim = scene.fight.get(who.holding) if who.holding else None
    if victim and (subdued := victim.sheet.stance.subdued) and subdued.by == who.id:
        if victim.name != feeding_on:
            scene.restance(victim, subdued=None)
            scene.notice(Deed.STIRRED, victim)
        elif subdued.kissed:
            scene.restance(victim, subdued=replace(subdued, kissed=scene.fight.round))
    scene.fight = replace(scene.fight, acted=True)
    return scene.restance(who, actions=who.sheet.stance.actions - 1, aim=0)


def wear_defense(scene: Scene, target: Fighter, by: Fighter) -> None:
    scene.restance(target, attacked_by=(*target.sheet.stance.attacked_by, by.id))


def leave_cover(scene: Scene, who: Fighter) -> None:
    if who.sheet.cover:
        scene.notice(Deed.LEFT_COVER, scene.amend(who, cover=0))


def change_health(scene: Scene, who: Fighter, sheet: Sheet) -> None:
    scene.write(who, sheet)
    frenzied = feels_no_wounds(scene.now(who).without_unrevealed_effects())
    scene.tell(HealthChanged(Who.of(who), Health.of(sheet, frenzied=frenzied)))


def wound(scene: Scene, who: Fighter, harm: Harm, levels: int) -> None:
    sheet = scene.restance(who, aim=0).sheet
    change_health(scene, who, replace(sheet.wounded(harm, levels), hours_rested=0, mending=False))

"""Who is in melee with whom. Only a fight with distances keeps track of it."""

from enum import Enum, auto

from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.options import Outnumbering
from core.dark_heresy.combat.turn import PARALYSED, Scene
from core.dark_heresy.sheet.sheet import Fighter, Status
from core.fight.distance import apart, gap
from core.refusal import Refusal


class NoRoom(Enum):
    IN_MELEE = auto()
    NOT_IN_MELEE = auto()
    TOO_NEAR = auto()


def is_up(who: Fighter) -> bool:
    return who.sheet.status is Status.ACTIVE and not who.fled


def is_free(who: Fighter) -> bool:
    """Whether they could strike or move, if it were their turn."""
    return is_up(who) and not who.grappling and not who.has("surprised", "stunned", "helpless", *PARALYSED)


def opponents(fight: Fight, who: Fighter) -> list[Fighter]:
    return [each for each in fight.combatants if each.id in who.sheet.stance.melee]


def require_unengaged(who: Fighter, target: Fighter) -> None:
    """Someone in melee can attack only within reach."""
    if who.sheet.stance.melee and gap(who, target):
        raise Refusal(NoRoom.IN_MELEE, name=who.name, other=target.name, metres=apart(who, target))


def engage(scene: Scene, who: Fighter, target: Fighter) -> None:
    """With no distances, coming to blows only ends the range that was chosen between the two."""
    if who.at is None and not who.sheet.stance.ranges:
        return
    for one, other in (who, target), (target, who):
        stance = scene.now(one).sheet.stance
        if one.at is not None and other.id not in stance.melee:
            scene.restance(one, melee=(*stance.melee, other.id))
        elif other.id in stance.ranges:
            scene.restance(one, ranges={id_: each for id_, each in stance.ranges.items() if id_ != other.id})


def outnumbering(by: Fighter, target: Fighter) -> Outnumbering | None:
    if by.at is None:
        return None
    times = len({by.id, *target.sheet.stance.melee}) // len({target.id, *by.sheet.stance.melee})
    return "three_to_one" if times >= 3 else "two_to_one" if times == 2 else None


def lasts(who: Fighter, other: Fighter | None) -> bool:
    return other is not None and who.at is not None and not gap(who, other) and is_up(who) and is_up(other)


def review(scene: Scene) -> None:
    fight = scene.fight
    for who in fight.combatants:
        stance = who.sheet.stance
        if stance.melee:
            kept = tuple([each for each in stance.melee if lasts(who, fight.get(each))])
            if kept != stance.melee:
                scene.restance(who, melee=kept)
        if stance.ranges and who.at is not None:
            scene.restance(who, ranges={})

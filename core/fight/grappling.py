"""Who holds whom in a grapple. What a hold allows, and how it is won, is each game's own."""

from collections.abc import Callable
from enum import Enum, auto

from core.fight.distance import gap
from core.fight.events import Turn
from core.fight.scene import AnyScene
from core.fight.state import AnyCombatant, AnyFight
from core.frozen import replace
from core.refusal import Refusal, require


class NoHold(Enum):
    GRAPPLING = auto()
    NOT_GRAPPLING = auto()
    NOT_HELD = auto()
    NOT_HOLDING = auto()


def holds(holder: AnyCombatant, held: AnyCombatant) -> bool:
    return holder.holding == held.id


def locked(one: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether either holds the other."""
    return holds(one, other) or holds(other, one)


def holders(fight: AnyFight, held: AnyCombatant) -> list[AnyCombatant]:
    return [who for who in fight.combatants if holds(who, held)]


def opponents(fight: AnyFight, who: AnyCombatant) -> list[AnyCombatant]:
    return [other for other in fight.combatants if locked(who, other)]


def require_free(who: AnyCombatant) -> None:
    require(not who.grappling, NoHold.GRAPPLING, name=who.name)


def _set_hold(scene: AnyScene, holder: AnyCombatant, held: int | None) -> None:
    scene.put(replace(scene.now(holder), holding=held))
    _mark_the_held(scene)


def _mark_the_held(scene: AnyScene) -> None:
    held = {who.holding for who in scene.fight.combatants}
    for who in scene.fight.combatants:
        if who.held != (who.id in held):
            scene.put(replace(who, held=who.id in held))


def seize(scene: AnyScene, who: AnyCombatant, target: AnyCombatant) -> None:
    """Start a hold. A combatant holds only one other, and two never hold each other."""
    if not holds(scene.now(who), target):
        if holds(scene.now(target), who):
            _set_hold(scene, target, None)
        _set_hold(scene, who, target.id)
        scene.notice(Turn.SEIZED, who, other=target.name)


def let_go(scene: AnyScene, who: AnyCombatant) -> None:
    held = who.holding and scene.fight.get(who.holding)
    if not held:
        raise Refusal(NoHold.NOT_HOLDING, name=who.name)
    _set_hold(scene, who, None)
    scene.notice(Turn.LET_GO, who, other=held.name)


def break_free(scene: AnyScene, who: AnyCombatant) -> None:
    for holder in holders(scene.fight, who):
        _set_hold(scene, holder, None)
    scene.notice(Turn.BROKE_FREE, who)


def review(scene: AnyScene, can_hold: Callable[[AnyCombatant], bool], is_up: Callable[[AnyCombatant], bool]) -> None:
    """End the holds that somebody has fallen out of, fled, left or been moved from."""
    grappling = [who for who in scene.fight.combatants if who.held or who.holding]
    if not grappling:
        return
    for holder in grappling:
        if holder.holding:
            held = scene.fight.get(holder.holding)
            if not held or held.fled or holder.fled or gap(holder, held) or not is_up(held) or not can_hold(holder):
                _set_hold(scene, holder, None)
                scene.notice(Turn.HOLD_ENDED, holder)
    _mark_the_held(scene)

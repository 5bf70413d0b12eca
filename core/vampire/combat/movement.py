"""Free metres, Run, and closing in on whatever needs reach."""

from enum import Enum, auto
from typing import Literal

from core.fight.distance import apart, gap, out_of_reach
from core.fight.events import Moved, Who
from core.fight.grappling import require_free
from core.fight.moving import Moving, closed_in
from core.fight.scene import on_turn
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.vampire.checks import beast
from core.vampire.combat.turn import (
    Scene,
    feels_no_wounds,
    helpless,
    leave_cover,
    require_nerve,
    require_present,
    require_touchable,
    take_action,
)
from core.vampire.powers import states
from core.vampire.sheet.sheet import Fight, Fighter

WALKING = 7
RUNNING, RUNNING_A_DOT = 20, 3
# Marked boxes.
HALF_PACE = 3
# The free metres of those who are too hurt to Run, by boxes marked.
LIMPING = {4: WALKING, 5: 3, 6: 1, 7: 0}


class NoMove(Enum):
    ENGAGED = auto()


def speeds(who: Fighter) -> tuple[int, int]:
    """A turn's free metres, and its metres with Run: 0 for one who cannot Run."""
    marked = 0 if feels_no_wounds(who) else who.sheet.damage.marked
    running = RUNNING + RUNNING_A_DOT * states.rating(who, "dexterity")
    if marked in LIMPING:
        free, running = LIMPING[marked], 0
    elif marked == HALF_PACE:
        free, running = max(running // 4, WALKING), running // 2
    else:
        free = running // 2
    return (2 * free, 2 * running) if states.under(who, who, "wolf_form") else (free, running)


def paces(fight: Fight, who: Fighter) -> dict[str, int]:
    if helpless(who) or who.grappling:
        return {"walk": 0, "run": 0}
    (free, running), stance = speeds(who), who.sheet.stance
    left = 0 if stance.ran else max(free - stance.walked, 0)
    return {"walk": left, "run": left + running - free if running and fight.round else 0}


def engaged_by(fight: Fight, who: Fighter) -> Fighter | None:
    """An enemy within reach who can act. Otherwise the quicker could step back and shoot for ever."""
    near = (each for each in fight.combatants if each.side != who.side and not gap(who, each))
    return next((each for each in near if not (helpless(each) or each.fled)), None) if fight.round else None


def require_closable(fight: Fight, who: Fighter, target: Fighter) -> int:
    """The metres that an action must first cover to reach the target."""
    metres = gap(who, target)
    if metres and engaged_by(fight, who):
        raise Refusal(NoMove.ENGAGED, name=who.name, other=target.name, metres=apart(who, target))
    if metres and metres > paces(fight, who)["walk"]:
        raise out_of_reach(who, target)
    return metres


def _spend(scene: Scene, who: Fighter, metres: int) -> Fighter:
    leave_cover(scene, scene.restance(who, walked=who.sheet.stance.walked + metres, aim=0))
    return scene.now(who)


def close_in(scene: Scene, who: Fighter, target: Fighter, *, told: bool = False) -> Fighter:
    """`told` is for an action whose own declaration gives the metres."""
    who = scene.now(who)
    metres = require_closable(scene.fight, who, target)
    if not metres:
        return who
    who = scene.put(closed_in(who, target))
    if not told:
        scene.tell(Moved(Who.of(who), "walk", metres, target.name, True, apart(who, target)))
    return _spend(scene, who, metres)


def reach_for(scene: Scene, who: Fighter, name: str) -> tuple[Fighter, Fighter]:
    """The actor, having closed in, and whoever they lay hands on."""
    other = scene.fight.named(name)
    require(other.id != who.id, Why.SELF_TARGET)
    require_present(other)
    require_touchable(who, other)
    return close_in(scene, who, other), other


class MoveAction(Moving):
    pace: Literal["walk", "run"]

    def play(self, scene: Scene) -> None:
        fight = scene.fight
        who = on_turn(fight, self.by)
        require_free(who)
        require(not helpless(who), Why.CANNOT_ACT, name=who.name)
        if self.towards:
            require_nerve(who)
            beast.require_allowed(who, "approach")
        metres = self.covers(fight, paces(fight, who)[self.pace])
        if self.pace == "run" or engaged_by(fight, who):
            take_action(scene, self.by, running=True)
        scene.fight = replace(scene.fight, acted=True)
        self.go(scene, metres)
        _spend(scene, scene.restance(who, ran=who.sheet.stance.ran or self.pace == "run"), metres)

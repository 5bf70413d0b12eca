"""What a power costs in blood, Willpower and turns, and paying for it."""

from math import ceil

from core.frozen import replace
from core.refusal import require
from core.vampire.combat.blood import NoBlood
from core.vampire.combat.turn import NoAction, Scene
from core.vampire.powers import states
from core.vampire.powers.casting import Casting, NoPower
from core.vampire.powers.events import PowerNote
from core.vampire.powers.outcomes import note
from core.vampire.sheet.sheet import Fight, Fighter, PowerInProgress
from core.vampire.sheet.traits import GENERATIONS


def _per_turn(who: Fighter) -> int:
    return GENERATIONS[states.generation(who)].per_turn if who.sheet.vampire else who.sheet.limits.per_turn


def blood_owed(cast: Casting) -> int:
    return max(cast.blood - (cast.work.paid if cast.work else 0), 0)


def _instalment(fight: Fight, cast: Casting) -> int:
    room = max(_per_turn(cast.by) - cast.by.sheet.stance.blood_spent, 0)
    return min(blood_owed(cast), room) if fight.opened else blood_owed(cast)


def turns_left(fight: Fight, cast: Casting) -> int:
    """The turns that the power still takes, this one included."""
    if not fight.opened:
        return 1
    later = ceil((blood_owed(cast) - _instalment(fight, cast)) / max(_per_turn(cast.by), 1))
    return max(1 + later, cast.turns - (cast.work.turns if cast.work else 0))


def require_cost(fight: Fight, cast: Casting) -> None:
    row, sheet = cast.row, cast.by.sheet
    require(not (row.spent_by and cast.by.has(row.spent_by)), NoPower.USED_TONIGHT, key=row.id)
    require(not states.in_force(cast.by, row), NoPower.IN_FORCE, key=row.id)
    require(blood_owed(cast) <= sheet.blood, NoBlood.NOT_ENOUGH)
    willing = bool(cast.check and cast.check.willpower)
    require(not sheet["willpower"] or row.willpower + willing <= sheet.willpower_left, NoAction.NO_WILLPOWER)
    if fight.opened:
        require(not (willing and sheet.stance.willed), NoAction.WILLED)
        require(not cast.work or cast.work.round != fight.round, NoPower.NEXT_TURN)
        require(_instalment(fight, cast) or not blood_owed(cast), NoBlood.OVER_TURN_LIMIT, limit=_per_turn(cast.by))


def pay(scene: Scene, cast: Casting) -> bool:
    """Pay this turn's share. Returns whether the power is ready. Beginning another power loses what was paid."""
    fight, points, ready = scene.fight, _instalment(scene.fight, cast), turns_left(scene.fight, cast) == 1
    paid, turns = (cast.work.paid, cast.work.turns) if cast.work else (0, 0)
    if fight.opened:
        stance = cast.by.sheet.stance
        work = None if ready else PowerInProgress(cast.row.id, cast.chosen, paid + points, turns + 1, fight.round)
        willed = stance.willed or bool(ready and cast.check and cast.check.willpower)
        scene.restance(cast.by, work=work, blood_spent=stance.blood_spent + points, willed=willed)
    sheet = scene.now(cast.by).sheet
    willpower = cast.row.willpower if ready and sheet["willpower"] else 0
    scene.write(cast.by, replace(sheet, blood=sheet.blood - points, willpower_spent=sheet.willpower_spent + willpower))
    if not ready:
        note(scene, PowerNote.GATHERING, cast.by, turns_left(fight, cast) - 1, cast.row.id)
    return ready

"""Moving, closing in, and taking up a position."""

from core.dark_heresy.combat import melee
from core.dark_heresy.combat.decisions import Asks, Decision, Departure, Fight, Pace
from core.dark_heresy.combat.options import Mode
from core.dark_heresy.combat.turn import NoAction, Scene, take_action
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.gear import FULL, HALF, Arms
from core.dark_heresy.sheet.sheet import COVERS, Fighter, Footing, Sheet
from core.dark_heresy.sheet.traits import SIZES
from core.fight.contract import Step
from core.fight.distance import apart, gap, out_of_reach
from core.fight.events import Moved, Who
from core.fight.moving import Moving, closed_in, shifted
from core.fight.revisions import REVISION, Since
from core.refusal import Refusal, Why, require

# Each pace's cost, and its metres for each point of Agility Bonus.
PACES: dict[Pace, tuple[int, int]] = {"half": (HALF, 1), "full": (FULL, 2), "run": (FULL, 6), "disengage": (FULL, 1)}
CHARGE = 3
# A gap of so many metres is enough for a Charge, however long the stride.
RUN_UP = 4


def stride(sheet: Sheet, revision: int = REVISION) -> int:
    """Size changes movement, but never to a standstill. Unnatural Agility does not raise it."""
    bonus = sheet["agility"] // 10
    return max(bonus + SIZES[sheet.size] // 10, min(bonus, 1)) if revision >= Since.SIZE_CHANGES_MOVEMENT else bonus


def span(fight: Fight, who: Fighter, strides: int) -> int:
    """The metres in so many of their strides."""
    return strides * stride(who.sheet, fight.revision) // (2 if who.has("slowed") else 1)


def paces(fight: Fight, who: Fighter) -> dict[Pace, int]:
    stance = who.sheet.stance
    halves = 0 if "move" in stance.taken or who.grappling or who.has("prone") else stance.halves
    return {pace: span(fight, who, strides) if cost <= halves else 0 for pace, (cost, strides) in PACES.items()}


def _has_run_up(fight: Fight, who: Fighter, metres: int) -> bool:
    return metres >= RUN_UP or metres > span(fight, who, 1)


def can_strike(fight: Fight, who: Fighter, target: Fighter, mode: Mode) -> bool:
    """Whether a melee attack of this mode gets to the target this turn, in a fight with distances."""
    metres, stance = gap(who, target), who.sheet.stance
    if not metres:
        return mode is not Mode.CHARGE
    if stance.halves < FULL or stance.melee or who.has("prone"):
        return False
    if mode is Mode.CHARGE:
        return metres <= span(fight, who, CHARGE) and _has_run_up(fight, who, metres)
    return mode is Mode.STANDARD and metres <= span(fight, who, 1)


def require_closable(fight: Fight, who: Fighter, target: Fighter, mode: Mode) -> int:
    """The metres that a melee attack or a grab first covers."""
    if who.at is None:
        return 0
    metres = gap(who, target)
    if can_strike(fight, who, target, mode):
        return metres
    melee.require_unengaged(who, target)
    who.require_free_of("prone", NoAction.PRONE)
    if mode is Mode.CHARGE and not _has_run_up(fight, who, metres):
        raise Refusal(melee.NoRoom.TOO_NEAR, name=target.name, metres=apart(who, target))
    raise out_of_reach(who, target)


def leave_position(scene: Scene, who: Fighter) -> None:
    scene.amend(scene.restance(who, braced=False), cover=0)


def _count(scene: Scene, who: Fighter, metres: int) -> None:
    leave_position(scene, who)
    scene.restance(who, metres=who.sheet.stance.metres + metres)


def close_in(scene: Scene, who: Fighter, target: Fighter, mode: Mode) -> None:
    """A Charge pays for its own move. A standard attack spends the turn's other Half action on it."""
    if mode is not Mode.CHARGE:
        take_action(scene, who.name, MoveAction.do, HALF)
    who = scene.now(who)
    _count(scene, scene.put(closed_in(who, target)), gap(who, target))


def hurl(scene: Scene, who: Fighter, away_from: Fighter, metres: int) -> None:
    leave_position(scene, scene.put(shifted(scene.now(who), away_from, metres, towards=False)))


def _go(scene: Scene, who: Fighter, other: Fighter, move: Departure) -> None:
    fight = scene.fight
    # A free attack may have lamed them since they set out.
    most = min(move.metres, span(fight, who, PACES[move.pace][1]))
    there = scene.put(shifted(who, other, most, towards=move.towards))
    metres = apart(who, there)
    _count(scene, there, metres)
    if metres > span(fight, who, PACES["full"][1]):
        scene.restance(who, footing=Footing.RUNNING)
    scene.tell(Moved(Who.of(who), move.pace, metres, other.name, move.towards, apart(there, other)))


def resume(scene: Scene, waiting: Decision) -> None:
    """Finish a move out of melee, once nothing else is awaited."""
    if any(each.asks is not Asks.DEPARTURE for each in scene.fight.awaited):
        return scene.ask(waiting)
    assert waiting.departure
    who, other = scene.fight[waiting.who], scene.fight.get(waiting.departure.other)
    if other and who.at is not None and melee.is_free(who) and not who.has("prone"):
        _go(scene, who, other, waiting.departure)
    elif melee.is_up(who):
        scene.notice(Deed.STOPPED, who)
    return None


class MoveAction(Moving):
    pace: Pace

    def play(self, scene: Scene) -> None:
        cost, strides = PACES[self.pace]
        who = take_action(scene, self.by, self.do, cost)
        who.require_free_of("prone", NoAction.PRONE)
        metres = span(scene.fight, who, strides)
        if scene.fight.has_distances or self.towards or self.away_from or self.metres:
            return self._along_the_line(scene, who, self.covers(scene.fight, metres))
        _count(scene, who, metres)
        if self.pace == "run":
            scene.restance(who, footing=Footing.RUNNING)
        return scene.notice({"run": Deed.RAN, "disengage": Deed.DISENGAGED}.get(self.pace, Deed.MOVED), who, metres)

    def _along_the_line(self, scene: Scene, who: Fighter, metres: int) -> None:
        other = self.other(scene.fight)
        move = Departure(who.id, self.pace, other.id, bool(self.towards), metres)
        provoked = self._provoked(scene.fight, who, shifted(who, other, metres, towards=move.towards))
        if not provoked:
            return _go(scene, who, other, move)
        scene.notice(Deed.TURNED_AWAY, who)
        # Players come last, since the next step would end their offer of a Fate re-roll.
        for each in sorted(provoked, key=lambda each: not each.npc):
            scene.ask(Decision(each.id, Asks.FREE_ATTACK, departure=move))
        return scene.ask(Decision(who.id, Asks.DEPARTURE, departure=move))

    def risk(self, fight: Fight) -> str | None:
        who = fight.named(self.by)
        if not who.sheet.stance.melee:
            return None
        metres = self.metres or span(fight, who, PACES[self.pace][1])
        there = shifted(who, self.other(fight), metres, towards=bool(self.towards))
        return "leaving_melee" if self._provoked(fight, who, there) else None

    def _provoked(self, fight: Fight, who: Fighter, there: Fighter) -> list[Fighter]:
        """Those who have a free attack on someone who moves `there`."""
        left = () if self.pace == "disengage" else melee.opponents(fight, who)
        return [each for each in left if each.side != who.side and gap(there, each) and melee.is_free(each)]


class Stand(Step):
    do = "stand"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL if scene.fight.named(self.by).has("knocked_flat") else HALF)
        require(who.has("prone"), Why.NOTHING_TO_CHANGE)
        scene.put(who.without("knocked_flat"))
        scene.relieve(who, "prone")


class Brace(Step):
    do = "brace"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        heavy = any(weapon.kind is Arms.HEAVY for weapon in who.sheet.weapons)
        require(heavy and not who.sheet.stance.braced, Why.NOTHING_TO_CHANGE)
        scene.restance(who, braced=True)
        scene.notice(Deed.BRACED, who)


def _cover(scene: Scene, who: Fighter, cover: int) -> None:
    require(cover in (0, *COVERS), Why.BAD_OPTION, key="cover")
    require(who.sheet.cover != cover, Why.NOTHING_TO_CHANGE)
    scene.amend(who, cover=cover)
    scene.notice(Deed.TOOK_COVER if cover else Deed.LEFT_COVER, who, cover)


class TakeCover(Step):
    do = "take_cover"
    by: str
    cover: int

    def play(self, scene: Scene) -> None:
        _cover(scene, take_action(scene, self.by, self.do, HALF), self.cover)


class SetCover(Step):
    do = "set_cover"
    who: str
    cover: int

    def play(self, scene: Scene) -> None:
        _cover(scene, scene.fight.named(self.who), self.cover)

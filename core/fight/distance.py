"""The line that a fight with distances stands on, and the GM's placing of combatants along it."""

from collections.abc import Collection, Iterable
from enum import Enum, auto

from core.fight.contract import AnyRuleset, Step
from core.fight.events import Placed
from core.fight.scene import AnyScene
from core.fight.state import PARTY, AnyCombatant, AnyFight
from core.frozen import replace
from core.refusal import Refusal, Why, require

# The line runs from -END to END, in metres.
END = 1000
REACH = 1
# Where somebody outside the party stands when nobody has said.
UNSAID = 10
# The distances that a GM is offered as buttons.
USUAL = (5, 10, 20, 30, 60, 100)


class Metres(int):
    """A number in a menu's path that is shown with its unit."""


class NoWay(Enum):
    BEYOND_RANGE = auto()
    ELSEWHERE = auto()
    END_OF_THE_LINE = auto()
    FRIENDS_IN_THE_BLAST = auto()
    NO_DIRECTION = auto()
    NO_DISTANCES = auto()
    NO_METRES_LEFT = auto()
    NOBODY_TO_PLACE = auto()
    NOT_SO_FAR = auto()
    OFF_THE_LINE = auto()
    OUT_OF_REACH = auto()
    WITHIN_REACH = auto()
    WORKED_OUT = auto()


def apart(one: AnyCombatant, other: AnyCombatant) -> int:
    """With no distances, everybody is within reach."""
    return abs((one.at or 0) - (other.at or 0))


def gap(one: AnyCombatant, other: AnyCombatant) -> int:
    """The metres that one must cover to reach the other."""
    return max(apart(one, other) - REACH, 0)


def out_of_reach(who: AnyCombatant, target: AnyCombatant) -> Refusal:
    return Refusal(NoWay.OUT_OF_REACH, name=target.name, metres=apart(who, target))


def require_within_reach(who: AnyCombatant, target: AnyCombatant) -> None:
    if gap(who, target):
        raise out_of_reach(who, target)


def is_too_far(refusal: Refusal) -> bool:
    """Whether coming nearer would help."""
    return refusal.why in (NoWay.OUT_OF_REACH, NoWay.BEYOND_RANGE)


def require_on_the_line(at: int) -> None:
    require(abs(at) <= END, NoWay.OFF_THE_LINE, at=at, limit=END)


def all_placed(combatants: Iterable[AnyCombatant]) -> tuple[AnyCombatant, ...]:
    return tuple(replace(who, at=0) if who.at is None else who for who in combatants)


class Place(Step):
    """Others stay where they are, or stand at 0. With no names, distances end."""

    do = "place"
    at: dict[str, int]

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        for name, at in self.at.items():
            fight.named(name)
            require_on_the_line(at)
        placed = (replace(who, at=self.at.get(who.name, who.at or 0) if self.at else None) for who in fight.combatants)
        scene.fight = replace(fight, combatants=tuple(placed))
        scene.tell(Placed(self.at, front(scene.rules, scene.fight, self.at)))


def _places(rules: AnyRuleset, fight: AnyFight, side: str, besides: Collection[str] = ()) -> list[int]:
    """Where a side stands. The fallen count only if nobody else does."""
    own = [who for who in fight.combatants if who.side == side and who.name not in besides and not who.fled]
    standing = [who for who in own if rules.standing(who)]
    return [who.at or 0 for who in standing or own]


def front(rules: AnyRuleset, fight: AnyFight, besides: Collection[str] = ()) -> int:
    """Where the party's foremost member stands."""
    return max(_places(rules, fight, PARTY, besides), default=0)


def placing(rules: AnyRuleset, fight: AnyFight, ahead: int, names: Collection[str] = ()) -> Place:
    """Puts those named, or everyone outside the party, so far ahead of the party's foremost other member."""
    names = names or [who.name for who in fight.combatants if who.side != PARTY]
    require(names, NoWay.NOBODY_TO_PLACE)
    there = front(rules, fight, names) + ahead
    require_on_the_line(there)
    at = dict.fromkeys(names, there)
    if fight.has_distances:
        require(any(fight.named(name).at != there for name in names), Why.NOTHING_TO_CHANGE)
        return Place(at)
    sides = {fight.named(name).side for name in names}
    rest = {who.name: there if who.side in sides else UNSAID for who in fight.combatants if who.side != PARTY}
    return Place(rest | at)


def arrival(rules: AnyRuleset, fight: AnyFight, side: str) -> int | None:
    """Where a latecomer stands: with the rearmost of their side."""
    if not fight.has_distances:
        return None
    own = _places(rules, fight, side)
    if side == PARTY:
        return min(own, default=0)
    return max(own, key=lambda at: abs(at - front(rules, fight)), default=UNSAID)

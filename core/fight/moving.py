"""Moving along the line. How far a pace goes, and what it costs, is each game's own."""

from collections.abc import Iterator, Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from core.dice.source import ExtremeDice
from core.fight.contract import AnyRuleset, Move, Step
from core.fight.declaring import declare
from core.fight.distance import END, Metres, NoWay, apart, gap, is_too_far
from core.fight.events import Moved, Who
from core.fight.scene import AnyScene, Scene
from core.fight.state import PARTY, AnyCombatant, AnyFight
from core.frozen import replace
from core.refusal import Refusal, Why, require

P = TypeVar("P", bound=str)


def _direction(who: AnyCombatant, other: AnyCombatant, *, towards: bool) -> int:
    """1 is ahead. Away from someone on the same metre, the party goes back and everyone else ahead."""
    if who.at == other.at:
        return -1 if who.side == PARTY else 1
    return 1 if ((other.at or 0) > (who.at or 0)) == towards else -1


def room(who: AnyCombatant, other: AnyCombatant, *, towards: bool) -> int:
    """The metres that there are to cover: up to the other's reach, or to the end of the line."""
    return gap(who, other) if towards else END - _direction(who, other, towards=False) * (who.at or 0)


def shifted(who: AnyCombatant, other: AnyCombatant, metres: int, *, towards: bool) -> AnyCombatant:
    covered = min(metres, room(who, other, towards=towards))
    return replace(who, at=(who.at or 0) + _direction(who, other, towards=towards) * covered)


def closed_in(who: AnyCombatant, target: AnyCombatant) -> AnyCombatant:
    return shifted(who, target, gap(who, target), towards=True) if gap(who, target) else who


class Moving(Step):
    """Base of each game's `move`, which narrows `pace`."""

    do = "move"
    by: str
    pace: str
    towards: str | None = None
    away_from: str | None = None
    # With none, as far as the pace goes.
    metres: Annotated[int, Field(ge=1)] | None = None

    def other(self, fight: AnyFight) -> AnyCombatant:
        require(fight.has_distances, NoWay.NO_DISTANCES)
        require((self.towards is None) != (self.away_from is None), NoWay.NO_DIRECTION)
        other = fight.named(self.towards or self.away_from or "")
        require(other.name != self.by, Why.SELF_TARGET)
        return other

    def covers(self, fight: AnyFight, most: int) -> int:
        """The metres that the move covers, at a pace that gives `most`. Refuses one that covers nothing."""
        who, other = fight.named(self.by), self.other(fight)
        there_are = room(who, other, towards=bool(self.towards))
        require(there_are, NoWay.WITHIN_REACH if self.towards else NoWay.END_OF_THE_LINE, name=other.name)
        require(most, NoWay.NO_METRES_LEFT, name=who.name)
        if self.metres and self.metres > most:
            raise Refusal(
                NoWay.NOT_SO_FAR, name=who.name, wanted=self.metres, other=other.name, metres=apart(who, other)
            )
        return min(self.metres or most, there_are)

    def risk(self, fight: AnyFight) -> str | None:
        """The glossary key of a warning that the mover must confirm first, if there is one."""
        return None

    def go(self, scene: AnyScene, metres: int) -> None:
        who, other, towards = scene.fight.named(self.by), self.other(scene.fight), bool(self.towards)
        who = scene.put(shifted(who, other, metres, towards=towards))
        scene.tell(Moved(Who.of(who), self.pace, metres, other.name, towards, apart(who, other)))


def _step(
    rules: AnyRuleset, who: AnyCombatant, other: AnyCombatant, pace: str, towards: bool, metres: int | None = None
) -> Moving:
    return rules.move(who.name, pace, other.name if towards else None, None if towards else other.name, metres)


def cheapest(paces: Mapping[P, int], metres: int) -> P:
    """The first pace that covers these metres, or else the one that goes furthest."""
    return max(paces, key=lambda each: min(paces[each], metres))


def going(
    rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, other: AnyCombatant, *, towards: bool, metres: int = 0
) -> Moving:
    """The move at the cheapest pace that covers these metres, or else goes as far as the turn allows."""
    paces, there_are = rules.paces(fight, who), room(who, other, towards=towards)
    wanted = min(metres or there_are, there_are)
    return _step(rules, who, other, cheapest(paces, wanted), towards, min(metres, there_are) or None)


def run_at(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, target: AnyCombatant) -> Moving | None:
    """The move that brings them nearest to a target that is too far, if they can make it now."""
    step = going(rules, fight, who, target, towards=True)
    try:
        step.play(Scene(rules, fight, ExtremeDice(highest=False)))
    except Refusal:
        return None
    return step


def run_up(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, target: AnyCombatant) -> Moving | None:
    """The same, if the distance is all that stops an attack."""
    try:
        declare(rules, fight, who, target.name)
    except Refusal as refusal:
        return run_at(rules, fight, who, target) if is_too_far(refusal) else None
    return None


def landmarks(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> list[AnyCombatant]:
    """One name for each metre that has anybody on it: enemies first, and then the nearest."""
    others = (each for each in fight.combatants if each.id != who.id and not each.fled)
    by_metre: dict[int | None, AnyCombatant] = {}
    for each in sorted(others, key=lambda each: (not rules.standing(each), each.side == who.side, apart(who, each))):
        by_metre.setdefault(each.at, each)
    return list(by_metre.values())


def moves(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> Iterator[Move]:
    """A pace that gets no further than a cheaper one is left out."""
    if not fight.has_distances:
        return
    paces, others = rules.paces(fight, who), landmarks(rules, fight, who)
    for way, towards in ("towards", True), ("away_from", False):
        for other in others:
            reached, there_are = 0, room(who, other, towards=towards)
            for pace, most in paces.items():
                if min(most, there_are) > reached:
                    reached = min(most, there_are)
                    # An NPC's speed is a secret.
                    how = (f"pace_{pace}",) if who.npc else (f"pace_{pace}", Metres(reached))
                    step = _step(rules, who, other, pace, towards)
                    yield Move(("move", way, Who.of(other), *how), step, risk=step.risk(fight), at_hand=True)

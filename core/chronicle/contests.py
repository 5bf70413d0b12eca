"""One check against another: a resisted roll, or an opposed test."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Self

from core.chronicle.scoring import Effort
from core.fight.events import Event, Who
from core.frozen import replace


class Edge(StrEnum):
    """What decides a contest, in the order in which it counts."""

    SUCCESSES = auto()
    DEGREES = auto()
    BONUS = auto()
    ROLL = auto()


class ContestWon(Event):
    winner: Who
    loser: Who
    edge: Edge | None
    # In successes or in degrees, as the edge says.
    margin: int = 0
    answers: int = 0
    unnatural: bool = False

    def public(self) -> Self:
        """Successes are there to be counted. Degrees and bonuses would give an NPC's target number away."""
        secret = self.edge is not Edge.SUCCESSES and (self.winner.npc or self.loser.npc)
        shown = replace(self, edge=None, margin=0, unnatural=False) if secret else self
        return replace(shown, answers=0) if self.winner.npc else shown


class ContestTied(Event):
    both_failed: bool


class ContestsDecided(Event):
    """Several have each rolled against one roll of their rival's."""

    rival: Who
    won: tuple[ContestWon, ...]
    tied: tuple[Who, ...]

    def public(self) -> Self:
        return replace(self, won=tuple(each.public() for each in self.won))


class ContestRepeated(Event):
    """After a tie, the GM has both sides roll again."""


def _rank(effort: Effort) -> tuple[int, ...]:
    """The key by which a contest compares efforts. All failures are equal."""
    return (effort.successes, effort.degrees, effort.bonus, -effort.roll) if effort.successes else (0, 0, 0, 0)


def decide(first: tuple[Who, Effort], second: tuple[Who, Effort]) -> ContestWon | ContestTied:
    (loser, worse), (winner, better) = sorted((first, second), key=lambda side: _rank(side[1]))
    for edge, ours, theirs in zip(Edge, _rank(better), _rank(worse), strict=True):
        if ours != theirs:
            margin = ours - theirs if edge in (Edge.SUCCESSES, Edge.DEGREES) else 0
            unnatural = edge is not Edge.SUCCESSES and (better.unnatural or worse.unnatural)
            return ContestWon(winner, loser, edge, margin, better.answers, unnatural)
    return ContestTied(both_failed=not better.successes)


def decide_each(rival: tuple[Who, Effort], others: Sequence[tuple[Who, Effort]]) -> ContestsDecided:
    verdicts = [(who, decide((who, effort), rival)) for who, effort in others]
    won = tuple(verdict for _, verdict in verdicts if isinstance(verdict, ContestWon))
    tied = tuple(who for who, verdict in verdicts if isinstance(verdict, ContestTied))
    return ContestsDecided(rival[0], won, tied)


def resisted(ours: Effort, theirs: Effort) -> Effort:
    """The effort that counts towards a resisted task: the margin of successes, and at least one if it won."""
    kept = max(ours.successes - theirs.successes, 1) if _rank(ours) > _rank(theirs) else 0
    return Effort(kept, ours.botch)


def chance_to_win(ours: Mapping[Effort, float], theirs: Mapping[Effort, float]) -> float:
    ranked = [(_rank(effort), chance) for effort, chance in theirs.items()]
    ours_ranked = ((_rank(effort), chance) for effort, chance in ours.items())
    return sum(chance * sum(each for other, each in ranked if rank > other) for rank, chance in ours_ranked)

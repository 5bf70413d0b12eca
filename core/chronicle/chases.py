"""A chase between fights: a gap between each runner and pursuer, which their rolls widen or close."""

from collections.abc import Sequence
from typing import Self

from core.fight.distance import REACH
from core.fight.events import Event, SheetEvent, Who
from core.frozen import replace
from core.value import Value

USUAL_GAP, LOST_AT = 2, 6
METRES_A_GAP = 10


class Trail(Value):
    runner: Who
    pursuer: Who
    gap: int
    # The gap before the latest round.
    before: int

    @property
    def is_caught(self) -> bool:
        return self.gap == 0

    @property
    def is_lost(self) -> bool:
        return self.gap == LOST_AT

    @property
    def metres(self) -> int:
        """How far apart the two stand if it comes to a fight."""
        return max(self.gap * METRES_A_GAP, REACH)

    def after(self, runner_pace: int, pursuer_pace: int) -> Self:
        """A round later. A trail that is lost stays lost."""
        gap = self.gap if self.is_lost else min(max(self.gap + runner_pace - pursuer_pace, 0), LOST_AT)
        return replace(self, gap=gap, before=self.gap)


def is_over(trails: Sequence[Trail]) -> bool:
    return any(each.is_caught for each in trails) or all(each.is_lost for each in trails)


class ChaseBegun(Event):
    trails: tuple[Trail, ...]
    comment: str = ""


class Paced(SheetEvent):
    """What a roll is worth in a chase."""

    pace: int
    slowed: bool = False


class ChaseMoved(Event):
    """The end of a round. It has every trail, always in the same order."""

    round: int
    trails: tuple[Trail, ...]


class ChaseClosed(Event):
    """The GM has ended it undecided."""

    comment: str = ""

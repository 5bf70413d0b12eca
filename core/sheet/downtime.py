"""What happens to a sheet between fights."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic

from core.sheet.sheet import S

# In hours.
DAY = 24
WEEK = 7 * DAY
SECONDS_A_DAY = DAY * 3600


@dataclass(frozen=True)
class Care(Generic[S]):
    """Something that a sheet's owner can do, and the sheet after it."""

    path: tuple[str | int, ...]
    sheet: S
    # Names a danger to confirm first.
    risk: str | None = None


class Downtime(ABC, Generic[S]):
    # The stretches of time that a table can let pass.
    spans: tuple[str, ...]
    seconds_a_round: int
    # Whether a chronicle goes by days, and not by nights.
    counts_days = False

    @abstractmethod
    def rest(self, sheet: S, span: str, hunting: bool | None = None) -> S: ...

    @abstractmethod
    def rest_unhealed(self, sheet: S, span: str, hunting: bool | None = None) -> S:
        """The sheet after the time has passed with no wound healing."""

    def can_hunt(self, sheet: S, span: str) -> bool:
        """Whether the character may feed as they need to throughout the span."""
        return False

    @abstractmethod
    def nights(self, span: str) -> int:
        """How many nights the span adds to the table's count."""

    def hours(self, span: str) -> int:
        return DAY * self.nights(span)

    def clock_after(self, span: str, clock: int) -> int:
        """The time of day when the rest is over. Both are in seconds since midnight."""
        return (clock + self.hours(span) * 3600) % SECONDS_A_DAY

    @abstractmethod
    def care(self, sheet: S) -> Iterable[Care[S]]:
        """What the sheet's owner can do for it now, between fights."""

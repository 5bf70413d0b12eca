"""What XP buys in a game, and at what price."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from core.sheet.form import Change
from core.sheet.sheet import S


@dataclass(frozen=True)
class Offer:
    # The form's section or rack that it is listed under.
    section: str
    change: Change
    # None where the player enters it. `usual` are then the likely ones.
    price: int | None
    usual: tuple[int, ...] = ()


class Experience(ABC, Generic[S]):
    # The awards that deserve a button.
    awards: tuple[int, ...]

    @abstractmethod
    def offers(self, sheet: S) -> Iterator[Offer]:
        """The next step of everything that can be raised, whether or not there is XP for it."""

    @abstractmethod
    def raised(self, sheet: S, offer: Offer) -> S:
        """The sheet with the offer applied. No XP is taken here."""

    def rank(self, sheet: S) -> int | None:
        return None

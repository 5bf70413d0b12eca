"""Everyday rolls outside the order of turns, which each game makes in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic

from core.dice.source import Dice
from core.fight.events import Event
from core.fight.state import Combatant, S


@dataclass(frozen=True)
class Check:
    """With no traits, `number` is the whole of it: a pool, or a target number. With traits it is a modifier."""

    traits: tuple[str, ...]
    number: int
    difficulty: int | None = None
    willpower: bool = False


class Checks(ABC, Generic[S]):
    @abstractmethod
    def traits(self, sheet: S) -> Collection[str]:
        """What can be rolled."""

    @abstractmethod
    def roll(self, who: Combatant[S], check: Check, dice: Dice) -> tuple[Event, S]:
        """The result, and the sheet less anything spent."""

    @abstractmethod
    def odds(self, who: Combatant[S], check: Check) -> Event: ...

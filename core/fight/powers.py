"""Powers: what a game tells the chat about its own, and how it plays them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from core.fight.events import Event
from core.fight.state import Combatant, Fight, Setting
from core.sheet.sheet import S

if TYPE_CHECKING:
    from core.fight.contract import Step, Use
    from core.fight.scene import Scene


class Powers(ABC, Generic[S]):
    # Each discipline's powers, the weakest first.
    disciplines: Mapping[str, tuple[str, ...]]

    @abstractmethod
    def held(self, sheet: S) -> Sequence[str]:
        """The powers that the sheet can use, including custom ones."""

    @abstractmethod
    def targets(self, sheet: S, power: str) -> range:
        """The numbers of targets that the power allows."""

    @abstractmethod
    def options(self, fight: Fight[S, Any], use: Use) -> Mapping[str, Sequence[Setting]]:
        """The power's options, each with its values, the default first. They need not be legal."""

    @abstractmethod
    def declared(self, fight: Fight[S, Any], use: Use) -> Event:
        """The power's cost, pool and odds before it is used. Refuses an illegal use."""

    def risk(self, fight: Fight[S, Any], use: Use) -> str | None:
        """The glossary key of a warning that the user must confirm first, if there is one."""
        return None

    @abstractmethod
    def endings(self, who: Combatant[S]) -> Mapping[str, Step]:
        """The powers that the combatant is sustaining, each with the step that ends it."""

    @abstractmethod
    def use(self, scene: Scene[S, Any], use: Use) -> None:
        """Pay, roll and apply. Before round 1 it takes no action, and there are no turns to wait for."""

"""Powers: what a game tells the chat about its own, and how it plays them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic

from core.fight.events import Event
from core.fight.state import Combatant, Fight, S, Setting
from core.refusal import Refusal, Why

if TYPE_CHECKING:
    from core.fight.contract import Scene, Step, Use


class Powers(Generic[S]):
    """By default, a game has none."""

    # Each discipline's powers, the weakest first.
    disciplines: Mapping[str, tuple[str, ...]] = MappingProxyType({})

    def held(self, sheet: S) -> Sequence[str]:
        """Those that the sheet can use, any of its own included."""
        return ()

    def targets(self, sheet: S, power: str) -> range:
        """How many it may be used on."""
        return range(1)

    def options(self, fight: Fight[S, Any], use: Use) -> Mapping[str, Sequence[Setting]]:
        """What its user may choose, each with its values, the default first. They need not be legal."""
        return {}

    def declared(self, fight: Fight[S, Any], use: Use) -> Event:
        """The cost, the sum and the odds before it is used, or a refusal."""
        raise Refusal(Why.BAD_OPTION, key=use.power)

    def risk(self, fight: Fight[S, Any], use: Use) -> str | None:
        """Names a danger to confirm first."""
        return None

    def endings(self, who: Combatant[S]) -> Mapping[str, Step]:
        """The powers that they keep up, each with the step that ends it."""
        return {}

    def use(self, scene: Scene[S, Any], use: Use) -> None:
        """Pay, roll and apply. Before round 1 it takes no action, and there are no turns to wait for."""
        raise Refusal(Why.BAD_OPTION, key=use.power)

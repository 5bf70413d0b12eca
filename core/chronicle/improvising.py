"""Other: an action that the rules have no step for, in its player's words and perhaps with a roll."""

from typing import Annotated

from pydantic import Field

from core.chronicle.checks import Check
from core.chronicle.rolls import Roll
from core.dice.formula import Formula
from core.fight.contract import Step
from core.fight.events import Event, Who
from core.fight.scene import AnyScene
from core.fight.state import AnyCombatant

LONGEST_DEED = 300


class Improvised(Event):
    who: Who
    what: str


class Improvise(Step, kw_only=True):
    """Base of each game's Other step, which sets its cost in actions."""

    do = "other"
    what: Annotated[str, Field(max_length=LONGEST_DEED)] = ""
    roll: Formula | Check | None = None

    @property
    def is_bare(self) -> bool:
        return not self.what and self.roll is None

    def tell(self, scene: AnyScene, who: AnyCombatant) -> None:
        if self.roll is not None:
            Roll(who.name, self.roll, self.what).play(scene)
        elif self.what:
            scene.tell(Improvised(Who.of(who), self.what))

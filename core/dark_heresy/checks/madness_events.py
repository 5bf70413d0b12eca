"""What Fear, Insanity and Corruption do to someone."""

from typing import Self

from core.fight.events import Event, SheetEvent, Who
from core.frozen import replace
from core.sheet.form import Change


class FearFaced(Event):
    source: Who


class MindChanged(SheetEvent):
    """Insanity or Corruption is gained, or a characteristic withers."""

    change: Change
    unrevealed: int = 0

    def as_known(self) -> Self:
        return replace(self, change=self.change.less(self.unrevealed))


class TableRolled(Event):
    """`row` is the glossary's key for what came of it. A total would give away an NPC's degrees of failure."""

    who: Who
    table: str
    row: str
    roll: int | None
    added: int = 0

    def public(self) -> Self:
        return replace(self, roll=None, added=0) if self.who.npc else self


class LashedOut(Event):
    who: Who
    at: Who


class TakenBack(Event):
    """A re-roll cancels what the failed test did."""

    who: Who


EVENTS = (FearFaced, MindChanged, TableRolled, LashedOut, TakenBack)

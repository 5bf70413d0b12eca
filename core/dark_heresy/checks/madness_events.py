"""What Fear, Insanity and Corruption do to someone."""

from dataclasses import dataclass
from typing import Self

from core.fight.events import Event, SheetEvent, Who
from core.frozen import replace
from core.sheet.form import Change


@dataclass(frozen=True)
class FearFaced(Event):
    source: Who


@dataclass(frozen=True)
class MindChanged(SheetEvent):
    """Insanity or Corruption is gained, or a characteristic withers."""

    change: Change


@dataclass(frozen=True)
class TableRolled(Event):
    """`row` is the glossary's key for what came of it. A total would give away an NPC's degrees of failure."""

    who: Who
    table: str
    row: str
    roll: int | None
    added: int = 0

    def public(self) -> Self:
        return replace(self, roll=None, added=0) if self.who.npc else self


@dataclass(frozen=True)
class LashedOut(Event):
    who: Who
    at: Who


@dataclass(frozen=True)
class TakenBack(Event):
    """A re-roll cancels what the failed test did."""

    who: Who


MIND_EVENTS = (FearFaced, MindChanged, TableRolled, LashedOut, TakenBack)

"""What happened, as data. Events are stored under their class names, so those names are a format."""

from enum import StrEnum, auto
from typing import ClassVar, Self

from core.fight.state import AnyCombatant
from core.fight.sums import Sum
from core.frozen import replace
from core.sheet.form import Change
from core.sheet.sheet import Lasts
from core.value import Value


class Who(Value):
    name: str
    npc: bool

    @classmethod
    def of(cls, combatant: AnyCombatant) -> Self:
        return cls(combatant.name, combatant.npc)


class Event(Value):
    def public(self) -> Self | None:
        """What players may know of this while NPC numbers are secret."""
        return self

    def as_known(self) -> Self:
        """The same, with numbers that leave out what secret checks have added to them."""
        return self


class SheetEvent(Event):
    """Base of the events that tell of nothing but a sheet, so that players are not told an NPC's."""

    who: Who

    def public(self) -> Self | None:
        return None if self.who.npc else self


class Notice(Event):
    """An event that is told in one short sentence. Each subclass narrows `what` to its own enum."""

    # An NPC's `n` is withheld from players, except in these notices, where the table could count it anyway.
    open_numbers: ClassVar[tuple[StrEnum, ...]] = ()

    what: StrEnum
    who: Who
    n: int | None = 0
    key: str = ""
    other: str = ""

    def public(self) -> Self | None:
        return replace(self, n=None) if self.who.npc and self.what not in self.open_numbers else self


class Turn(StrEnum):
    AWAY = auto()
    BACK = auto()
    BROKE_FREE = auto()
    CHANGED_SIDE = auto()
    EFFECT_ENDED = auto()
    FLED = auto()
    GROUPED = auto()
    HOLD_ENDED = auto()
    JOINED = auto()
    LEFT = auto()
    LET_GO = auto()
    LOST = auto()
    MOVED_AFTER = auto()
    MOVED_FIRST = auto()
    PASSED = auto()
    RENAMED = auto()
    RETURNED = auto()
    SEIZED = auto()
    SKIPPED = auto()
    SKIPPED_AWAY = auto()
    UNGROUPED = auto()


class TurnNotice(Notice):
    open_numbers = (Turn.GROUPED,)

    what: Turn


class EffectGained(Event):
    who: Who
    name: str
    rounds: int | None
    modifier: int
    lasts: Lasts | None = None
    hours: int | None = None

    def public(self) -> Self:
        return replace(self, modifier=0) if self.who.npc else self


class SheetEdited(SheetEvent):
    changes: tuple[Change, ...]
    # The same changes as the table knows the sheet, where a secret check has left something on it.
    known: tuple[Change, ...] | None = None

    def as_known(self) -> Self:
        return self if self.known is None else replace(self, changes=self.known)


class InitiativeRolled(Event):
    who: Who
    total: int
    terms: Sum
    tie_break: int | None = None
    roll_offs: tuple[int, ...] = ()

    def public(self) -> Self:
        return replace(self, terms=(), tie_break=None, roll_offs=()) if self.who.npc else self


class Placed(Event):
    """The GM has put these combatants at these metres. With none, distances have ended."""

    at: dict[str, int]
    # Where the foremost of the rest of the party stands.
    front: int = 0


class Moved(Event):
    """A move towards or away from `other`, after which the two are `apart`."""

    who: Who
    pace: str
    metres: int | None
    other: str
    towards: bool
    apart: int

    def public(self) -> Self:
        return replace(self, metres=None) if self.who.npc else self


class FightStarted(Event):
    pass


class RoundBegan(Event):
    round: int


class FightEnded(Event):
    pass


class Rewound(Event):
    """A failed `roll` is tried again, so this many `events` before this one no longer stand. Not every game has it."""

    who: Who
    roll: int
    events: int


EVENTS = (TurnNotice, EffectGained, SheetEdited, InitiativeRolled, Placed, Moved, FightStarted, RoundBegan, FightEnded)

"""What follows from a named check, from hunger and from a vampire's blood."""

from enum import StrEnum, auto
from typing import Self

from core.fight.events import Event, SheetEvent, Who
from core.fight.sums import Sum
from core.frozen import replace


class Aftermath(StrEnum):
    HELD = auto()
    CALMED = auto()
    FRENZIED = auto()
    PANICKED = auto()
    LOST_TO_THE_BEAST = auto()
    BEAST_MARK = auto()
    ABOVE_INSTINCT = auto()
    WITHIN_INSTINCT = auto()
    IN_CONTROL = auto()
    OUT_OF_CONTROL = auto()
    TEMPTED = auto()
    REMORSE = auto()
    DEGENERATED = auto()
    DERANGED = auto()
    WIGHT = auto()
    FOUND_NOBODY = auto()
    TROUBLE = auto()
    HUNTED = auto()
    GORGED = auto()
    SLEEPS = auto()
    STIRS = auto()
    AWAKE = auto()
    DEFIED = auto()
    OBEYS = auto()
    RESISTED = auto()
    INDULGES = auto()
    ENTRANCED = auto()
    BONDED = auto()
    POISONED = auto()


class Followed(Event):
    who: Who
    what: Aftermath
    # In the order that the sentence for `what` takes them. Players are not told an NPC's.
    numbers: tuple[int, ...] = ()
    # A trait or a check, and somebody's name.
    key: str = ""
    other: str = ""
    # How much of a lowered trait the table does not know of.
    unrevealed: int = 0

    def as_known(self) -> Self:
        return replace(self, numbers=tuple(each - self.unrevealed for each in self.numbers))

    def public(self) -> Self | None:
        if not self.who.npc:
            return self
        return None if self.what in _UNSEEN else replace(self, numbers=())


# Nothing that the table could see.
_UNSEEN = (
    Aftermath.REMORSE,
    Aftermath.DEGENERATED,
    Aftermath.DERANGED,
    Aftermath.WIGHT,
    Aftermath.BONDED,
    Aftermath.TEMPTED,
)


class DifficultyAdjusted(SheetEvent):
    base: int
    terms: Sum
    difficulty: int


class Foregone(Event):
    """The odds of a frenzy check for someone with Instinct, who rolls none."""

    calm: bool


EVENTS = (Followed, DifficultyAdjusted)

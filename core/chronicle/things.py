"""Counters, and things that change hands. On a sheet each is an edit, and these events tell of it."""

from core.fight.events import Event, SheetEvent, Who
from core.value import Value


class Counted(SheetEvent):
    """A number is None where the character has no such counter."""

    counter: str
    old: int | None
    new: int | None
    reason: str = ""


class Given(Event):
    # With none, it comes from nowhere.
    giver: Who | None
    taker: Who
    kind: str
    key: str
    amount: int


class Tally(Value):
    """One of the chronicle's counters."""

    name: str
    value: int
    top: int | None = None
    hidden: bool = False


class TallyChanged(Event):
    """There is no `old` for one that is made, and no `new` for one that is removed."""

    old: Tally | None
    new: Tally | None
    reason: str = ""

"""Notes in the journal. Their lines are stored apart from any entry, so that a correction reaches every page."""

from enum import StrEnum, auto
from typing import Self

from core.fight.events import Event
from core.frozen import replace
from core.value import Value


class WrittenIn(StrEnum):
    """The chat in which Undo reaches it."""

    TABLE = auto()
    PRIVATE = auto()
    ANY = auto()


class FormerLine(Value):
    id: int
    note: str
    name: str
    kind: str
    text: str
    deleted: bool


class NotesChanged(Event):
    """All that is stored with an entry that writes, reveals or corrects lines."""

    chat: WrittenIn
    # For a correction, the lines as they were.
    before: tuple[FormerLine, ...] = ()
    # For a paste or a file, how many notes it held.
    prepared: int = 0


class ToldLine(Value):
    text: str
    mark: str = ""
    gm_part: bool = False
    has_picture: bool = False
    author: str = ""
    link: str = ""


class NoteTold(Event):
    """Some lines of one note, as they read now."""

    kind: str
    name: str
    lines: tuple[ToldLine, ...]
    # The characters who alone were told. Only the GM learns who they are.
    to: tuple[str, ...] = ()

    def public(self) -> Self:
        return replace(self, to=())

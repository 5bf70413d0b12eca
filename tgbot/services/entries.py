"""What kind of thing an entry is, and who saw it. Both are stored with it."""

from enum import StrEnum, auto

from tgbot import clock
from tgbot.storage.models import Entry, Table


class EntryKind(StrEnum):
    ROLL = auto()
    CHANGE = auto()
    CLUE = auto()
    FIGHT = auto()


class SeenBy(StrEnum):
    TABLE = auto()
    # With the NPCs' numbers, as they were open then.
    TABLE_IN_FULL = auto()
    GM = auto()
    AUTHOR_AND_GM = auto()

    @property
    def is_table(self) -> bool:
        return self in (SeenBy.TABLE, SeenBy.TABLE_IN_FULL)


def seen_by_the_table(table: Table) -> SeenBy:
    return SeenBy.TABLE_IN_FULL if table.open_npcs or table.private else SeenBy.TABLE


def new(table: Table, ruleset: str, kind: EntryKind, seen_by: SeenBy, **details: object) -> Entry:
    """A new entry, which is not stored yet."""
    known = {"ruleset": ruleset, "kind": kind.value, "seen_by": seen_by.value}
    return Entry(table=table, night=table.night, made_at=int(clock.now()), **known, **details)

"""What kind of thing an entry is, and who saw it. Both are stored with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from tgbot import clock
from tgbot.storage import sql
from tgbot.storage.models import Character, Entry, NoteReader, Table, Tap


class EntryKind(StrEnum):
    ROLL = auto()
    CHANGE = auto()
    NOTE = auto()
    COUNTER = auto()
    FIGHT = auto()


class SeenBy(StrEnum):
    TABLE = auto()
    # With the NPCs' numbers, as they were open then.
    TABLE_IN_FULL = auto()
    GM = auto()
    AUTHOR_AND_GM = auto()
    # A player's roll in private that changed nothing.
    AUTHOR = auto()
    # The GMs, and those who were given the lines of a note in it.
    READERS = auto()

    @property
    def is_table(self) -> bool:
        return self in (SeenBy.TABLE, SeenBy.TABLE_IN_FULL)


@dataclass(frozen=True)
class Reader:
    """Who reads which chronicle's journal: `table` is its first. A group is no `person`."""

    table: int
    person: int | None = None
    gm: bool = False


def seen_by_the_table(table: Table) -> SeenBy:
    return SeenBy.TABLE if table.hides_npcs else SeenBy.TABLE_IN_FULL


def _scene_id(table: Table, player_id: int | None) -> int | None:
    """The open scene at this table that the player is in, else the newest."""
    query = (
        "SELECT id FROM scene WHERE table_id = ? AND ended_in IS NULL ORDER BY EXISTS"
        ' (SELECT 1 FROM presence JOIN "character" c ON c.id = character_id'
        " WHERE scene_id = scene.id AND left_in IS NULL AND owner_id = ?) DESC, id DESC LIMIT 1"
    )
    scene_id: int | None = sql.scalar(query, table.id, player_id)
    return scene_id


def new(
    table: Table, ruleset: str, kind: EntryKind, seen_by: SeenBy, player_id: int | None = None, **details: object
) -> Entry:
    """A new entry, which is not stored yet."""
    when = {"night": table.night, "made_at": int(clock.now()), "last_tap": sql.last_id(Tap)}
    where = {"table": table, "scene_id": _scene_id(table, player_id)}
    return Entry(ruleset=ruleset, kind=kind.value, seen_by=seen_by.value, **when, **where, **details)


def is_quiet(entry: Entry) -> bool:
    """An edit of a sheet that the table is not told of."""
    return bool(entry.kind == EntryKind.CHANGE and entry.seen_by == SeenBy.AUTHOR_AND_GM)


def visible(person_id: int | None, *, gm: bool) -> Any:
    """The condition that an entry is open to this reader. A group is no person."""
    seen = Entry.seen_by.in_([SeenBy.TABLE, SeenBy.TABLE_IN_FULL])
    if gm:
        seen |= Entry.seen_by.in_([SeenBy.GM, SeenBy.AUTHOR_AND_GM, SeenBy.READERS])
    if person_id:
        seen |= Entry.id.in_(NoteReader.select(NoteReader.entry).join(Character).where(Character.owner == person_id))
        seen |= Entry.seen_by.in_([SeenBy.AUTHOR, SeenBy.AUTHOR_AND_GM]) & (Entry.author == person_id)
    return seen


def newest_first(query: Any, at_once: int = 50) -> Iterator[Entry]:
    """The query's entries, fetched as they are needed."""
    query = query.order_by(Entry.id.desc()).limit(at_once)
    batch = list(query)
    while batch:
        yield from batch
        batch = list(query.where(Entry.id < batch[-1].id)) if len(batch) == at_once else []

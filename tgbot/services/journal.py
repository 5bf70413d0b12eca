"""Reading a table's entries, as far as the reader may."""

from collections.abc import Iterator
from typing import Any

from tgbot.i18n.matching import fold
from tgbot.services import entries, entry_kinds, tables
from tgbot.services.entries import Reader
from tgbot.services.entry_kinds import Only
from tgbot.storage.models import Entry, FightRow


def _fought(table_id: int) -> Any:
    """A cancelled lobby is no fight. The state's text is searched, as loading every state would be slow."""
    own = FightRow.select(FightRow.id).where(FightRow.table.in_(tables.ids_in(table_id)))
    return own.where(FightRow.state.contains('"opened":true'))


def fight_numbers(table_id: int) -> dict[int, int]:
    """By id, each fight's number in the chronicle whose first table this is."""
    return {fight_id: number for number, fight_id in enumerate(_fought(table_id).order_by(FightRow.id).scalars(), 1)}


def ending_of(fight_id: int) -> Entry | None:
    return Entry.get_or_none(Entry.fight == fight_id)


def _open_to(reader: Reader) -> Any:
    standing = Entry.select().where(Entry.table.in_(tables.ids_in(reader.table)), ~Entry.undone)
    standing = standing.where(Entry.fight.is_null() | Entry.fight.in_(_fought(reader.table)))
    return standing.where(entries.visible(reader.person, gm=reader.gm))


def entry(reader: Reader, entry_id: int) -> Entry | None:
    found: Entry | None = _open_to(reader).where(Entry.id == entry_id).get_or_none()
    return found


def newest_first(reader: Reader, only: Only = Only.ALL, search: str = "", before: int = 0) -> Iterator[Entry]:
    """The entries that the reader may see, with every word of the `search`. They are fetched as needed."""
    found = _open_to(reader).where(Entry.id < before) if before else _open_to(reader)
    for word in fold(search).split():
        found = found.where(Entry.words.contains(word))
    return entries.newest_first(found.where(entry_kinds.under(only)))

"""The cards that show a table's journal and notes, and who reads them."""

from dataclasses import dataclass

from tgbot.kit import Button, View
from tgbot.kit.guards import seated
from tgbot.kit.states import CardKind
from tgbot.services import tables
from tgbot.services.entries import Reader
from tgbot.services.entry_kinds import Only

JOURNAL = CardKind("journal", who=seated, of_a_table=True, passing=True, follows_play=True)


@dataclass(frozen=True)
class Place:
    """Where the journal is open."""

    search: str = ""
    only: Only = Only.ALL
    # For each page turned back, the entry that it ends before.
    turned: tuple[int, ...] = ()
    # The entry that is open in full.
    entry: int = 0
    # Of a list of notes: those that were found, or those of the open entry.
    page: int = 0


class OpenNote(Button, verb="note"):
    line: int


def reader_of(view: View) -> Reader:
    """In a group, the reader is everyone."""
    table = view.game_table
    if view.private:
        return Reader(table.first_id, view.person.id, tables.is_gm(table, view.person))
    return Reader(table.first_id)

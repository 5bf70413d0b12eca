"""The cards that show a table's journal and notes, and who reads them."""

from tgbot.kit import Button, View
from tgbot.kit.guards import seated
from tgbot.kit.states import CardKind
from tgbot.services import tables
from tgbot.services.entries import Reader

JOURNAL = CardKind("journal", who=seated, of_a_table=True, passing=True)


class OpenNote(Button, verb="note"):
    line: int


def reader_of(view: View) -> Reader:
    """In a group, the reader is everyone."""
    table = view.game_table
    return Reader(table.id, view.person.id, tables.is_gm(table, view.person)) if view.private else Reader(table.id)

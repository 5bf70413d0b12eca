"""The cards that show a table's journal and notes, and who reads them."""

from tgbot.kit import Button, View
from tgbot.kit.guards import seated
from tgbot.kit.states import CardKind
from tgbot.services import tables
from tgbot.services.entries import Reader

JOURNAL = CardKind("journal", who=seated, of_a_table=True, passing=True, follows_play=True)


class OpenNote(Button, verb="note"):
    line: int


def reader_of(view: View) -> Reader:
    """In a group, the reader is everyone."""
    table = view.game_table
    if view.private:
        return Reader(table.first_id, view.person.id, tables.is_gm(table, view.person))
    return Reader(table.first_id)

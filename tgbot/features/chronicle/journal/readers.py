"""Whose journal a chat means, how much of it may be read there, and what each entry says."""

from core.refusal import require
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, join
from tgbot.kit import Request, View
from tgbot.kit.guards import Guard
from tgbot.kit.states import CardKind
from tgbot.services import journal, reading, tables
from tgbot.services.chronicle import Entry
from tgbot.services.denials import Denied
from tgbot.services.journal import Reader
from tgbot.services.party import Table
from tgbot.table import entries, lookup


def _require_a_seat(request: Request) -> None:
    table = request.game_table
    require(not request.private or table.private or table in journal.tables_of(request.person), Denied.OLD_BUTTON)


# In a private chat it may show secrets, so it stops working for someone who has left the table.
JOURNAL = CardKind("journal", who=Guard(_require_a_seat), of_a_table=True, passing=True)


def table_meant(request: Request) -> Table:
    """The table whose journal is meant. In private, it may be one that the sender plays at or one that they run."""
    if request.private and (lookup.TABLE in request.chosen or not request.table_on_screen):
        return lookup.choose_among(request, journal.tables_of(request.person))
    return request.game_table


def reader_of(view: View) -> Reader:
    table = view.game_table
    return Reader(table.id, view.person.id, tables.is_gm(table, view.person)) if view.private else Reader(table.id)


def night(_: Words, number: int) -> Line:
    return _("🌙 Night {n}", n=number)


def fight_title(_: Words, fight_id: int, number: int) -> Line:
    names = ", ".join(who.name for who in reading.fight(fight_id).state.combatants)
    return join(": ", [bold(_("⚔️ Fight {n}", n=number)), names])


def lines_of(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    return [line for line in entries.told(entries.reader(entry, _.language, gm=reader.gm), entry) if line]

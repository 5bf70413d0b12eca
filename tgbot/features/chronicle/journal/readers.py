"""How much of a journal may be read in a chat, and what each entry says."""

from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, join, plain
from tgbot.i18n.matching import fold
from tgbot.kit import View
from tgbot.kit.guards import seated
from tgbot.kit.states import CardKind
from tgbot.services import chronicle, reading, tables
from tgbot.services.chronicle import Entry
from tgbot.services.journal import Reader
from tgbot.table import entries

JOURNAL = CardKind("journal", who=seated, of_a_table=True, passing=True)


def reader_of(view: View) -> Reader:
    table = view.game_table
    return Reader(table.id, view.person.id, tables.is_gm(table, view.person)) if view.private else Reader(table.id)


def night(_: Words, number: int) -> Line:
    return _("🌙 Night {n}", n=number)


def fight_title(_: Words, fight_id: int, number: int) -> Line:
    names = ", ".join(who.name for who in reading.fight(fight_id).state.combatants)
    return join(": ", [bold(_("⚔️ Fight {n}", n=number)), names])


def lines_of(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    events = chronicle.events_of(entry)
    if chronicle.is_overruled(entry):
        events.pop()
    return [line for line in entries.told(entries.reader(entry, _.language, gm=reader.gm), entry, events) if line]


def still_says(_: Words, reader: Reader, entry: Entry, search: str) -> bool:
    """The stored words of an overruled entry include a verdict that it no longer tells."""
    if not (search and chronicle.is_overruled(entry)):
        return True
    told = fold(" ".join(map(plain, lines_of(_, reader, entry))))
    return all(word in told for word in fold(search).split())

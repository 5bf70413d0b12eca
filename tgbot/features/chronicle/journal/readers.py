"""What each entry says in the journal."""

from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, join, plain
from tgbot.i18n.matching import fold
from tgbot.services import chronicle, entry_kinds, reading
from tgbot.services.chronicle import Entry
from tgbot.services.entries import Reader
from tgbot.table import entries, time_lines


def night(_: Words, number: int) -> Line:
    return time_lines.night(_, number)


def fight_title(_: Words, fight_id: int, number: int) -> Line:
    names = ", ".join(who.name for who in reading.fight(fight_id).state.combatants)
    return join(": ", [bold(_("⚔️ Fight {n}", n=number)), names])


def lines_of(_: Words, reader: Reader, entry: Entry) -> list[Line]:
    events = entry_kinds.events(entry)
    if chronicle.is_overruled(entry):
        events.pop()
    return [line for line in entries.told(entries.reader(entry, _.language, gm=reader.gm), entry, events) if line]


def still_says(_: Words, reader: Reader, entry: Entry, search: str) -> bool:
    """The stored words of an overruled entry include a verdict that it no longer tells."""
    if not (search and chronicle.is_overruled(entry)):
        return True
    told = fold(" ".join(map(plain, lines_of(_, reader, entry))))
    return all(word in told for word in fold(search).split())

"""People, tables, and who is the GM of which. Seats are a chronicle's, so they are kept at its first table."""

from collections.abc import Iterable
from typing import Any

from core.refusal import Refusal, require
from core.rulesets import RULESETS
from core.value import MAX_NAME
from tgbot.i18n.language import SOURCE_LANGUAGE
from tgbot.services import reserves
from tgbot.services.denials import Denied
from tgbot.services.entries import SeenBy
from tgbot.storage import sql
from tgbot.storage.models import Character, Seat
from tgbot.storage.models import Person as Person
from tgbot.storage.models import Table as Table

# A chronicle's settings. Each of its tables has a copy, so that reading one costs no query.
SHARED = ("language", "language_unknown", "ruleset", "house_rules", "open_npcs", "night", "had_gm", "remind_after")

_SEATED_AT = "SELECT game_table.* FROM seat JOIN game_table ON game_table.id = table_id OR chronicle_id = table_id"


def meet(user_id: int, name: str, language: str | None) -> Person:
    """`language` counts only the first time that Telegram gives it, and only if they have not chosen one."""
    name = name[:MAX_NAME]
    person = sql.first(Person, "SELECT * FROM person WHERE id = ?", user_id)
    if person is None:
        return Person.create(id=user_id, name=name, **_language(language))
    if person.name != name:
        person.name = name
        person.save()
    if language and person.language_unknown:
        set_own_language(person, language)
    return person


def _language(language: str | None) -> dict[str, Any]:
    return {"language": language or SOURCE_LANGUAGE, "language_unknown": language is None}


def known_language(speaker: Person | Table) -> str | None:
    return None if speaker.language_unknown else speaker.language


def set_reachable(person: Person, reachable: bool) -> None:
    if person.reachable != reachable:
        person.reachable = reachable
        person.save()


def table_at(chat_id: int, thread_id: int, language: str | None) -> Table:
    """`language` counts only for a new table, and a new topic starts in its forum's."""
    known = sql.first(Table, "SELECT * FROM game_table WHERE chat_id = ? AND thread_id = ?", chat_id, thread_id)
    if known:
        return known
    forum = Table.get_or_none(Table.chat_id == chat_id, Table.thread_id == 0)
    language = (forum and known_language(forum)) or language
    settings = {"ruleset": next(iter(RULESETS)), **_language(language)}
    return Table.create(chat_id=chat_id, thread_id=thread_id, undecided=chat_id < 0, **settings)


def of_chronicle(table: Table) -> list[Table]:
    """All the tables of this one's chronicle, the oldest first."""
    first = table.first_id
    return sql.every(Table, "SELECT * FROM game_table WHERE id = ? OR chronicle_id = ? ORDER BY id", first, first)


def ids_in(chronicle_id: int) -> list[int]:
    query = "SELECT id FROM game_table WHERE id = ? OR chronicle_id = ?"
    return [table_id for (table_id,) in sql.run(query, chronicle_id, chronicle_id)]


def one_a_chronicle(among: Iterable[Table]) -> list[Table]:
    """Of these, the first of each chronicle."""
    firsts: dict[int, Table] = {}
    for each in among:
        firsts.setdefault(each.first_id, each)
    return list(firsts.values())


def _last_played(table: Table) -> tuple[int, ...]:
    """The place of its last entry or tap in the order of all. What the table has not seen does not count."""
    entry = sql.run(
        "SELECT last_tap, id FROM entry WHERE table_id = ? AND NOT undone AND seen_by IN (?, ?)"
        " ORDER BY id DESC LIMIT 1",
        *(table.id, SeenBy.TABLE.value, SeenBy.TABLE_IN_FULL.value),
    ).fetchone()
    tap = sql.run(
        "SELECT COALESCE(max(id), 0), 0 FROM tap"
        " WHERE NOT undone AND entry_id IS NULL AND fight_id = (SELECT max(id) FROM fight WHERE table_id = ?)",
        table.id,
    ).fetchone()
    return max(tuple(entry or ()), tuple(tap))


def _last_played_first(found: list[Table]) -> list[Table]:
    """Within each chronicle. The chronicles keep their order."""
    ordered = []
    for first in one_a_chronicle(found):
        topics = [each for each in found if each.first_id == first.first_id]
        ordered += sorted(topics, key=_last_played, reverse=True) if topics[1:] else topics
    return ordered


def last_played_in(table: Table) -> Table:
    """Of its chronicle's tables."""
    return _last_played_first(of_chronicle(table))[0]


def seat(table: Table, person: Person) -> Seat:
    """Whoever sits down is in the chat, even if Telegram never told of their coming back."""
    taken = Seat.get_or_none(Seat.table == table.first_id, Seat.person == person)
    if taken and taken.gone:
        come_back(table.chat_id, person.id)
    return taken or Seat.create(table=table.first_id, person=person)


def _seats_in(chat_id: int, person_id: int) -> Any:
    return (Seat.person == person_id) & _seats_of_group(chat_id)


def seats_in(chat_id: int, person_id: int) -> list[Seat]:
    """A forum may have several chronicles."""
    return list(Seat.select().where(_seats_in(chat_id, person_id), ~Seat.gone).order_by(Seat.id))


def vacate(place: Seat) -> None:
    Seat.update(gone=True, gm=False, expected_in=None).where(Seat.id == place.id).execute()


def come_back(chat_id: int, person_id: int) -> None:
    """As a player. The GM's seat has to be given again."""
    Seat.update(gone=False).where(_seats_in(chat_id, person_id), Seat.gone, ~Seat.suspended).execute()


def _seats_of_group(chat_id: int) -> Any:
    return Seat.table.in_(Table.select(Table.id).where(Table.chat_id == chat_id))


def suspend(chat_id: int) -> list[Seat]:
    """Out of a group the bot hears of nobody's leaving, so everybody counts as gone. Returns the seats."""
    taken = _seats_of_group(chat_id) & ~Seat.gone
    seats = list(Seat.select().where(taken).order_by(Seat.id))
    Seat.update(suspended=True, gone=True, was_gm=Seat.gm, gm=False).where(taken).execute()
    return seats


def is_suspended(chat_id: int) -> bool:
    query = "SELECT 1 FROM seat JOIN game_table ON game_table.id = table_id WHERE chat_id = ? AND suspended"
    return bool(sql.run(query, chat_id).fetchall())


def has_a_suspended_seat(person_id: int) -> bool:
    return Seat.select().where(Seat.person == person_id, Seat.suspended).exists()


def resume(chat_id: int) -> list[Table]:
    """The bot is back in the group. Returns the tables whose seats are restored."""
    waiting = _seats_of_group(chat_id) & Seat.suspended
    restored = list(Table.select().where(Table.id.in_(Seat.select(Seat.table).where(waiting))).order_by(Table.id))
    Seat.update(suspended=False, gone=False, gm=Seat.was_gm, was_gm=False).where(waiting).execute()
    return restored


def require_present(table: Table, person: Person) -> None:
    if gone := Seat.get_or_none(Seat.table == table.first_id, Seat.person == person, Seat.gone):
        require(not gone.suspended, Denied.BOT_IS_OUT)
        raise Refusal(Denied.LEFT_THE_CHAT, name=person.name)


def plays_unseated(table: Table, person: Person) -> bool:
    """Someone with only one sheet may use it without /join."""
    taken = Seat.select().where(
        Seat.table == table.first_id, Seat.person == person, Seat.gone | Seat.character.is_null(False)
    )
    return not taken.exists()


def gms(table: Table) -> list[Person]:
    query = "SELECT person.* FROM person JOIN seat ON person_id = person.id WHERE table_id = ? AND gm ORDER BY seat.id"
    return sql.every(Person, query, table.first_id)


def is_gm(table: Table, person: Person) -> bool:
    if table.private:
        return bool(table.chat_id == person.id)
    query = "SELECT * FROM seat WHERE table_id = ? AND person_id = ? AND gm"
    return bool(sql.first(Seat, query, table.first_id, person.id))


def require_gm(table: Table, person: Person) -> None:
    if not is_gm(table, person):
        seated = gms(table)
        require(seated, Denied.NO_TABLE if may_arrange(table, person) else Denied.NO_GM)
        raise Refusal(Denied.GM_ONLY, name=seated[0].name)


def may_arrange(table: Table, person: Person) -> bool:
    """A new table is anybody's. One whose GM has gone is not, for it holds that GM's secrets."""
    return not table.had_gm or is_gm(table, person)


def require_gm_unless_new(table: Table, person: Person) -> None:
    if not may_arrange(table, person):
        require_gm(table, person)


def make_gm(table: Table, person: Person) -> None:
    configure(table, had_gm=True, undecided=False)
    Seat.update(gm=True).where(Seat.id == seat(table, person).id).execute()


def toggle_co_gm(table: Table, other: Person) -> bool:
    """Returns whether they are a GM now."""
    require_present(table, other)
    place = seat(table, other)
    require(not place.gm or len(gms(table)) > 1, Denied.LAST_GM)
    place.gm = not place.gm
    place.save()
    return place.gm


def set_own_language(person: Person, language: str) -> None:
    """Tables that they run follow, if those have no language yet."""
    person.language, person.language_unknown = language, False
    person.save()
    run = Seat.select(Seat.table).where(Seat.person == person, Seat.gm)
    waiting = Table.language_unknown & (Table.id.in_(run) | Table.chronicle_id.in_(run))
    Table.update(**_language(language)).where((Table.chat_id == person.id) | waiting).execute()


def set_language(table: Table, person: Person, language: str) -> None:
    if table.private:
        set_own_language(person, language)
    configure(table, **_language(language))


def learn_language(table: Table, person: Person) -> None:
    """A table that has no language takes that of the first person who could choose it."""
    if not person.language_unknown and may_arrange(table, person):
        configure(table, **_language(person.language))


def configure(table: Table, **settings: object) -> None:
    for name, value in settings.items():
        setattr(table, name, value)
    table.save()
    if shared := {name: value for name, value in settings.items() if name in SHARED}:
        Table.update(**shared).where((Table.id == table.first_id) | (Table.chronicle_id == table.first_id)).execute()
    if "ruleset" in settings:
        reserves.call_up(table)


def remember_character(table: Table, person: Person, character: Character) -> None:
    place = seat(table, person)
    place.expected_in, place.awaits_character = None, False
    reserves.put(place, character)
    if character.ruleset != table.ruleset:
        reserves.call_up(table)


def await_character(table: Table, person: Person) -> None:
    """Note that the person has gone to make a character for this table. Only the last such table waits."""
    Seat.update(awaits_character=False).where(Seat.person == person).execute()
    Seat.update(awaits_character=not table.private).where(Seat.id == seat(table, person).id).execute()


def awaiting(character: Character) -> Table | None:
    if character.is_template:
        return None
    waiting = Table.select().join(Seat).where(Seat.person == character.owner_id, Seat.awaits_character, ~Seat.gone)
    return waiting.where(Table.ruleset == character.ruleset).get_or_none()


def seated(table: Table, person: Person, ruleset: str) -> Character | None:
    return sql.first(
        Character,
        'SELECT c.* FROM "character" c JOIN seat ON character_id = c.id'
        " WHERE table_id = ? AND person_id = ? AND ruleset = ? AND NOT is_template",
        *(table.first_id, person.id, ruleset),
    )


def _groups(person: Person, condition: str) -> list[Table]:
    query = f"{_SEATED_AT} WHERE person_id = ? AND chat_id < 0 AND {condition} ORDER BY table_id, game_table.id"
    return _last_played_first(sql.every(Table, query, person.id))


def run_by(gm: Person) -> list[Table]:
    """The groups' tables. As in the lists below, a chronicle's come together, the one last played in first."""
    return _groups(gm, "gm")


def of_person(person: Person) -> list[Table]:
    """The groups' tables that they run or play at."""
    return _groups(person, "NOT gone AND (gm OR character_id IS NOT NULL)")


def of_character(character: Character) -> list[Table]:
    """Where the character is seated. The seat that was taken last comes first."""
    query = f"{_SEATED_AT} WHERE character_id = ? AND ruleset = ? AND NOT gone ORDER BY seat.id DESC, game_table.id"
    return _last_played_first(sql.every(Table, query, character.id, character.ruleset))


def on_screen(person: Person, thread_id: int) -> list[Table]:
    """The tables that have a card in this topic of a private chat, the newest first. One's own needs a fight."""
    return sql.every(
        Table,
        "SELECT game_table.* FROM card JOIN message ON message.id = message_id"
        " LEFT JOIN fight ON fight.id = card.fight_id"
        " JOIN game_table ON game_table.id = COALESCE(fight.table_id, card.table_id)"
        " WHERE message.chat_id = ? AND message.thread_id = ?"
        " AND (kind = 'fight' OR kind IN ('party', 'plan', 'journal') AND game_table.chat_id < 0)"
        " ORDER BY message.id DESC",
        *(person.id, thread_id),
    )


def players(table: Table) -> list[Character]:
    """The characters that people play here, in the table's game."""
    return sql.every(
        Character,
        'SELECT c.* FROM "character" c JOIN seat ON character_id = c.id'
        " WHERE table_id = ? AND ruleset = ? AND NOT gone AND NOT is_template ORDER BY seat.id",
        *(table.first_id, table.ruleset),
    )


def sitting_out(table: Table) -> list[Character]:
    """The characters of those who play here, but have none for the table's game."""
    seated = Character.select().join(Seat, on=Seat.character).where(Seat.table == table.first_id, ~Seat.gone)
    return list(seated.where(Character.ruleset != table.ruleset, ~Character.is_template).order_by(Seat.id))


def note_party(table: Table) -> dict[str, Any] | None:
    """The game and each seat's character, at a table where anybody has one."""
    seats = Seat.select(Seat.id, Seat.character).where(Seat.table == table.first_id, Seat.character.is_null(False))
    characters = {str(each.id): each.character_id for each in seats}
    noted = {"ruleset": table.ruleset, "characters": characters, "reserves": reserves.note(table)}
    return noted if characters else None


def restore_party(table: Table, noted: dict[str, Any]) -> None:
    """Not in a chronicle of several tables, where the others may have played on with the party as it is now."""
    if of_chronicle(table)[1:]:
        return
    configure(table, ruleset=noted["ruleset"])
    for each in Seat.select().where(Seat.table == table.first_id):
        each.character = Character.get_or_none(Character.id == noted["characters"].get(str(each.id)))
        each.save()
    reserves.restore(table, noted.get("reserves", []))


def players_of(gm: Person) -> list[Character]:
    """Other people's characters at the tables that this person runs."""
    run = Seat.select(Seat.table).where(Seat.person == gm, Seat.gm)
    played = Seat.select(Seat.character).where(Seat.table.in_(run), ~Seat.gone)
    return list(Character.select().where(Character.id.in_(played), Character.owner != gm, ~Character.is_template))

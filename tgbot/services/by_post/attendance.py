"""Who is away from a chronicle, and when a person last acted in it.

To act is to do something that the table is told of: a roll, a change, a note, or a step in a fight.
A plan, an edit of a sheet and whatever else stays private are not acts. Nor is what a plan or Auto plays later.
"""

from typing import NamedTuple

from tgbot.services import tables
from tgbot.services.entries import SeenBy
from tgbot.services.seating import seats
from tgbot.storage import sql
from tgbot.storage.models import Absence, Character, Entry, Person, Table, Tap


class Moment(NamedTuple):
    """A place in the order of all taps and entries: the newest of each by then. Later ones compare greater."""

    tap: int = 0
    entry: int = 0


def now() -> Moment:
    return Moment(sql.last_id(Tap), sql.last_id(Entry))


def last_act(table: Table, person_id: int) -> Moment:
    """Of those that are not undone. For someone who has never acted here, it is before everything."""
    first = table.first_id
    entry = sql.run(
        f"SELECT last_tap, id FROM entry WHERE author_id = ? AND {tables.IN_THE_CHRONICLE}"
        " AND NOT undone AND seen_by IN (?, ?) ORDER BY id DESC LIMIT 1",
        *(person_id, first, first, SeenBy.TABLE.value, SeenBy.TABLE_IN_FULL.value),
    ).fetchone()
    latest = Moment(*entry) if entry else Moment()
    tap = sql.scalar(
        "SELECT max(id) FROM tap WHERE id > ? AND author_id = ? AND NOT undone"
        f" AND fight_id IN (SELECT id FROM fight WHERE {tables.IN_THE_CHRONICLE})",
        *(latest.tap, person_id, first, first),
    )
    if tap is None:
        return latest
    query = f"SELECT id FROM entry WHERE {tables.IN_THE_CHRONICLE} AND last_tap < ? ORDER BY id DESC LIMIT 1"
    return Moment(tap, sql.scalar(query, first, first, tap) or 0)


def catch_up(table: Table, person: Person) -> tuple[int, int]:
    """The newest entry when they last acted or asked for a recap, and the newest now, when they ask again."""
    seat = seats.seat(table, person)
    since = max(seat.recap_entry, last_act(table, person.id).entry)
    seat.recap_entry = now().entry
    seat.save()
    return since, seat.recap_entry


def away_ids(table: Table) -> set[int]:
    """The ids of the characters who are away from the table's chronicle."""
    return {each for (each,) in sql.run("SELECT character_id FROM absence WHERE table_id = ?", table.first_id)}


def is_away(table: Table, character: Character) -> bool:
    """Nothing at the table waits for such a character, and their player gets no reminder."""
    return character.id in away_ids(table)


def mark(table: Table, character: Character, *, away: bool) -> bool:
    """Returns whether that is a change. For a character in the table's fight, its `Away` step calls this."""
    if is_away(table, character) == away:
        return False
    if away:
        moment = now()
        Absence.create(table=table.first_id, character=character, last_tap=moment.tap, last_entry=moment.entry)
    else:
        Absence.delete().where(Absence.table == table.first_id, Absence.character == character).execute()
    return True


def of_person(person_id: int) -> list[Absence]:
    query = 'SELECT absence.* FROM "character" c JOIN absence ON character_id = c.id WHERE owner_id = ?'
    return sql.every(Absence, query, person_id)


def returning(person_id: int) -> list[Absence]:
    """The absences that the person has ended by acting. What a GM does is no act of their own character."""
    return [
        each
        for each in of_person(person_id)
        if last_act(each.table, person_id) > (each.last_tap, each.last_entry)
        and not tables.is_gm(each.table, each.character.owner)
    ]


def forget(person_id: int) -> None:
    Tap.update(author_id=None).where(Tap.author_id == person_id).execute()

"""Which character each person plays at a table."""

from typing import Any

from tgbot.services import tables
from tgbot.services.seating import reserves, seats
from tgbot.storage import sql
from tgbot.storage.models import Character, Person, Seat, Table


def remember_character(table: Table, person: Person, character: Character) -> None:
    place = seats.seat(table, person)
    place.expected_in, place.awaits_character = None, False
    reserves.put(place, character)
    if character.ruleset != table.ruleset:
        reserves.call_up(table)


def await_character(table: Table, person: Person) -> None:
    """Note that the person has gone to make a character for this table. Only the last such table waits."""
    Seat.update(awaits_character=False).where(Seat.person == person).execute()
    Seat.update(awaits_character=not table.private).where(Seat.id == seats.seat(table, person).id).execute()


def awaiting(character: Character) -> Table | None:
    if character.is_template:
        return None
    return sql.first(
        Table,
        "SELECT t.* FROM game_table t JOIN seat ON table_id = t.id"
        " WHERE person_id = ? AND ruleset = ? AND awaits_character AND NOT gone",
        *(character.owner_id, character.ruleset),
    )


def plays_unseated(table: Table, person: Person) -> bool:
    """Someone with only one sheet may use it without /join."""
    taken = Seat.select().where(
        Seat.table == table.first_id, Seat.person == person, Seat.gone | Seat.character.is_null(False)
    )
    return not taken.exists()


def seated(table: Table, person: Person, ruleset: str) -> Character | None:
    return sql.first(
        Character,
        'SELECT c.* FROM "character" c JOIN seat ON character_id = c.id'
        " WHERE table_id = ? AND person_id = ? AND ruleset = ? AND NOT is_template",
        *(table.first_id, person.id, ruleset),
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


def players_of(gm: Person) -> list[Character]:
    """Other people's characters at the tables that this person runs."""
    run = Seat.select(Seat.table).where(Seat.person == gm, Seat.gm)
    played = Seat.select(Seat.character).where(Seat.table.in_(run), ~Seat.gone)
    return list(Character.select().where(Character.id.in_(played), Character.owner != gm, ~Character.is_template))


def note_party(table: Table) -> dict[str, Any] | None:
    """The game and each seat's character, at a table where anybody has one."""
    taken = Seat.select(Seat.id, Seat.character).where(Seat.table == table.first_id, Seat.character.is_null(False))
    characters = {str(each.id): each.character_id for each in taken}
    noted = {"ruleset": table.ruleset, "characters": characters, "reserves": reserves.note(table)}
    return noted if characters else None


def restore_party(table: Table, noted: dict[str, Any]) -> None:
    """Not in a chronicle of several tables, where the others may have played on with the party as it is now."""
    if len(tables.of_chronicle(table)) > 1:
        return
    tables.configure(table, ruleset=noted["ruleset"])
    for each in Seat.select().where(Seat.table == table.first_id):
        each.character = Character.get_or_none(Character.id == noted["characters"].get(str(each.id)))
        each.save()
    reserves.restore(table, noted.get("reserves", []))

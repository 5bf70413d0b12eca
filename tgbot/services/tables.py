"""People, tables, and who is the GM of which."""

from typing import Any

from core.fight.value import MAX_NAME
from core.refusal import Refusal, require
from core.rulesets import RULESETS
from tgbot.services.denials import Denied
from tgbot.storage import sql
from tgbot.storage.models import Character, Fight, Person, Seat, Table


def meet(user_id: int, name: str, language: str) -> Person:
    """`language` counts only on first meeting."""
    name = name[:MAX_NAME]
    person = sql.first(Person, "SELECT * FROM person WHERE id = ?", user_id)
    if person is None:
        return Person.create(id=user_id, name=name, language=language)
    if person.name != name:
        person.name = name
        person.save()
    return person


def set_reachable(person: Person, reachable: bool) -> None:
    if person.reachable != reachable:
        person.reachable = reachable
        person.save()


def table_at(chat_id: int, thread_id: int, language: str) -> Table:
    """`language` counts only for a new table, and a new topic starts in its forum's."""
    known = sql.first(Table, "SELECT * FROM game_table WHERE chat_id = ? AND thread_id = ?", chat_id, thread_id)
    if known:
        return known
    forum = Table.get_or_none(Table.chat_id == chat_id, Table.thread_id == 0)
    language = forum.language if forum else language
    return Table.create(chat_id=chat_id, thread_id=thread_id, language=language, ruleset=next(iter(RULESETS)))


def seat(table: Table, person: Person) -> Seat:
    taken = Seat.get_or_none(Seat.table == table, Seat.person == person)
    return taken or Seat.create(table=table, person=person)


def gms(table: Table) -> list[Person]:
    query = "SELECT person.* FROM person JOIN seat ON person_id = person.id WHERE table_id = ? AND gm ORDER BY seat.id"
    return sql.every(Person, query, table.id)


def is_gm(table: Table, person: Person) -> bool:
    if table.private:
        return bool(table.chat_id == person.id)
    return bool(sql.first(Seat, "SELECT * FROM seat WHERE table_id = ? AND person_id = ? AND gm", table.id, person.id))


def require_gm(table: Table, person: Person) -> None:
    if not is_gm(table, person):
        seated = gms(table)
        require(seated, Denied.NO_GM)
        raise Refusal(Denied.GM_ONLY, name=seated[0].name)


def may_arrange(table: Table, person: Person) -> bool:
    """A new table is anybody's. One whose GM has gone is not, for its fights hold that GM's secrets."""
    return is_gm(table, person) or not (gms(table) or Fight.select().where(Fight.table == table).exists())


def require_gm_unless_new(table: Table, person: Person) -> None:
    if not may_arrange(table, person):
        require_gm(table, person)


def make_gm(table: Table, person: Person) -> None:
    Seat.update(gm=True).where(Seat.id == seat(table, person).id).execute()


def toggle_co_gm(table: Table, other: Person) -> bool:
    """Returns whether they are a GM now."""
    place = seat(table, other)
    require(not place.gm or len(gms(table)) > 1, Denied.LAST_GM)
    place.gm = not place.gm
    place.save()
    return place.gm


def set_own_language(person: Person, language: str) -> None:
    person.language = language
    person.save()
    Table.update(language=language).where(Table.chat_id == person.id).execute()


def set_language(table: Table, person: Person, language: str) -> None:
    if table.private:
        set_own_language(person, language)
    configure(table, language=language)


def configure(table: Table, **settings: object) -> None:
    for name, value in settings.items():
        setattr(table, name, value)
    table.save()


def remember_character(table: Table, person: Person, character: Character) -> None:
    Seat.update(character=character, expected_in=None).where(Seat.id == seat(table, person).id).execute()


def character_at(table: Table, person: Person, ruleset: str) -> Character | None:
    """The one they play at this table, or else their newest that is free."""
    own = Character.select().where(Character.owner == person, Character.ruleset == ruleset, ~Character.is_template)
    remembered = Seat.select(Seat.character).where(Seat.table == table, Seat.person == person)
    return (
        own.where(Character.id.in_(remembered)).get_or_none()
        or own.order_by(Character.fight.is_null(False), Character.id.desc()).get_or_none()
    )


def players(table: Table) -> list[Character]:
    """The characters that people play here, in the table's game."""
    seated = Character.select().join(Seat, on=Seat.character == Character.id)
    return list(
        seated.where(Seat.table == table, Character.ruleset == table.ruleset, ~Character.is_template).order_by(Seat.id)
    )


def note_party(table: Table) -> dict[str, Any] | None:
    """The game and each seat's character, at a table where anybody has one."""
    seats = Seat.select(Seat.id, Seat.character).where(Seat.table == table, Seat.character.is_null(False))
    characters = {str(each.id): each.character_id for each in seats}
    return {"ruleset": table.ruleset, "characters": characters} if characters else None


def restore_party(table: Table, noted: dict[str, Any]) -> None:
    configure(table, ruleset=noted["ruleset"])
    for each in Seat.select().where(Seat.table == table):
        each.character = Character.get_or_none(Character.id == noted["characters"].get(str(each.id)))
        each.save()


def players_of(gm: Person) -> list[Character]:
    """Other people's characters at the tables that this person runs."""
    run = Seat.select(Seat.table).where(Seat.person == gm, Seat.gm)
    played = Seat.select(Seat.character).where(Seat.table.in_(run))
    return list(Character.select().where(Character.id.in_(played), Character.owner != gm, ~Character.is_template))

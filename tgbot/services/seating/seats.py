"""Taking a seat, leaving it and coming back. Seats are a chronicle's, so they are kept at its first table."""

from typing import Any

from core.refusal import Refusal, require
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.storage import sql
from tgbot.storage.models import Person, Seat, Table


def seat(table: Table, person: Person) -> Seat:
    """Whoever sits down is in the chat, even if Telegram never told of their coming back."""
    taken = Seat.get_or_none(Seat.table == table.first_id, Seat.person == person)
    if taken and taken.gone:
        come_back(table.chat_id, person.id)
    return taken or Seat.create(table=table.first_id, person=person)


def _seats_of_group(chat_id: int) -> Any:
    return Seat.table.in_(Table.select(Table.id).where(Table.chat_id == chat_id))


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


def suspend(chat_id: int) -> list[Seat]:
    """Out of a group the bot hears of nobody's leaving, so everybody counts as gone. Returns the seats."""
    taken = _seats_of_group(chat_id) & ~Seat.gone
    seats = list(Seat.select().where(taken).order_by(Seat.id))
    Seat.update(suspended=True, gone=True, was_gm=Seat.gm, gm=False).where(taken).execute()
    return seats


def is_suspended(chat_id: int) -> bool:
    query = "SELECT 1 FROM seat JOIN game_table ON game_table.id = table_id WHERE chat_id = ? AND suspended"
    return bool(sql.scalar(query, chat_id))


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


def make_gm(table: Table, person: Person) -> None:
    tables.configure(table, had_gm=True, undecided=False)
    Seat.update(gm=True).where(Seat.id == seat(table, person).id).execute()


def toggle_co_gm(table: Table, other: Person) -> bool:
    """Returns whether they are a GM now."""
    require_present(table, other)
    place = seat(table, other)
    require(not place.gm or len(tables.gms(table)) > 1, Denied.LAST_GM)
    place.gm = not place.gm
    place.save()
    return place.gm

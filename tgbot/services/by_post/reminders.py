"""A timer for each wait. It rings for whoever is late, and one period after they were told, for the GM."""

from math import ceil

from tgbot import clock
from tgbot.services import tables
from tgbot.storage import outbox, sql
from tgbot.storage.models import Card, Message, Table
from tgbot.storage.models import Timer as Timer


def set_period(table: Table, seconds: int | None) -> None:
    """A wait that is being timed keeps its beginning."""
    if seconds and table.remind_after:
        running = Timer.table.in_(tables.ids_in(table.first_id)) & Timer.due_at.is_null(False)
        Timer.update(due_at=Timer.due_at + seconds - table.remind_after).where(running).execute()
    tables.configure(table, remind_after=seconds)


def of_table(table: Table) -> list[Timer]:
    return sql.every(Timer, "SELECT * FROM timer WHERE table_id = ? ORDER BY id", table.id)


def by_id(timer_id: int) -> Timer | None:
    return sql.first(Timer, "SELECT * FROM timer WHERE id = ?", timer_id)


def _a_period_on(table: Table) -> int:
    assert table.remind_after
    return int(ceil(clock.now()) + table.remind_after)


def start(table: Table, person_id: int, wait: str) -> None:
    Timer.create(table=table, person=person_id, wait=wait, due_at=_a_period_on(table))


def note_ring(timer: Timer, *, last: bool) -> None:
    timer.rung, timer.due_at = timer.rung + 1, None if last else _a_period_on(timer.table)
    timer.save()


def put_off(timer: Timer) -> None:
    """The GM's ring comes one period from now."""
    timer.rung, timer.due_at = 1, _a_period_on(timer.table)
    timer.save()


def has_unsent_message(timer: Timer) -> bool:
    return Message.select().where(Message.timer == timer, Message.pending).exists()


def send(timer: Timer, chat_id: int, thread_id: int, text: str, link: outbox.Keyboard, reply_to: int | None) -> None:
    outbox.post(chat_id, thread_id, text, keyboard=link, reply_to=reply_to, timer=timer)


def attach(timer: Timer, card: Card) -> None:
    card.message.timer = timer
    card.message.save()


def release_cards(timer: Timer) -> list[Card]:
    """Its cards that have been sent. From now on they outlast it."""
    sent = list(Card.select(Card, Message).join(Message).where(Message.timer == timer, Message.telegram_id > 0))
    Message.update(timer=None).where(Message.id.in_([each.message_id for each in sent])).execute()
    return sent


def stop(timer: Timer) -> None:
    """A message of its own that is still unsent goes with it."""
    timer.delete_instance()

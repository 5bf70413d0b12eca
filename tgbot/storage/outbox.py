"""The outbox: what each message should say. Redraws that are still waiting merge by themselves."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from peewee import fn

from tgbot.storage import sql, timers
from tgbot.storage.models import Card, Entry, FightRow, Message, Seat, Table

Keyboard = list[list[dict[str, str]]]

# A file of this name is sent as a photo.
PHOTO = "picture.png"
_ENTRIES_KEPT = 60
# Cards do not count.
_MESSAGES_HELD_IN_A_TOPIC = 50
_FILES_HELD_IN_A_CHAT = 3
_HELD = Message.refused_at.is_null(False) & ~Message.pending


class Write(NamedTuple):
    """One revision of a message."""

    chat_id: int
    thread_id: int
    id: int
    revision: int


def post(chat_id: int, thread_id: int, text: str, **details: Any) -> Message:
    return Message.create(chat_id=chat_id, thread_id=thread_id, text=text, **details)


def say(chat_id: int, thread_id: int, text: str, reply_to: int | None, entry_id: int | None = None) -> None:
    """Plain text, which is edited only if it tells an entry that is undone."""
    sql.run(
        "INSERT INTO message"
        " (chat_id, thread_id, text, reply_to, entry_id, keyboard, to_delete, pending, revision, kept)"
        " VALUES (?, ?, ?, ?, ?, '[]', FALSE, TRUE, 0, FALSE)",
        *(chat_id, thread_id, text, reply_to, entry_id),
    )


def newest() -> int:
    return sql.last_id(Message)


def head(chat_id: int, thread_id: int, after: int, line: str) -> None:
    """Put a line above the first message that was queued for the chat after that one, or else send it alone."""
    query = "SELECT * FROM message WHERE chat_id = ? AND id > ? AND NOT to_delete ORDER BY id LIMIT 1"
    if message := sql.first(Message, query, chat_id, after):
        message.text = f"{line}\n{message.text}"
        message.save()
    else:
        say(chat_id, thread_id, line, None)


def telling(entry_id: int) -> list[Message]:
    return list(Message.select().where(Message.entry == entry_id).order_by(Message.id))


def forget_old_entries(chat_id: int) -> None:
    told = Message.select(Message.id).where(Message.chat_id == chat_id, Message.entry.is_null(False), ~Message.kept)
    old = told.order_by(Message.id.desc()).offset(_ENTRIES_KEPT)
    Message.delete().where(Message.id.in_(old), ~Message.pending).execute()


def rewrite(message: Message, text: str, keyboard: Keyboard) -> None:
    if (message.text, message.keyboard) != (text, keyboard):
        message.text, message.keyboard = text, keyboard
        queue(message)


def queue(message: Message) -> None:
    message.pending = True
    message.revision += 1
    message.save()


def withdraw(message: Message) -> None:
    """Delete it from the chat, or where that is refused, take its buttons away."""
    message.to_delete, message.kept, message.keyboard = True, False, []
    queue(message)


def retell(fight: FightRow, table: Table, story: int, pages: Sequence[str]) -> None:
    """Post one of a fight's results, or rewrite it where it stands."""
    posted = sql.every(Message, "SELECT * FROM message WHERE fight_id = ? AND story = ? ORDER BY id", fight.id, story)
    for message, page in zip_longest(posted, pages):
        if message is None:
            post(table.chat_id, table.thread_id, str(page), kept=True, fight=fight, story=story, reply_to=fight.post_id)
        elif page:
            rewrite(message, str(page), [])


def forget_results(fight: FightRow) -> None:
    Message.delete().where(Message.fight == fight, ~Message.pending, ~_HELD).execute()
    Message.update(kept=False).where(Message.fight == fight).execute()


def forget_chat(chat_id: int) -> None:
    """Whatever is still waiting goes once it is delivered."""
    Message.delete().where(Message.chat_id == chat_id, ~Message.pending).execute()
    Message.update(kept=False, entry=None).where(Message.chat_id == chat_id).execute()


def _not_a_card() -> Any:
    return Message.id.not_in(Card.select(Card.message))


def recall(chat_id: int, table: Table, instead: str) -> None:
    """Nothing more of the table goes to this private chat. A waiting message that names no table may be about it."""
    here = Message.chat_id == chat_id
    its_entries = Message.entry.in_(Entry.select(Entry.id).where(Entry.table == table))
    unnamed = Message.pending & Message.entry.is_null() & _not_a_card()
    Message.delete().where(here, ~Message.to_delete, its_entries | unnamed).execute()
    # A card that is too old to delete is edited, and its text may be newer than what the person has seen.
    Message.update(text=instead).where(here, Message.to_delete).execute()


def waiting() -> list[Write]:
    query = "SELECT chat_id, thread_id, id, revision FROM message WHERE pending = TRUE"
    return list(map(Write._make, sql.run(query)))


def next_for(chat_id: int, most: int) -> list[Message]:
    """Cards and results go first, so that a heap of rolls does not hold up a fight.

    An old card is deleted after whatever replaces it. A topic that is catching up gives way to the others.
    """
    query = (
        "SELECT * FROM message WHERE pending = TRUE AND chat_id = ? ORDER BY thread_id IN"
        " (SELECT thread_id FROM message WHERE chat_id = ? AND refused_at IS NOT NULL AND pending),"
        " kept DESC, to_delete, id LIMIT ?"
    )
    return sql.every(Message, query, chat_id, chat_id, most)


def withdrawn(chat_id: int, thread_id: int) -> list[Message]:
    query = "SELECT * FROM message WHERE pending = TRUE AND chat_id = ? AND thread_id = ? AND to_delete ORDER BY id"
    return sql.every(Message, query, chat_id, thread_id)


def settled(message: Message, telegram_id: int | None) -> None:
    """Telegram has this revision, or never will. A newer one stays waiting. If this is lost, it is sent twice."""
    if message.timer_id:
        timers.count_from_now(message.timer_id)
    # If the group has become a supergroup meanwhile, the row waits to be sent there.
    this = message.id, message.chat_id
    forget = "DELETE FROM message WHERE revision = ? AND id = ? AND chat_id = ?"
    may_be_edited = message.kept or message.entry_id
    if may_be_edited or not sql.run(forget, message.revision, *this).rowcount:
        note = "UPDATE message SET telegram_id = ?, pending = (revision != ?), refused_at = NULL"
        sql.run(f"{note} WHERE id = ? AND chat_id = ?", telegram_id, message.revision, *this)


def _in_topic(chat_id: int, thread_id: int) -> Any:
    return (Message.chat_id == chat_id) & (Message.thread_id == thread_id)


def _hold(which: Any, now: int) -> None:
    Message.update(pending=False, refused_at=fn.COALESCE(Message.refused_at, now)).where(which).execute()


def _drop(which: Any) -> None:
    """A card or a result stays stored, and is sent when it next changes."""
    Message.delete().where(which, ~Message.kept).execute()
    Message.update(refused_at=None).where(which).execute()


def _drop_oldest(among: Any, most: int) -> None:
    oldest = Message.select(Message.id).where(_HELD, among).order_by(Message.id.desc()).offset(most)
    _drop(Message.id.in_(list(oldest.scalars())))


def _drop_oldest_files(chat_id: int) -> None:
    _drop_oldest((Message.chat_id == chat_id) & Message.file_name.is_null(False), _FILES_HELD_IN_A_CHAT)


def hold_file(file: Message, now: int) -> None:
    _hold(Message.id == file.id, now)
    _drop_oldest_files(file.chat_id)


def hold_topic(chat_id: int, thread_id: int, now: int) -> None:
    """All that waits there is held, deletions too: an old card stays until its successor arrives."""
    here = _in_topic(chat_id, thread_id)
    Message.delete().where(here, Message.to_delete, Message.telegram_id.is_null()).execute()
    _hold(here & Message.pending, now)
    _drop_oldest(here & ~Message.to_delete & _not_a_card(), _MESSAGES_HELD_IN_A_TOPIC)
    _drop_oldest_files(chat_id)


def drop_held(refused_by: int) -> None:
    _drop(_HELD & (Message.refused_at <= refused_by))


def release(chat_id: int, thread_id: int, *, files: bool) -> bool:
    """Queue a topic's held writes again. Returns whether there were any."""
    query = Message.update(pending=True).where(_in_topic(chat_id, thread_id), _HELD)
    return bool((query if files else query.where(Message.file_name.is_null())).execute())


def refusing_topics() -> set[tuple[int, int]]:
    return set(sql.run("SELECT DISTINCT chat_id, thread_id FROM message WHERE refused_at IS NOT NULL"))


def lost(message: Message) -> None:
    """Somebody deleted it, so it is sent again."""
    Message.update(telegram_id=None, posts_below=0).where(Message.id == message.id).execute()


def move_chat(old: int, new: int) -> None:
    """A group became a supergroup. Its old messages can no longer be edited, so its cards are sent again."""
    # Whatever was said in one chat before the news came has opened an unused table there.
    in_use = Table.id.in_(Seat.select(Seat.table)) | Table.id.in_(FightRow.select(FightRow.table))
    at_new = (Table.chat_id == new) & (Table.thread_id == 0)
    if Table.select().where(Table.chat_id == old).exists() and not Table.select().where(at_new, in_use).exists():
        Table.delete().where(at_new).execute()
        _withdraw_cards(new)
        Table.update(chat_id=new).where(Table.chat_id == old).execute()
        Message.update(pending=True).where(Message.chat_id == old, Message.id.in_(_lasting_cards())).execute()
    in_old = Message.chat_id == old
    Message.update(pending=True).where(in_old, _HELD).execute()
    Message.delete().where(in_old, ~Message.pending | Message.to_delete).execute()
    Message.update(chat_id=new, telegram_id=None, reply_to=None, posts_below=0).where(in_old).execute()


def _withdraw_cards(chat_id: int) -> None:
    """The bot may hear that it has joined the supergroup, and greet it, before it hears where that came from."""
    for card in list(Card.select(Card, Message).join(Message).where(Message.chat_id == chat_id)):
        card.delete_instance()
        withdraw(card.message)


def _lasting_cards() -> Any:
    of_a_table = Card.table.is_null(False) & (Card.kind != "table_menu")
    return Card.select(Card.message).where(Card.fight.is_null(False) | of_a_table)

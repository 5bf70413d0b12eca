"""How far later messages have pushed each card up its chat."""

from typing import Protocol

from tgbot.storage import sql

# Any card above this many of the bot's own messages is out of sight already.
_LOOKED_AT = 10


class Chat(Protocol):
    id: int
    type: str
    is_forum: bool | None


def note_post(chat: Chat, thread_id: int, telegram_id: int) -> None:
    """Only a supergroup without topics numbers its messages in a row, and so tells of talk that the bot never gets."""
    if chat.type == "supergroup" and not chat.is_forum:
        # A command may be handled after the bot has sent something later.
        furthest = "CASE WHEN ? - telegram_id > posts_below THEN ? - telegram_id ELSE posts_below END"
        _recount(chat.id, thread_id, telegram_id, furthest, telegram_id, telegram_id)
    else:
        _recount(chat.id, thread_id, telegram_id, "posts_below + 1")


def note_deletion(chat_id: int, thread_id: int, telegram_id: int) -> None:
    _recount(chat_id, thread_id, telegram_id, "posts_below - 1")


def _recount(chat_id: int, thread_id: int, above: int, count: str, *values: int) -> None:
    sql.run(
        f"UPDATE message SET posts_below = {count} WHERE kept AND story IS NULL AND id IN (SELECT id FROM message"
        " WHERE chat_id = ? AND thread_id = ? AND telegram_id < ? ORDER BY telegram_id DESC LIMIT ?)",
        *(*values, chat_id, thread_id, above, _LOOKED_AT),
    )

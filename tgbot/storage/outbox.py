"""The outbox: what each message should say. Redraws that are still waiting merge by themselves."""

from typing import Any

from tgbot.storage.models import Card, Message, Table

Keyboard = list[list[dict[str, str]]]


def post(chat_id: int, thread_id: int, text: str, **details: Any) -> Message:
    return Message.create(chat_id=chat_id, thread_id=thread_id, text=text, **details)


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


def waiting_chats() -> list[int]:
    return list(Message.select(Message.chat_id).where(Message.pending == True).distinct().scalars())  # noqa: E712


def next_for(chat_id: int) -> Message | None:
    waiting = Message.select().where(Message.pending == True, Message.chat_id == chat_id)  # noqa: E712
    return waiting.order_by(Message.id).get_or_none()


def settled(message: Message, telegram_id: int | None) -> None:
    """Telegram has this revision, or never will. A newer one stays waiting."""
    this = (Message.id == message.id) & (Message.chat_id == message.chat_id)
    unchanged = this & (Message.revision == message.revision)
    if not message.kept and Message.delete().where(unchanged).execute():
        return
    still_pending = Message.revision != message.revision
    Message.update(telegram_id=telegram_id, pending=still_pending).where(this).execute()


def lost(message: Message) -> None:
    """Somebody deleted it, so it is sent again."""
    Message.update(telegram_id=None).where(Message.id == message.id).execute()


def move_chat(old: int, new: int) -> None:
    """A group became a supergroup. Its old messages can no longer be edited, so its cards are sent again."""
    if not Table.select().where(Table.chat_id == old).exists():
        return
    # Anything said in the new chat before the news came has opened an empty table there.
    Table.delete().where(Table.chat_id == new, Table.thread_id == 0).execute()
    Table.update(chat_id=new).where(Table.chat_id == old).execute()
    in_old = Message.chat_id == old
    Message.update(pending=True).where(in_old, Message.id.in_(Card.select(Card.message))).execute()
    Message.delete().where(in_old, ~Message.pending | Message.to_delete).execute()
    Message.update(chat_id=new, telegram_id=None, reply_to=None).where(in_old).execute()

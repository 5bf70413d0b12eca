"""What Telegram's updates mean, where their fields do not say it outright."""

from dataclasses import dataclass
from typing import NamedTuple

from telegram import Message, Update

from tgbot.delivery.membership import is_in
from tgbot.kit.buttons import ButtonData
from tgbot.parsing import rich_text


@dataclass(frozen=True)
class Movement:
    """The ids of those who have come into a group, or gone from it."""

    came: tuple[int, ...] = ()
    went: tuple[int, ...] = ()


class BotsPlace(NamedTuple):
    """Whether the bot was in the chat, and whether it is now."""

    was_in: bool
    is_in: bool


def membership(update: Update) -> BotsPlace | None:
    change = update.my_chat_member
    return BotsPlace(is_in(change.old_chat_member), is_in(change.new_chat_member)) if change else None


def movement(update: Update) -> Movement:
    """A service message tells of it, or a `chat_member` update to an administrator, or both, or neither."""
    if change := update.chat_member:
        who = (change.new_chat_member.user.id,)
        return Movement(came=who) if is_in(change.new_chat_member) else Movement(went=who)
    if message := update.message:
        went = (message.left_chat_member.id,) if message.left_chat_member else ()
        return Movement(tuple(user.id for user in message.new_chat_members), went)
    return Movement()


def text_of(message: Message) -> str:
    # The library does not know rich messages yet.
    return message.text or rich_text.read(message.api_kwargs.get("rich_message"))


def has_content(message: Message) -> bool:
    """Whether a person wrote the message, as against a service message."""
    return bool(message.text or message.effective_attachment or message.checklist) or (
        "rich_message" in message.api_kwargs
    )


def topic(message: Message) -> int:
    # An ordinary reply has a thread id too, but sending it back is an error.
    return (message.message_thread_id or 0) if message.is_topic_message else 0


def is_comment(message: Message) -> bool:
    """Whether the message answers a channel's post."""
    return bool(message.reply_to_message and message.reply_to_message.is_automatic_forward)


def post_above(message: Message) -> int | None:
    """The channel's post that it may be under: a reply to a comment looks just like a reply to any other reply."""
    replied, first = message.reply_to_message, message.message_thread_id
    if not replied or message.is_topic_message:
        return None
    if is_comment(message):
        return replied.message_id
    return first if first != replied.message_id else None


def shows_card(message: object, card_id: int) -> bool:
    """A tap's data can be made up, but the buttons on its message come from Telegram."""
    rows = message.reply_markup.inline_keyboard if isinstance(message, Message) and message.reply_markup else ()
    taps = (ButtonData.read(str(button.callback_data)) for row in rows for button in row)
    return any(tap and tap.card == card_id for tap in taps)

"""One row of the outbox as a call to the Bot API."""

from typing import Any

import telegram
from telegram import Bot, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest

from tgbot.i18n.markup import has_mention
from tgbot.storage import outbox
from tgbot.storage.models import Message

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def _keyboard(message: Message) -> dict[str, Any] | None:
    return {"reply_markup": {"inline_keyboard": message.keyboard}} if message.keyboard else None


async def send(bot: Bot, message: Message) -> telegram.Message:
    """Only a message that mentions someone makes a sound."""
    reply = ReplyParameters(message.reply_to, allow_sending_without_reply=True) if message.reply_to else None
    common: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "message_thread_id": message.thread_id or None,
        "reply_parameters": reply,
        "disable_notification": not has_mention(message.text),
        "api_kwargs": _keyboard(message),
    }
    if message.file is None:
        return await bot.send_message(message.chat_id, message.text, link_preview_options=_NO_PREVIEW, **common)
    file = bytes(message.file)
    if message.file_name == outbox.PHOTO:
        return await bot.send_photo(message.chat_id, file, caption=message.text, **common)
    return await bot.send_document(message.chat_id, file, filename=message.file_name, caption=message.text, **common)


async def edit(bot: Bot, message: Message) -> None:
    await bot.edit_message_text(
        message.text,
        message.chat_id,
        message.telegram_id,
        parse_mode=ParseMode.HTML,
        link_preview_options=_NO_PREVIEW,
        api_kwargs=_keyboard(message),
    )


async def delete(bot: Bot, message: Message) -> bool:
    """Returns whether it is out of the chat. One that is too old stays."""
    try:
        return not message.telegram_id or await bot.delete_message(message.chat_id, message.telegram_id)
    except BadRequest as refusal:
        return "not found" in refusal.message

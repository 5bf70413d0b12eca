"""Delivering the outbox: chats side by side, each in order."""

import logging

from telegram import Bot, Chat, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.delivery.pacing import Pacer
from tgbot.delivery.retries import retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.storage import outbox, scrolling, sql
from tgbot.storage.models import Message, Person, db

log = logging.getLogger(__name__)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Courier:
    def __init__(self, bot: Bot, tasks: BackgroundTasks, pacer: Pacer | None) -> None:
        self._bot = bot
        self._tasks = tasks
        self._pacer = pacer
        self._serving: set[int] = set()

    def wake(self) -> None:
        for chat_id in outbox.waiting_chats() - self._serving:
            self._serving.add(chat_id)
            self._tasks.start(self._serve(chat_id))

    async def _serve(self, chat_id: int) -> None:
        try:
            while await retry(lambda: self._deliver_next(chat_id)):
                pass
        finally:
            self._serving.discard(chat_id)

    async def _deliver_next(self, chat_id: int) -> bool:
        message = outbox.next_for(chat_id)
        if message and self._pacer:
            await self._pacer.turn(chat_id)
            # It may have been redrawn during the wait.
            message = outbox.next_for(chat_id)
        if message is None:
            return False
        try:
            telegram_id, posted_in = await self._deliver(message)
        except ChatMigrated as moved:
            with db.atomic():
                outbox.move_chat(chat_id, moved.new_chat_id)
            self.wake()
        except (BadRequest, Forbidden) as refusal:
            _refused(message, refusal)
        else:
            await retry(lambda: _settle(message, telegram_id, posted_in))
        return True

    async def _deliver(self, message: Message) -> tuple[int | None, Chat | None]:
        """Returns the message's id unless it was deleted, and its chat if it is a new one there."""
        if message.to_delete and await self._delete(message):
            return None, None
        keyboard = {"reply_markup": {"inline_keyboard": message.keyboard}} if message.keyboard else None
        if message.telegram_id:
            await self._bot.edit_message_text(
                message.text,
                message.chat_id,
                message.telegram_id,
                parse_mode=ParseMode.HTML,
                link_preview_options=_NO_PREVIEW,
                api_kwargs=keyboard,
            )
            return message.telegram_id, None
        thread_id = message.thread_id or None
        if message.file is not None:
            sent = await self._bot.send_document(
                message.chat_id,
                bytes(message.file),
                filename=message.file_name,
                caption=message.text,
                parse_mode=ParseMode.HTML,
                message_thread_id=thread_id,
            )
        else:
            reply = ReplyParameters(message.reply_to, allow_sending_without_reply=True) if message.reply_to else None
            sent = await self._bot.send_message(
                message.chat_id,
                message.text,
                parse_mode=ParseMode.HTML,
                link_preview_options=_NO_PREVIEW,
                message_thread_id=thread_id,
                reply_parameters=reply,
                api_kwargs=keyboard,
            )
        return sent.message_id, sent.chat

    async def _delete(self, message: Message) -> bool:
        try:
            return not message.telegram_id or await self._bot.delete_message(message.chat_id, message.telegram_id)
        except BadRequest:  # too old to delete
            return False


async def _settle(message: Message, telegram_id: int | None, posted_in: Chat | None) -> None:
    """Tried apart from the delivery, so that a failing database does not have it sent over and over."""
    with sql.without_flushing(), db.atomic():
        outbox.settled(message, telegram_id)
        if posted_in and telegram_id:
            scrolling.note_post(posted_in, message.thread_id, telegram_id)
        elif message.telegram_id and not telegram_id:
            scrolling.note_deletion(message.chat_id, message.thread_id, message.telegram_id)


def _refused(message: Message, refusal: BadRequest | Forbidden) -> None:
    """A refusal is final, and must not hold up the messages behind it."""
    reason = refusal.message.lower()
    gone = "message to edit not found" in reason or "message can't be edited" in reason
    if gone and message.kept:
        outbox.lost(message)
        return
    if isinstance(refusal, Forbidden):
        Person.update(reachable=False).where(Person.id == message.chat_id).execute()
    if not gone and "not modified" not in reason:
        log.warning("Chat %d refused a message: %s", message.chat_id, refusal.message)
    outbox.settled(message, message.telegram_id)

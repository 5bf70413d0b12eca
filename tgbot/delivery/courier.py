"""Delivering the outbox: chats side by side, each in order."""

import asyncio
import logging
import warnings
from collections import Counter
from functools import partial
from typing import Any

from telegram import Bot, Chat, InputFile
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TimedOut

from tgbot.delivery.membership import Membership
from tgbot.delivery.pacing import MOST_AT_ONCE, Pacer
from tgbot.delivery.retries import retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.i18n.language import Words
from tgbot.i18n.markup import has_mention
from tgbot.storage import outbox, scrolling, sql
from tgbot.storage.models import Message, Person, Table, db

log = logging.getLogger(__name__)

# The library's own methods parse the echo of each message, which is a tenth of a roll's time.
warnings.filterwarnings("ignore", "Please use 'Bot")

# A send that timed out may have arrived all the same, so each further try risks another copy in the chat.
_MOST_TIMEOUTS = 3
# How long a chat's other messages wait behind a file.
_UPLOAD_HEAD_START = 2.0
# Telegram's ways of saying that a message is not there to edit.
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")


class Courier:
    def __init__(self, bot: Bot, membership: Membership, tasks: BackgroundTasks, pacer: Pacer | None) -> None:
        self._bot = bot
        self._membership = membership
        self._tasks = tasks
        self._pacer = pacer
        self._serving: set[int] = set()
        # By the message's id.
        self._uploading: set[int] = set()
        self._timeouts: Counter[int] = Counter()

    def wake(self) -> None:
        for chat_id in outbox.waiting_chats() - self._serving:
            self._serving.add(chat_id)
            self._tasks.start(self._serve(chat_id))

    def delay(self, chat_id: int) -> float:
        """Seconds until the chat's waiting cards and results go out."""
        writes = self._pacer and sum(message.kept for message in self._next_for(chat_id))
        return self._pacer.delay(chat_id, writes) if self._pacer and writes else 0

    def _next_for(self, chat_id: int) -> list[Message]:
        """A result and the card after it go together, so that no wait leaves the table without buttons."""
        waiting = outbox.next_for(chat_id, MOST_AT_ONCE + len(self._uploading))
        waiting = [message for message in waiting if message.id not in self._uploading]
        return [message for message in waiting if message.kept][:MOST_AT_ONCE] or waiting[:1]

    async def _serve(self, chat_id: int) -> None:
        try:
            while await retry(lambda: self._deliver_next(chat_id)):
                pass
        finally:
            self._serving.discard(chat_id)

    async def _deliver_next(self, chat_id: int) -> bool:
        messages = self._next_for(chat_id)
        if messages and await self._membership.check_reader(chat_id):
            return True
        writes = sum(not message.to_delete for message in messages)
        if self._pacer and writes and await self._pacer.wait(chat_id, writes):
            # They may have been redrawn, or joined by others, during the wait.
            return True
        for message in messages:
            if message.file is not None:
                self._uploading.add(message.id)
                await asyncio.wait([self._tasks.start(self._upload(message))], timeout=_UPLOAD_HEAD_START)
            elif not await self._deliver(message):
                break
        return bool(messages)

    async def _upload(self, message: Message) -> None:
        try:
            await retry(partial(self._deliver, message))
        finally:
            self._uploading.discard(message.id)
        self.wake()

    async def _deliver(self, message: Message) -> bool:
        """Returns False if the chat has moved."""
        try:
            telegram_id, posted_in = await self._write(message)
        except ChatMigrated as moved:
            with db.atomic():
                outbox.move_chat(message.chat_id, moved.new_chat_id)
            self.wake()
            return False
        except (BadRequest, Forbidden) as refusal:
            _refused(message, refusal)
            await self._membership.note_refusal(message.chat_id, refusal)
        except TimedOut:
            self._timeouts[message.id] += 1
            if message.telegram_id or self._timeouts[message.id] < _MOST_TIMEOUTS:
                raise
            _give_up(message)
        else:
            await retry(lambda: _settle(message, telegram_id, posted_in))
        del self._timeouts[message.id]
        return True

    async def _write(self, message: Message) -> tuple[int | None, Chat | None]:
        """Returns the message's id unless it was deleted, and its chat if it is a new one there."""
        if message.to_delete and await _delete(self._bot, message):
            return None, None
        if self._pacer:
            # Its turn has come already, unless this is an edit in place of a refused deletion, or a second try.
            while await self._pacer.wait(message.chat_id, 1):
                pass
            self._pacer.charge(message.chat_id)
        if message.telegram_id:
            await _edit(self._bot, message)
            return message.telegram_id, None
        return await _send(self._bot, message)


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
    gone = any(words in reason for words in _GONE)
    if gone and message.kept:
        outbox.lost(message)
        return
    if isinstance(refusal, Forbidden):
        Person.update(reachable=False).where(Person.id == message.chat_id).execute()
    if not gone and "not modified" not in reason:
        log.warning("Chat %d refused a message: %s", message.chat_id, refusal.message)
    outbox.settled(message, message.telegram_id)


def _give_up(message: Message) -> None:
    """A card or a result stays stored, and is sent again when it next changes."""
    log.warning("Chat %d: a message timed out %d times, and may not have arrived", message.chat_id, _MOST_TIMEOUTS)
    with db.atomic():
        outbox.settled(message, None)
        reader = Person.get_or_none(Person.id == message.chat_id) or Table.get_or_none(
            Table.chat_id == message.chat_id, Table.thread_id == message.thread_id
        )
        if reader and message.file is not None:
            _ = Words(reader.language)
            text = _("Sending {name} took too long. If it is not here, ask for it again.", name=message.file_name)
            outbox.say(message.chat_id, message.thread_id, str(text), message.reply_to)


def _text(message: Message) -> dict[str, Any]:
    return {"text": message.text, "link_preview_options": {"is_disabled": True}}


def _fields(message: Message) -> dict[str, Any]:
    keyboard = {"inline_keyboard": message.keyboard} if message.keyboard else None
    return {"chat_id": message.chat_id, "parse_mode": ParseMode.HTML, "reply_markup": keyboard}


async def _send(bot: Bot, message: Message) -> tuple[int, Chat]:
    """Returns its id and its chat. Only a message that mentions someone makes a sound."""
    reply = {"message_id": message.reply_to, "allow_sending_without_reply": True} if message.reply_to else None
    fields = _fields(message) | {
        "message_thread_id": message.thread_id or None,
        "reply_parameters": reply,
        "disable_notification": not has_mention(message.text),
    }
    if message.file is None:
        sent = await bot.do_api_request("sendMessage", fields | _text(message))
    else:
        kind = "photo" if message.file_name == outbox.PHOTO else "document"
        file = InputFile(bytes(message.file), message.file_name)
        sent = await bot.do_api_request(f"send{kind.title()}", fields | {kind: file, "caption": message.text})
    return sent["message_id"], Chat.de_json(sent["chat"])


async def _edit(bot: Bot, message: Message) -> None:
    await bot.do_api_request("editMessageText", _fields(message) | _text(message) | {"message_id": message.telegram_id})


async def _delete(bot: Bot, message: Message) -> bool:
    """Returns whether it is out of the chat. One that is too old stays."""
    try:
        return not message.telegram_id or await bot.delete_message(message.chat_id, message.telegram_id)
    except BadRequest as refusal:
        return "not found" in refusal.message

"""Delivering the outbox: chats side by side, each in order."""

import asyncio
import logging
import warnings
from collections import Counter
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import takewhile
from typing import IO, Any

from telegram import Bot, Chat, InputFile, Update
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TimedOut

from tgbot.delivery import notices, spool
from tgbot.delivery.alarm import Alarm
from tgbot.delivery.holds import Holds
from tgbot.delivery.membership import Membership
from tgbot.delivery.pacing import MOST_AT_ONCE, Pacer
from tgbot.delivery.retries import retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.i18n.autolinks import defused
from tgbot.i18n.language import Phrase
from tgbot.i18n.markup import has_mention
from tgbot.storage import outbox, scrolling, sql, timers
from tgbot.storage.models import Message, Person, db

log = logging.getLogger(__name__)

# The library's own methods parse the echo of each message, which is a tenth of a roll's time.
warnings.filterwarnings("ignore", "Please use 'Bot")

# A send that timed out may have arrived all the same, so each further try risks another copy in the chat.
_MOST_TIMEOUTS = 3
# How long a chat's other messages wait behind a file.
_UPLOAD_HEAD_START = 2.0
# Telegram's ways of saying that a message is not there to edit.
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")
# And of saying that the bot lacks a right, which it may yet be given.
_NO_RIGHT = ("not enough rights", "have no rights")


class Courier:
    def __init__(
        self, bot: Bot, membership: Membership, tasks: BackgroundTasks, pacer: Pacer | None, acting: Collection[str]
    ) -> None:
        """`acting` names the commands that must not be tappable."""
        self._bot = bot
        self._membership = membership
        self._tasks = tasks
        self._pacer = pacer
        self._acting = acting
        self._holds = Holds()
        self.alarm = Alarm()
        # Whose update queued each waiting write. It is not stored, so after a restart nobody is told of a refusal.
        self._actors: dict[outbox.Write, int | None] = {}
        self._serving: set[int] = set()
        # By the message's id.
        self._uploading: set[int] = set()
        self._timeouts: Counter[int] = Counter()

    def resume(self) -> None:
        self._holds.resume()
        spool.sweep()
        self.wake()

    def hear(self, update: Update) -> None:
        """A chat that is heard from may take its held writes by now."""
        message = update.message
        rights_changed = bool(update.my_chat_member or (message and message.forum_topic_reopened))
        if update.effective_chat and self._holds.hear(update.effective_chat.id, rights_changed=rights_changed):
            self.wake()

    def wake(self, actor: int | None = None) -> None:
        """`actor` is told if Telegram refuses what has been queued since the last call."""
        self._actors = {write: self._actors.get(write, actor) for write in outbox.waiting()}
        for chat_id in {write.chat_id for write in self._actors} - self._serving:
            self._serving.add(chat_id)
            self._tasks.start(self._serve(chat_id))

    def delay(self, chat_id: int) -> float:
        """Seconds until the chat's waiting cards and results go out."""
        if self._pacer and (writes := sum(message.kept for message in self._next_for(chat_id))):
            return self._pacer.delay(chat_id, writes)
        return 0

    def _next_for(self, chat_id: int) -> list[Message]:
        """A result and the card after it go together, so that no wait leaves the table without buttons."""
        waiting = outbox.next_for(chat_id, MOST_AT_ONCE + len(self._uploading))
        waiting = [message for message in waiting if message.id not in self._uploading]
        return list(takewhile(lambda message: message.kept, waiting))[:MOST_AT_ONCE] or waiting[:1]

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
        if any(map(self._holds.release_before, messages)):
            self.wake()
            return True
        writes = sum(not message.to_delete for message in messages)
        if self._pacer and writes and await self._pacer.wait(chat_id, writes):
            # They may have been redrawn, or joined by others, during the wait.
            return True
        for message in messages:
            if message.file_name:
                self._uploading.add(message.id)
                await asyncio.wait([self._tasks.start(self._upload(message))], timeout=_UPLOAD_HEAD_START)
            elif not await self._deliver(message):
                return True
        for message in messages:
            is_a_new_card = message.kept and message.keyboard and not message.telegram_id
            if is_a_new_card:
                await self._delete_replaced(message)
        return bool(messages)

    async def _delete_replaced(self, card: Message) -> None:
        """A new card has arrived, so the old ones need not wait behind a heap of rolls."""
        for old in outbox.withdrawn(card.chat_id, card.thread_id):
            # A later one still waits for its own successor.
            if old.id > card.id or not await self._deliver(old):
                return

    async def _upload(self, message: Message) -> None:
        try:
            await retry(partial(self._deliver, message))
        finally:
            self._uploading.discard(message.id)
        self.wake()
        if message.spooled:
            await retry(lambda: _sweep(message.spooled))

    async def _deliver(self, message: Message) -> bool:
        """Returns False if the outbox has changed, so that what was to follow must be looked up again."""
        try:
            telegram_id, posted_in = await self._write(message)
        except ChatMigrated as moved:
            with db.atomic():
                outbox.move_chat(message.chat_id, moved.new_chat_id)
            self.wake()
            return False
        except (BadRequest, Forbidden) as refusal:
            with db.atomic():
                to_tell = self._refused(message, refusal)
            del self._timeouts[message.id]
            self.wake(to_tell)
            await self._membership.note_refusal(message.chat_id, refusal)
            return False
        except TimedOut:
            self._timeouts[message.id] += 1
            if message.telegram_id or self._timeouts[message.id] < _MOST_TIMEOUTS:
                raise
            _give_up(message)
        else:
            await retry(lambda: _settle(message, telegram_id, posted_in))
            if message.refused_at:
                self._holds.forget_ended()
        del self._timeouts[message.id]
        return True

    def _refused(self, message: Message, refusal: BadRequest | Forbidden) -> int | None:
        """Hold it or give it up, and say so. Returns who is to be told if the notice is refused too."""
        reason = refusal.message.lower()
        gone = any(words in reason for words in _GONE)
        if gone and message.kept:
            outbox.lost(message)
            return None
        if gone or "not modified" in reason:
            outbox.settled(message, message.telegram_id)
            return None
        log.warning("Chat %d refused a message: %s", message.chat_id, refusal.message)
        actor = self._actors.get(outbox.Write(message.chat_id, message.thread_id, message.id, message.revision))
        lacks_a_right = any(words in reason for words in _NO_RIGHT)
        if "topic_closed" in reason:
            self._hold_topic(message, notices.TOPIC_CLOSED)
        elif lacks_a_right and not message.file_name:
            self._hold_topic(message, notices.NO_RIGHT)
        elif lacks_a_right:
            self._holds.hold_file(message)
            if not message.refused_at:
                notices.say_in_place_of(message, notices.NO_FILES)
                return actor
        elif isinstance(refusal, Forbidden) and message.chat_id > 0:
            Person.update(reachable=False).where(Person.id == message.chat_id).execute()
            outbox.settled(message, message.telegram_id)
            if message.timer_id and not message.telegram_id:
                # It rings again, and this time in the group.
                message.delete_instance()
                timers.ring_again(message.timer_id)
                self.alarm.reset()
        else:
            _abandon(message)
            if message.file_name:
                is_too_large = "too large" in reason or "too big" in reason
                notices.say_in_place_of(message, notices.TOO_LARGE if is_too_large else notices.FILE_REFUSED)
                return actor
            if actor and not message.to_delete:
                notices.tell(actor, message, notices.REFUSED)
        return None

    def _hold_topic(self, message: Message, notice: Phrase) -> None:
        topic = message.chat_id, message.thread_id
        actors = {actor for write, actor in self._actors.items() if actor and (write.chat_id, write.thread_id) == topic}
        for actor in self._holds.hold_topic(message, actors):
            notices.tell(actor, message, notice)

    async def _write(self, message: Message) -> tuple[int | None, Chat | None]:
        """Returns the message's id unless it was deleted, and its chat if it is a new one there."""
        if message.to_delete and await _delete(self._bot, message):
            return None, None
        if self._pacer:
            # Its turn has come already, unless this is an edit in place of a refused deletion, or a second try.
            while await self._pacer.wait(message.chat_id, 1):
                pass
            self._pacer.charge(message.chat_id)
        text = defused(message.text, self._acting)
        if message.telegram_id:
            await _edit(self._bot, message, text)
            return message.telegram_id, None
        return await _send(self._bot, message, text)


async def _settle(message: Message, telegram_id: int | None, posted_in: Chat | None) -> None:
    """Tried apart from the delivery, so that a failing database does not have it sent over and over."""
    with sql.without_flushing(), db.atomic():
        outbox.settled(message, telegram_id)
        if posted_in and telegram_id:
            scrolling.note_post(posted_in, message.thread_id, telegram_id)
        elif message.telegram_id and not telegram_id:
            scrolling.note_deletion(message.chat_id, message.thread_id, message.telegram_id)


async def _sweep(sent: str | None) -> None:
    spool.sweep(sent)


def _abandon(message: Message) -> None:
    """A card or a result stays stored, and is sent again when it next changes. The card before it stays in the chat."""
    outbox.settled(message, message.telegram_id)
    if message.kept and not message.telegram_id:
        for old in outbox.withdrawn(message.chat_id, message.thread_id):
            old.delete_instance()


def _give_up(message: Message) -> None:
    log.warning("Chat %d: a message timed out %d times, and may not have arrived", message.chat_id, _MOST_TIMEOUTS)
    with db.atomic():
        _abandon(message)
        if message.file_name:
            notices.say_in_place_of(message, notices.TOO_SLOW)


def _text(text: str) -> dict[str, Any]:
    return {"text": text, "link_preview_options": {"is_disabled": True}}


def _fields(message: Message) -> dict[str, Any]:
    keyboard = {"inline_keyboard": message.keyboard} if message.keyboard else None
    return {"chat_id": message.chat_id, "parse_mode": ParseMode.HTML, "reply_markup": keyboard}


def _content(message: Message) -> AbstractContextManager[bytes | IO[bytes]]:
    if message.file is not None:
        return nullcontext(bytes(message.file))
    try:
        return (spool.folder() / str(message.spooled)).open("rb")
    except OSError:
        # A backup or another machine has the message without its file.
        raise BadRequest("the file is no longer on disk") from None


async def _send(bot: Bot, message: Message, text: str) -> tuple[int, Chat]:
    """Returns its id and its chat. Only a message that mentions someone makes a sound."""
    reply = {"message_id": message.reply_to, "allow_sending_without_reply": True} if message.reply_to else None
    fields = _fields(message) | {
        "message_thread_id": message.thread_id or None,
        "reply_parameters": reply,
        "disable_notification": not has_mention(message.text),
    }
    if not message.file_name:
        sent = await bot.do_api_request("sendMessage", fields | _text(text))
    else:
        kind = "photo" if message.file_name == outbox.PHOTO else "document"
        with _content(message) as content:
            file = InputFile(content, message.file_name, read_file_handle=False)
            sent = await bot.do_api_request(f"send{kind.title()}", fields | {kind: file, "caption": text})
    return sent["message_id"], Chat.de_json(sent["chat"])


async def _edit(bot: Bot, message: Message, text: str) -> None:
    await bot.do_api_request("editMessageText", _fields(message) | _text(text) | {"message_id": message.telegram_id})


async def _delete(bot: Bot, message: Message) -> bool:
    """Returns whether it is out of the chat. One that is too old stays."""
    try:
        return not message.telegram_id or await bot.delete_message(message.chat_id, message.telegram_id)
    except BadRequest as refusal:
        return "not found" in refusal.message

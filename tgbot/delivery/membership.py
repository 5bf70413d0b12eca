"""Whether people are still in their groups. Telegram often tells of no departure, so the bot asks.

The update loop asks before it handles anything sent in private, and the courier before it writes to a private chat.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot, Chat, ChatMember, ChatMemberLeft, ChatMemberMember, ChatMemberRestricted, Update, User
from telegram import ChatMemberUpdated as MemberChange
from telegram.constants import ChatMemberStatus
from telegram.error import ChatMigrated, Forbidden, TelegramError

from tgbot import clock
from tgbot.delivery.jobs import Answers, Work
from tgbot.delivery.retries import retry
from tgbot.storage import outbox, sql
from tgbot.storage.models import db

TRUSTED_SECONDS = 300

# A group's id and a person's.
Member = tuple[int, int]

_SEATS = (
    "SELECT chat_id, person_id FROM seat JOIN game_table ON game_table.id = table_id WHERE NOT gone AND chat_id < 0"
)
_OWN_SEATS = f"{_SEATS} AND person_id = ?"
_PLAYERS_SEATS = f"{_SEATS} AND table_id IN (SELECT table_id FROM seat WHERE person_id = ? AND gm)"


def is_in(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)


class Membership:
    # Handles an update that Telegram could have sent. The update loop sets it.
    report: Callable[[Update], Awaitable[object]]

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # Until when nobody need ask. The oldest come first.
        self._trusted: dict[Member, float] = {}

    def hear(self, update: Update) -> None:
        """Writing or tapping in a group shows that one is in it. A message may have waited out a restart."""
        chat, user = update.effective_chat, update.effective_user
        if chat and user and chat.id < 0 and (update.message or update.callback_query):
            written = update.message.date.timestamp() if update.message else clock.now()
            self._trust((chat.id, user.id), min(written, clock.now()))

    def needed_for(self, update: Update) -> Work[None] | None:
        """What a private update has to wait for. A GM reads the players' sheets there, so they are asked about too."""
        chat = update.effective_chat
        if chat is None or chat.id < 0 or update.my_chat_member:
            return None
        doubted = self._doubted(_OWN_SEATS, chat.id) | self._doubted(_PLAYERS_SEATS, chat.id)
        return Work(self._ask_all, (doubted,)) if doubted else None

    def failure_among(self, answers: Answers) -> Exception | None:
        """If asking has gone wrong on the bot's side, the update is neither let through nor held for ever."""
        return next((each.error for each in answers if each.work.run == self._ask_all and each.error), None)

    async def check_reader(self, chat_id: int) -> bool:
        """Before writing to a chat. Returns whether Telegram was asked, which may have changed what is to be sent."""
        doubted = self._doubted(_OWN_SEATS, chat_id) if chat_id > 0 else frozenset()
        if doubted:
            await self._ask_all(self._bot, doubted)
        return bool(doubted)

    async def note_refusal(self, chat_id: int, refusal: TelegramError) -> None:
        """A 403 from a group means that the bot is out of it."""
        if chat_id < 0 and isinstance(refusal, Forbidden):
            await self._tell(Update(0, my_chat_member=self._leaving(chat_id, self._bot.bot)))

    def _doubted(self, query: str, person_id: int) -> frozenset[Member]:
        seated = ((chat, person) for chat, person in sql.run(query, person_id).fetchall())
        return frozenset(each for each in seated if self._trusted.get(each, 0) <= clock.now())

    def _trust(self, member: Member, since: float) -> None:
        self._trusted[member] = max(self._trusted.pop(member, 0), since + TRUSTED_SECONDS)
        while self._trusted and self._trusted[oldest := next(iter(self._trusted))] <= clock.now():
            del self._trusted[oldest]

    async def _ask_all(self, bot: Bot, members: frozenset[Member]) -> None:
        await asyncio.gather(*(self._ask(bot, *each) for each in sorted(members)))

    async def _ask(self, bot: Bot, chat_id: int, person_id: int) -> None:
        try:
            member = await retry(partial(bot.get_chat_member, chat_id, person_id))
        except ChatMigrated as moved:
            with db.atomic():
                outbox.move_chat(chat_id, moved.new_chat_id)
        except TelegramError as refusal:
            # Any other than a 403 tells nothing: a group may hide its members.
            await self.note_refusal(chat_id, refusal)
        else:
            if not is_in(member):
                await self._tell(Update(0, chat_member=self._leaving(chat_id, member.user)))
        self._trust((chat_id, person_id), clock.now())

    def _leaving(self, chat_id: int, user: User) -> MemberChange:
        chat = Chat(chat_id, Chat.SUPERGROUP)
        return MemberChange(chat, self._bot.bot, clock.date(), ChatMemberMember(user), ChatMemberLeft(user))

    async def _tell(self, update: Update) -> None:
        update.set_bot(self._bot)
        await retry(partial(self.report, update))

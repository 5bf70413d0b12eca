"""Work that a handler must not wait for. The update that asks for it is stored, and handled again with the answer."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from telegram import Bot
from telegram.constants import ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

T = TypeVar("T")
Work = Callable[[Bot], Awaitable[T]]

# The library takes any 404 for a bad token.
_REFUSED = (BadRequest, Forbidden, ChatMigrated, InvalidToken)


class Pending(Exception):
    def __init__(self, work: Work[object]) -> None:
        super().__init__(work)
        self.work = work


@dataclass(frozen=True)
class Answer:
    """What the work returned, or what it raised."""

    value: object = None
    error: Exception | None = None

    def result(self) -> object:
        if self.error:
            raise self.error
        return self.value


def is_administrator(chat_id: int, user_id: int) -> Work[bool]:
    async def ask(bot: Bot) -> bool:
        try:
            member = await bot.get_chat_member(chat_id, user_id)
        except _REFUSED:
            return False
        return member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)

    return ask


def read_file(file_id: str, read: Callable[[bytes], T]) -> Work[T | None]:
    """None where Telegram will not give the file."""

    async def fetch(bot: Bot) -> T | None:
        try:
            data = await (await bot.get_file(file_id)).download_as_bytearray()
        except _REFUSED:
            return None
        # A large file takes long enough to read that other chats would notice.
        return await asyncio.to_thread(read, bytes(data))

    return fetch

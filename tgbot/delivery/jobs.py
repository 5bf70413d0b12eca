"""Questions that only Telegram can answer. The update that asks one is handled again with the answer."""

import asyncio
from typing import Any

from telegram import Bot
from telegram.constants import ChatMemberStatus
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

from core.refusal import Refusal
from tgbot.games.importing import read_file

Question = dict[str, Any]


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


def is_administrator(chat_id: int, user_id: int) -> Question:
    return {"ask": "administrator", "chat_id": chat_id, "user_id": user_id}


def sheet_in(file_id: str) -> Question:
    """Answered with the imported sheet, or with the refusal."""
    return {"ask": "file", "file_id": file_id}


async def ask(bot: Bot, question: Question) -> Any:
    """False where Telegram refuses to say."""
    try:
        if question["ask"] == "file":
            file = await bot.get_file(question["file_id"])
            # A large file takes long enough to read that other chats would notice.
            return await asyncio.to_thread(read_file, bytes(await file.download_as_bytearray()))
        member = await bot.get_chat_member(question["chat_id"], question["user_id"])
    except Refusal as refusal:
        return refusal
    except (BadRequest, Forbidden, ChatMigrated, InvalidToken):  # the library takes any 404 for a bad token
        return False
    return member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)

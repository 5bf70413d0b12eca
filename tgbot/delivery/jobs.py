"""Work that a handler must not wait for. The update that asks for it is stored, and handled again with the answer.

A handler may wait several times. An answer is used only for equal arguments, so pass no clock and no fresh seed.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

from tgbot.delivery import workers
from tgbot.i18n import effort

log = logging.getLogger(__name__)

T = TypeVar("T")
P = TypeVar("P")
T_co = TypeVar("T_co", covariant=True)
Args = TypeVarTuple("Args")

# The library takes any 404 for a bad token.
_REFUSED = (BadRequest, Forbidden, ChatMigrated, InvalidToken)
_MOST_WAITS = 12
_READING_SECONDS = 30


@dataclass(frozen=True)
class Work(Generic[T_co]):
    """`run` takes the bot and then `args`. It is a value, so that an answer is used only for what was asked."""

    run: Callable[..., Awaitable[T_co]]
    args: tuple[object, ...]
    long: bool = False
    # Tried first, on the loop, and given up if it takes too much effort.
    shortcut: Callable[[], T_co] | None = field(default=None, compare=False)


class Pending(Exception):
    def __init__(self, work: Work[object]) -> None:
        super().__init__()
        self.work = work


@dataclass(frozen=True)
class Answer:
    """What the work returned, or what it raised."""

    work: Work[object]
    value: object = None
    error: Exception | None = None


Answers = tuple[Answer, ...]


def result(work: Work[T], answers: Answers) -> T:
    answer = next((each for each in answers if each.work == work), None)
    if answer is None:
        if work.shortcut:
            with suppress(effort.Exhausted), effort.counted():
                return work.shortcut()
        assert len(answers) < _MOST_WAITS, "The work's arguments change each time that it is asked for."
        raise Pending(work)
    if answer.error:
        raise answer.error
    return cast(T, answer.value)


def compute(function: Callable[[*Args], T], *args: *Args, seconds: float) -> Work[T]:
    """In a worker process, which may read the database. The function, its arguments and its result are pickled."""
    return Work(_compute, (function, args, seconds))


async def _compute(bot: Bot, function: Callable[..., object], args: tuple[object, ...], seconds: float) -> Any:
    return await workers.SHORT.run(function, args, seconds)


def parse(function: Callable[[*Args], T], *args: *Args) -> Work[T]:
    """Like `compute`, for reading what a person wrote. Most of that is quick, and is done on the spot."""
    return Work(_compute, (function, args, _READING_SECONDS), shortcut=partial(function, *args))


def spread(function: Callable[[P], T], parts: Iterable[P], *, seconds: float) -> Work[list[T]]:
    """Like `compute` for each part, on every core. Other jobs go past it, even the same person's."""
    return Work(_spread, (function, tuple(parts), seconds), long=True)


async def _spread(bot: Bot, function: Callable[..., object], parts: tuple[object, ...], seconds: float) -> list[Any]:
    running = [asyncio.create_task(workers.LONG.run(function, (part,), seconds)) for part in parts]
    try:
        return await asyncio.gather(*running)
    finally:
        for each in running:
            each.cancel()


def is_administrator(chat_id: int, user_id: int) -> Work[bool]:
    return Work(_is_administrator, (chat_id, user_id))


async def _is_administrator(bot: Bot, chat_id: int, user_id: int) -> bool:
    try:
        # Asking about one member is only sure to work for a bot that is an administrator itself.
        administrators = await bot.get_chat_administrators(chat_id)
    except _REFUSED:
        return False
    return any(each.user.id == user_id for each in administrators)


def download(file_id: str) -> Work[bytes | None]:
    """None where Telegram will not give the file."""
    return Work(_download, (file_id,))


async def _download(bot: Bot, file_id: str) -> bytes | None:
    try:
        return bytes(await (await bot.get_file(file_id)).download_as_bytearray())
    except (*_REFUSED, OSError) as error:
        # The error's text may be a path with the token in it.
        log.warning(
            "A file cannot be fetched (%s). Your own Bot API server needs --local, and its folder shared with the bot",
            type(error).__name__,
        )
        return None

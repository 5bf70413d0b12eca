"""Sleeping until a stored timer is due. The database is read only when the timers have changed."""

import asyncio
from contextlib import suppress

from telegram import Bot, Update

from tgbot import clock
from tgbot.storage import timers

# A sleep does not count the time for which the machine was suspended, so the clock is looked at again.
LONGEST_SLEEP = 60.0
_FIELD = "timer"


class Alarm:
    def __init__(self) -> None:
        self._changed = asyncio.Event()

    def reset(self) -> None:
        """Some timer may be due sooner than was known."""
        self._changed.set()

    async def wait(self) -> bool:
        """Returns True when a timer is due, or False when the timers have changed."""
        self._changed.clear()
        timer = timers.earliest()
        if timer is None:
            await self._changed.wait()
            return False
        while (left := timer.due_at - clock.now()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), min(left, LONGEST_SLEEP))
                return False
        return True


def ringing(timer_id: int, bot: Bot) -> Update:
    """A timer is handled as an update from nobody."""
    update = Update(0, api_kwargs={_FIELD: timer_id})
    update.set_bot(bot)
    return update


def timer_of(update: Update) -> int | None:
    return update.api_kwargs.get(_FIELD)

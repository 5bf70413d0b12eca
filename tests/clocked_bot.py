"""`roundkeeper`, reading the time from the file that its first argument names. See `ClockedProcess`."""

import asyncio
import sys
from pathlib import Path

from tgbot import clock
from tgbot.delivery import alarm
from tgbot.delivery.loop import UpdateLoop
from tgbot.storage import timers
from tgbot.storage.models import Message

TICK = 0.02


def follow(dial):
    keep_time = UpdateLoop.keep_time

    async def report_idleness():
        while True:
            await asyncio.sleep(TICK)
            timer = timers.earliest()
            is_due = timer and timer.due_at <= clock.now()
            # The next period counts from when a reminder is noted as sent, so the clock must not move before that.
            is_sending = Message.select().where(Message.pending, Message.timer.is_null(False)).exists()
            if not (is_due or is_sending):
                dial.with_suffix(".idle").touch()

    clock.now = lambda: float(dial.read_text())
    alarm.LONGEST_SLEEP = TICK
    UpdateLoop.keep_time = lambda loop: both(keep_time(loop), report_idleness())


async def both(*work):
    await asyncio.gather(*work)


if __name__ == "__main__":
    from tgbot.__main__ import main

    follow(Path(sys.argv.pop(1)))
    main()

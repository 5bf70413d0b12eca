"""`clocked_bot`, which sends itself `kill -9` at the moment that a test has chosen. See `tests/kills.py`.

A timer in the test would seldom hit a transaction that lasts milliseconds.
"""

import asyncio
import json
import os
import signal
import sys
from pathlib import Path
from random import Random

from clocked_bot import TICK, follow
from peewee import Database

from tgbot import clock
from tgbot.delivery.courier import Courier
from tgbot.delivery.loop import UpdateLoop
from tgbot.host import cli
from tgbot.host.service import Service
from tgbot.kit.dispatch import Dispatch
from tgbot.storage import timers


class Doom:
    def __init__(self, folder, seed):
        self.trap, self.dice_log, self.at_rest = folder / "trap", folder / "dice", folder / "at_rest"
        self.random = Random(seed)
        self.rolled = []
        self.passed = 0
        self.handling = self.handled = False

    def roll(self, purpose, sides):
        self.rolled.append((purpose, self.random.randint(1, sides)))
        return self.rolled[-1][1]

    def reach(self, moment, last_chance=False):
        chosen, nth = json.loads(self.trap.read_text()) if self.trap.exists() else (None, 0)
        if chosen == moment:
            self.passed += 1
            if self.passed == nth or last_chance:
                self.trap.unlink()
                os.kill(os.getpid(), signal.SIGKILL)

    def install(self):
        execute, handle, transact = Database.execute_sql, Dispatch.handle, UpdateLoop._handle
        write, serve = Courier._write, Service.serve

        def executing(database, query, *args, **kwargs):
            cursor = execute(database, query, *args, **kwargs)
            if self.handling and query.startswith(("INSERT", "UPDATE", "DELETE")):
                self.reach("half stored")
            return cursor

        async def handling(*args):
            self.handling = True
            try:
                outcome = await handle(*args)
            finally:
                self.handling = False
            self.reach("half stored", last_chance=True)
            self.reach("before the commit", last_chance=True)
            self.handled = True
            return outcome

        async def transacting(*args):
            work = await transact(*args)
            with self.dice_log.open("a") as log:
                log.writelines(json.dumps(die) + "\n" for die in self.rolled)
            self.rolled.clear()
            if self.handled:
                self.handled = False
                self.reach("after the commit", last_chance=True)
            return work

        async def writing(*args):
            self.reach("before a send")
            sent = await write(*args)
            self.reach("after a send")
            return sent

        async def report_rest(service):
            while True:
                await asyncio.sleep(TICK)
                await service.tasks.done()
                timer = timers.earliest()
                if timer is None or timer.due_at > clock.now():
                    self.at_rest.touch()

        Database.execute_sql, Dispatch.handle, UpdateLoop._handle = executing, handling, transacting
        Courier._write = writing
        Service.serve = lambda service: asyncio.gather(serve(service), report_rest(service))
        cli.RandomDice = lambda random: self


if __name__ == "__main__":
    from tgbot.__main__ import main

    dial = Path(sys.argv.pop(1))
    follow(dial)
    Doom(dial.parent, os.environ["ROUNDKEEPER_TEST_LIFE"]).install()
    main()

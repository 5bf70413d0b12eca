"""The real bot, in this process or another, talking HTTP to the stand-in."""

import asyncio
import os
import socket
import subprocess
import sys
from collections import defaultdict, deque
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

from tests.databases import database_in
from tests.driver import quiet
from tgbot import clock
from tgbot.app import FEATURES
from tgbot.host.service import running
from tgbot.host.settings import Settings
from tgbot.storage import timers
from tgbot.storage.database import locate

PATIENCE = 60


async def until(condition, within=PATIENCE):
    async with asyncio.timeout(within):
        while not condition():
            await asyncio.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class LoadedDice:
    """Shows the faces that a test asks for, and seeded ones otherwise."""

    def __init__(self):
        self.random = Random(1)
        self.queued = defaultdict(deque)
        self.fixed = {}
        self.rolled = 0

    def next(self, purpose, *faces):
        self.queued[purpose].extend(faces)

    def always(self, **faces):
        self.fixed.update(faces)

    def order(self, *names):
        """Initiative dice that fall from 10, far enough apart to outweigh most traits."""
        for at, name in enumerate(names):
            self.next(f"initiative:{name}", 10 - at * 9 // max(len(names) - 1, 1))

    def roll(self, purpose, sides):
        self.rolled += 1
        if self.queued[purpose]:
            return self.queued[purpose].popleft()
        return self.fixed.get(purpose.partition(":")[0]) or self.random.randint(1, sides)


class Bot:
    def __init__(self, loop, standin, database_url, **settings):
        self.loop = loop
        self.standin = standin
        self.dice = LoadedDice()
        self.settings = {
            "telegram_bot_token": standin.token,
            "telegram_api_url": standin.url,
            "database_url": database_url,
            "telegram_proxy": "",
            "webhook_url": "",
            "roundkeeper_pacing": "off",
            **settings,
        }

    def start(self, serving=False):
        """`serving` adds what `roundkeeper run` has: the webhook, health reports and a gentle stop."""
        self.stack = AsyncExitStack()
        settings = Settings(_env_file=None, **self.settings)
        self.service = self.loop.run_until_complete(
            self.stack.enter_async_context(running(settings, FEATURES, self.dice))
        )
        self.polling = self.loop.create_task(self.service.serve() if serving else self.service.poll())

    def stop(self):
        self.polling.cancel()
        with suppress(asyncio.CancelledError):
            self.loop.run_until_complete(self.polling)
        self.loop.run_until_complete(self.stack.aclose())

    def restart(self):
        self.stop()
        self.start()

    async def serve_timers(self):
        """What the bot would do by itself on waking, without the wait."""
        await self.settle()
        while (timer := timers.earliest()) and timer.due_at <= clock.now():
            await self.service.loop.serve_timers()
            await self.settle()

    async def settle(self):
        async with asyncio.timeout(30):
            await self.standin.confirmed()
            await self.service.tasks.done()


class BotProcess:
    """`ROUNDKEEPER_UNDER_TEST` names an installed `roundkeeper` to try in place of this checkout."""

    def __init__(self, standin, folder, **variables):
        self.standin = standin
        self.folder = folder
        self.process = None
        installed = os.environ.get("ROUNDKEEPER_UNDER_TEST")
        self.command = [installed] if installed else [sys.executable, "-m", "tgbot"]
        self.environment = {
            **{name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields},
            "XDG_DATA_HOME": str(folder),
            "TELEGRAM_BOT_TOKEN": standin.token,
            "TELEGRAM_API_URL": standin.url,
            "DATABASE_URL": database_in(folder),
            "ROUNDKEEPER_PACING": "off",
            **variables,
        }

    def start(self):
        with (self.folder / "bot.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "run"], cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def terminate(self):
        self.process.terminate()
        return await self.exit_code()

    async def exit_code(self):
        return await asyncio.to_thread(self.process.wait, PATIENCE)

    async def roundkeeper(self, *arguments, **variables):
        """Run another command with the bot's settings."""
        return await asyncio.to_thread(
            subprocess.run,
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    @property
    def log(self):
        return (self.folder / "bot.log").read_text()

    async def settle(self):
        await quiet(self.standin)


class SoundProcess(BotProcess):
    """Nothing blocks its network or its database, so it can be waited for exactly, however busy the machine is."""

    async def settle(self):
        await asyncio.wait_for(self.standin.confirmed(), PATIENCE)
        with locate(self.environment["DATABASE_URL"], self.folder).reading() as database:
            owed = "SELECT 1 FROM message WHERE pending UNION SELECT 1 FROM errand"
            await until(lambda: not database.execute_sql(owed).fetchall())
        # A toast is not stored.
        await super().settle()


class ClockedProcess(BotProcess):
    """A bot in another process whose clock is the test's. It stands still until `skip` moves it."""

    def __init__(self, standin, folder, test_clock, **variables):
        super().__init__(standin, folder, **variables)
        self.clock, self._dial, self._idle = test_clock, folder / "clock", folder / "clock.idle"
        self.command = [sys.executable, str(Path(__file__).with_name("clocked_bot.py")), str(self._dial)]
        self.skip(0)

    def skip(self, seconds):
        """It may be up or down. If it is up, it starts on what is due at once."""
        self.clock.skip(seconds)
        draft = self._dial.with_suffix(".new")
        draft.write_text(str(self.clock.moment))
        draft.replace(self._dial)

    async def serve_timers(self):
        """Wait until nothing is due, and all has been said."""
        for _ in range(2):  # A refused reminder rings again.
            self._idle.unlink(missing_ok=True)
            await until(self._idle.exists)
            await self.settle()

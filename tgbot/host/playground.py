"""The stand-in, the bot and the page, started together and leaving nothing behind."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web
from pydantic import SecretStr

from core.dice.source import Dice
from tgbot.host.service import Service, running
from tgbot.host.settings import Settings
from tgbot.kit.feature import Feature
from tgbot.playground.site import site
from tgbot.playground.standin import StandIn


class UnusablePort(Exception):
    """The message is for whoever starts the playground."""


@dataclass(frozen=True)
class Launch:
    url: str
    standin: StandIn
    service: Service


@asynccontextmanager
async def launched(port: int, features: Feature, dice: Dice) -> AsyncIterator[Launch]:
    """The bot answers while the caller awaits `service.poll()`."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(port))
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="roundkeeper-")))
        standin = StandIn()
        await standin.start()
        stack.push_async_callback(standin.stop)
        service = await stack.enter_async_context(running(_settings(standin, folder), features, dice))
        runner = web.AppRunner(site(standin, service.tasks.done), access_log=None, shutdown_timeout=1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener).start()
        yield Launch(f"http://127.0.0.1:{listener.getsockname()[1]}", standin, service)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UnusablePort(f"Port {port} is already in use.") from None
        raise UnusablePort(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}.") from None


def _settings(standin: StandIn, folder: Path) -> Settings:
    # Unlike the constructor, this reads neither the environment nor `.env`.
    return Settings.model_construct(
        telegram_bot_token=SecretStr(standin.token),
        telegram_api_url=standin.url,
        database_url=f"sqlite:///{folder / 'playground.sqlite3'}",
        roundkeeper_pacing="off",
    )

import asyncio
import ssl

import aiohttp
import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from tests.driver import Stage
from tgbot.playground.standin import StandIn

# Otherwise each client reads all the certificates anew.
TLS = ssl.create_default_context()


class Client:
    """A real `telegram.Bot` whose calls block, so that a test can play the bot's part line by line."""

    def __init__(self, loop, standin):
        self.run = loop.run_until_complete
        self.raw = Bot(
            standin.token,
            base_url=f"{standin.url}/bot",
            base_file_url=f"{standin.url}/file/bot",
            request=HTTPXRequest(httpx_kwargs={"verify": TLS}),
            get_updates_request=HTTPXRequest(httpx_kwargs={"verify": TLS}),
        )
        self.offset = None

    def __getattr__(self, method):
        return lambda *args, **kwargs: self.run(getattr(self.raw, method)(*args, **kwargs))

    def news(self):
        updates = self.get_updates(self.offset)
        if updates:
            self.offset = updates[-1].update_id + 1
        return updates


@pytest.fixture
def loop():
    with asyncio.Runner() as runner:
        yield runner.get_loop()


@pytest.fixture
def standin(loop, request):
    standin = StandIn(**getattr(request, "param", {}))
    loop.run_until_complete(standin.start())
    yield standin
    loop.run_until_complete(standin.stop())


@pytest.fixture
def bot(loop, standin):
    client = Client(loop, standin)
    client.initialize()
    yield client
    client.shutdown()


@pytest.fixture
def stage(loop, standin):
    return Stage(loop, standin, lambda: asyncio.sleep(0))


@pytest.fixture
def anna(stage, bot):
    anna = stage.person("Anna", language="ru")
    anna.says("/start")
    bot.news()
    return anna


@pytest.fixture
def seat(stage, bot, anna):
    """Make Anna a group with the bot already in it."""

    def seat(*others, **kind):
        group = stage.group(anna, *others, **kind)
        anna.adds_bot(group)
        bot.news()
        return group

    return seat


@pytest.fixture
def call(loop, standin):
    """Call a method without the library, and return the status and the body."""

    async def post(method, token=standin.token, **body):
        url = f"{standin.url}/bot{token}/{method}"
        async with aiohttp.ClientSession() as session, session.post(url, **body) as response:
            return response.status, await response.json()

    return lambda *args, **kwargs: loop.run_until_complete(post(*args, **kwargs))

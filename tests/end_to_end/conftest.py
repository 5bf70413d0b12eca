import asyncio
import logging
from contextlib import nullcontext
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.databases import POSTGRES, database_in, drop_databases, migrated_template
from tests.driver import Stage
from tests.harness import Bot, SoundProcess
from tests.hosting import Host
from tests.scenes import scene
from tgbot.delivery import pacing, throttle, workers
from tgbot.playground.standin import StandIn
from tgbot.storage import sqlite


@pytest.fixture
def loop():
    with asyncio.Runner() as runner:
        yield runner.get_loop()


@pytest.fixture
def standin(loop):
    standin = StandIn()
    loop.run_until_complete(standin.start())
    yield standin
    loop.run_until_complete(standin.stop())


@pytest.fixture(autouse=True)
def nothing_left_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    yield
    drop_databases()


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("tgbot.features.fights.forecast.RUNS", 4)


@pytest.fixture(autouse=True)
def no_profile(request, monkeypatch):
    """Setting the menus and descriptions takes two dozen calls at each start."""

    async def publish(bot, features):
        pass

    if not request.node.get_closest_marker("profile"):
        monkeypatch.setattr("tgbot.host.profile.publish", publish)


@pytest.fixture(autouse=True)
def no_flushing(request, monkeypatch):
    """Only the long tests of the engine wait for the disk."""
    if not POSTGRES and not all(map(request.node.get_closest_marker, ("long", "engine"))):
        monkeypatch.setitem(sqlite._PRAGMAS, "synchronous", "off")
        monkeypatch.setattr("tgbot.storage.sql.without_flushing", nullcontext)


@pytest.fixture(autouse=True)
def workers_get_their_share(monkeypatch):
    """At a low priority, they would starve on a busy machine."""
    for pool in workers.SHORT, workers.LONG:
        monkeypatch.setattr(pool, "_niceness", 0)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    with migrated_template(tmp_path_factory.mktemp("migrated")) as template:
        yield template


@pytest.fixture
def database_url(request, tmp_path, migrated):
    """It is migrated already for the bots that start in a fixture, and otherwise empty."""
    return database_in(tmp_path, migrated if {"bot", "paced"} & {*request.fixturenames} else None)


@pytest.fixture
def bot(loop, standin, database_url):
    bot = Bot(loop, standin, database_url)
    bot.start()
    yield bot
    bot.stop()


@pytest.fixture
def dice(bot):
    return bot.dice


@pytest.fixture
def stage(request, loop, standin, bot, caplog):
    """Unless a test is marked `rough`, the bot must log no error and draw no refusal from Telegram."""
    yield Stage(loop, standin, bot.settle)
    if not request.node.get_closest_marker("rough"):
        assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []
        assert [each for each in standin.refused if "not modified" not in each.description] == []


@pytest.fixture
def process(standin, tmp_path):
    process = SoundProcess(standin, tmp_path)
    process.start()
    yield process
    process.kill()


@pytest.fixture
def later(loop, bot, clock):
    """`later(hours=25)` moves the clock, and lets the bot serve the timers that are due."""

    def later(**period):
        clock.skip(int(timedelta(**period).total_seconds()))
        loop.run_until_complete(bot.serve_timers())

    return later


@scene
def table(stage):
    """A group that has just added the bot."""
    gm, anna, boris = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
    group = stage.group(gm, anna, boris)
    gm.adds_bot(group)
    return SimpleNamespace(group=group, gm=gm, anna=anna, boris=boris)


@scene
def coterie(table):
    """A Vampire table with no fight: Anna, who has 8 blood and Willpower 5, and Boris."""
    table.anna.says("/new vampire Anna", table.anna.private)
    table.anna.says("strength 2, dexterity 3, perception 3, wits 2, investigation 2, willpower 5, blood 8")
    table.boris.says("/new vampire Boris", table.boris.private)
    table.boris.says("strength 4, dexterity 2, perception 2, wits 2, brawl 2, willpower 4, blood 6")
    table.gm.says("/start", table.gm.private)
    table.gm.says("/party vampire", table.group)
    table.anna.taps("Join", table.group)
    table.boris.taps("Join", table.group)
    return table


@scene
def cell(table):
    """A Dark Heresy table with no fight: Ione, who has 3 Fate, and Kade."""
    table.anna.says("/new dh Ione", table.anna.private)
    table.anna.says(
        "intelligence 38, perception 35, fellowship 42, willpower 35, wounds 11, fate 3, inquiry +10, search"
    )
    table.boris.says("/new dh Kade", table.boris.private)
    table.boris.says("strength 42, perception 30, wounds 13, fate 2, search")
    table.gm.says("/start", table.gm.private)
    table.gm.says("/party dh", table.group)
    table.anna.taps("Join", table.group)
    table.boris.taps("Join", table.group)
    return table


@scene
def lobby(table):
    """Anna, with a pistol and a knife, and Boris, with a bat, about to fight two thugs."""
    table.anna.says("/new vampire Anna", table.anna.private)
    table.anna.says("strength 2, dexterity 3, stamina 2, wits 2, courage 3, firearms 2, melee 1, pistol, knife")
    table.boris.says("/new vampire Boris", table.boris.private)
    table.boris.says("strength 4, dexterity 2, stamina 3, wits 2, courage 3, brawl 2, bat")
    table.gm.says("/fight vampire")
    table.anna.taps("Join", table.group)
    table.boris.taps("Join", table.group)
    table.gm.says("/npc thug 2")
    return table


@scene
def fight(lobby, dice):
    """Round 1, in the order Anna, Boris, Thug 1, Thug 2."""
    dice.order("Anna", "Boris", "Thug 1", "Thug 2")
    lobby.gm.taps("Start")
    return lobby


@pytest.fixture
def host(loop, standin, tmp_path):
    """The bot is not started yet."""
    host = Host(loop, standin, tmp_path)
    yield host
    if host.bot.process:
        host.bot.kill()
        assert host.secret not in host.bot.log


@pytest.fixture
def paced(loop, database_url, monkeypatch):
    """Pacing on, against a stand-in that enforces the limits. Waiting moves both their clocks and takes no time."""
    standin = StandIn(write_limits=True)
    loop.run_until_complete(standin.start())

    async def sleep(seconds):
        standin.world.clock.skip(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=standin.world.clock.now))
    monkeypatch.setattr(throttle, "clock", standin.world.clock)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    bot = Bot(loop, standin, database_url, roundkeeper_pacing="on")
    bot.start()
    stage = Stage(loop, standin, bot.settle)
    gm, anna, boris = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
    group = stage.group(gm, anna, boris)
    gm.adds_bot(group)
    yield SimpleNamespace(stage=stage, bot=bot, dice=bot.dice, group=group, gm=gm, anna=anna, boris=boris)
    bot.stop()
    loop.run_until_complete(standin.stop())

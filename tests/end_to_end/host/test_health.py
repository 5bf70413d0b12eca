"""The bot runs in this process, so that its reports can be hurried."""

import asyncio
import os
from urllib.parse import urlsplit

import pytest
from peewee import OperationalError

from tests.databases import POSTGRES, only_sqlite
from tests.faults import ruin_table
from tests.harness import Bot, free_port
from tgbot.host import health
from tgbot.playground.standin.params import Params
from tgbot.storage.models import SeenUpdate, db

pytestmark = [pytest.mark.engine, pytest.mark.long]


@pytest.fixture
def serve(loop, standin, database_url, monkeypatch):
    monkeypatch.setattr(health, "REPORT_EVERY", 0.02)
    bots = []

    def serve(mode):
        port = free_port()
        hook = {"webhook_url": f"http://127.0.0.1:{port}", "port": port} if mode == "webhook" else {}
        bots.append(Bot(loop, standin, database_url, **hook))
        bots[0].start(serving=True)
        return bots[0]

    yield serve
    bots[0].stop()


def verdict_becomes(host, words):
    host.waits_for(lambda: words in (health.fault(host.store) or "well"))


def test_a_bot_that_has_stopped_reporting_is_unhealthy(host, serve):
    serve("polling")
    verdict_becomes(host, "well")
    # The bot's loop does not run between the lines of a test, just as when it is stuck.
    os.utime(host.store.beside(".health"), (0, 0))
    assert "stuck" in health.fault(host.store)


@pytest.mark.parametrize(("mode", "words"), [("polling", "Polling has stalled"), ("webhook", "cannot be reached")])
def test_losing_telegram_is_unhealthy_until_it_is_back(host, standin, serve, mode, words):
    bot = serve(mode)
    verdict_becomes(host, "well")
    host.wait(standin.stop())
    host.wait(asyncio.sleep(0.1))
    bot.service.loop.polled_at -= health.PATIENCE
    verdict_becomes(host, words)
    assert words in host.is_refused("health")
    host.wait(standin.start(urlsplit(standin.url).port))
    host.asks(host.stage.person("Ann"), "/help")
    assert "well" in host.succeeds("health")


@pytest.mark.parametrize("mode", ["polling", "webhook"])
def test_losing_the_database_is_unhealthy_until_it_is_back(host, serve, monkeypatch, mode):
    def gone(*args, **kwargs):
        raise OperationalError("disk I/O error")

    serve(mode)
    verdict_becomes(host, "well")
    with monkeypatch.context() as patch:
        patch.setattr(db.obj, "cursor", gone)
        verdict_becomes(host, "database")
        assert health.fault(host.store) == "The database cannot be written to: disk I/O error."
    verdict_becomes(host, "well")


def test_a_webhook_that_telegram_cannot_use_is_unhealthy(host, standin, serve):
    serve("webhook")
    verdict_becomes(host, "well")
    standin.webhook.secret = "stale"
    host.wait(standin.stop())
    host.wait(standin.start(urlsplit(standin.url).port))
    anna = host.stage.person("Ann")
    host.stage.people.write(anna.user, anna.private.stored, "/help")
    verdict_becomes(host, "cannot deliver")
    assert "403" in health.fault(host.store)
    standin.webhook.delete(Params({}))
    verdict_becomes(host, "another program")


def test_a_read_only_database_is_unhealthy_and_loses_no_command(host, serve, caplog):
    switch = "SET default_transaction_read_only = " if POSTGRES else "PRAGMA query_only = "
    serve("polling")
    verdict_becomes(host, "well")
    db.execute_sql(switch + "on")
    verdict_becomes(host, "cannot be written to")
    anna = host.stage.person("Ann")
    host.stage.people.write(anna.user, anna.private.stored, "/roll d6")
    host.waits_for(lambda: "trying again" in caplog.text)
    db.execute_sql(switch + "off")
    host.waits_for(lambda: "🎲" in anna.private.last.text)
    verdict_becomes(host, "well")


@only_sqlite
@pytest.mark.parametrize("ruined", ["person", "message", "seen_update"])
def test_a_corrupt_page_is_unhealthy_and_confirms_no_update(host, standin, serve, caplog, ruined):
    bot, anna = serve("polling"), host.stage.person("Ann")
    host.asks(anna, "/roll d6")
    verdict_becomes(host, "well")
    ruin_table(ruined)
    assert "is damaged. Restore a backup." in health.fault(host.store)
    host.stage.people.write(anna.user, anna.private.stored, "/roll d6")
    host.waits_for(lambda: caplog.text.count("malformed; trying again") >= 2)
    assert standin.world.updates.waiting
    assert not bot.polling.done()


def test_an_idle_bot_forgets_the_update_ids_of_two_days_ago(host, serve):
    serve("polling")
    host.asks(host.stage.person("Ann"), "/roll d6")
    assert SeenUpdate.update(seen_at=SeenUpdate.seen_at - 2 * 24 * 3600).execute() == 1
    host.waits_for(lambda: not SeenUpdate.select().exists())

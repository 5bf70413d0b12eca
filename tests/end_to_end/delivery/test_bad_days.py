"""Gateways, updates that make no sense, and the throttle when things go wrong."""

import pytest
from peewee import OperationalError

from tests.faults import Wire, gateway_page
from tests.harness import free_port
from tgbot.delivery import retries
from tgbot.playground.standin import webhook
from tgbot.storage.models import Job, Person, db

pytestmark = pytest.mark.long

PAGES = {
    "403": gateway_page(403),
    "404": gateway_page(404),
    "400": gateway_page(400),
    "401 in JSON": gateway_page(401, '{"message": "Unauthorized"}', "application/json"),
    "200": gateway_page(200),
    "200 in JSON": gateway_page(200, "{}", "application/json"),
}
SENDER = {"id": 7, "is_bot": False, "first_name": "Eve"}
UNREADABLE = [
    ("message", {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}, "poll": {"id": "1"}}),
    ("message", {"message_id": 1, "date": 1, "from": SENDER, "text": "/roll d6"}),
    ("message", {"message_id": 1, "chat": {"id": 7, "type": "private"}, "from": SENDER, "text": "/roll d6"}),
    ("callback_query", {"from": SENDER}),
]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(retries, "LONGEST_PAUSE", 0.001)
    monkeypatch.setattr(webhook, "RETRY_AFTER", 0.001)


@pytest.fixture(params=["polling", "webhook"])
def either_way(request, paced):
    if request.param == "webhook":
        port = free_port()
        paced.bot.stop()
        paced.bot.settings.update(webhook_url=f"http://127.0.0.1:{port}", port=port)
        paced.bot.start(serving=True)
    return paced


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_gateways_page_stops_no_poll_and_drops_no_message(standin, table, page):
    wire = Wire(standin)
    for method in "getUpdates", "sendMessage":
        wire.plan(method, page, page)
    for word in "ale", "mead":
        table.anna.says(f"/roll d6 {word}", table.anna.private)
        assert table.anna.private.last.from_bot
        assert word in table.anna.private.last.text
    assert Person.get_by_id(table.anna.id).reachable


def test_a_file_too_large_for_a_gateway_is_not_sent_for_ever(standin, fight, caplog):
    Wire(standin).plan("sendDocument", gateway_page(413))
    fight.anna.says("/export", fight.anna.private)
    assert "refused a message" in caplog.text


def test_an_unreadable_update_is_skipped_and_its_neighbours_are_played(either_way, caplog):
    stage, anna, group = either_way.stage, either_way.anna, either_way.group
    stage.people.write(anna.user, group.stored, "/roll d6 ale")
    for kind, content in UNREADABLE:
        stage.world.updates.push(kind, content)
    anna.says("/roll d6 mead")
    assert group.text.count("🎲") == 2
    assert caplog.text.count("cannot be read") == len(UNREADABLE)
    assert "Eve" not in caplog.text


@pytest.mark.engine
def test_an_unreadable_stored_update_is_dropped_at_the_start(bot, table):
    for kind, content in UNREADABLE:
        Job.create(telegram_update={"update_id": 1, kind: content})
    bot.restart()
    table.anna.says("/roll d6")
    assert "🎲" in table.group.last.text
    assert not Job.select().exists()


@pytest.mark.engine
def test_a_long_outage_of_the_database_loses_no_command(either_way, monkeypatch):
    commit, failures = db.obj.commit, [OperationalError("disk I/O error")] * 50

    def failing():
        if failures:
            raise failures.pop()
        commit()

    monkeypatch.setattr(db.obj, "commit", failing)
    for rolls in 1, 2:
        either_way.anna.says("/roll d6")
        assert either_way.group.text.count("🎲") == rolls
    assert not failures


@pytest.mark.parametrize("talk", ["ha", "/roll@other_bot d6", "/shrug"])
def test_talk_that_an_administrator_overhears_is_not_a_flood(paced, talk):
    paced.group.stored.bot_is_administrator = True
    writes = paced.group.writes
    for _ in range(20):
        paced.anna.says(talk)
    assert paced.group.writes == writes
    paced.anna.says("/roll d6")
    assert "🎲" in paced.group.last.text


@pytest.mark.parametrize("command", ["/r d6", "/ROLL@Roundkeeper_bot d6"])
def test_a_command_counts_towards_a_flood_however_it_is_spelled(paced, command):
    for _ in range(20):
        paced.stage.people.write(paced.anna.user, paced.group.stored, command)
    paced.stage.wait()
    assert "too fast" in paced.group.text


@pytest.mark.rough
def test_a_file_that_the_server_does_not_serve_is_asked_for_as_text(standin, table, caplog):
    async def on_its_own_disk(call):
        return await call() | {"file_path": "/var/lib/telegram-bot-api/documents/file_0.txt"}

    Wire(standin).plan("getFile", on_its_own_disk)
    table.anna.sends_file("anna.txt", b"Strength 3", table.anna.private)
    assert "paste its text" in table.anna.private.last.text
    assert "--local" in caplog.text

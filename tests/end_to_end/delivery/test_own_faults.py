"""A failing disk, and made-up buttons."""

import sqlite3
from contextlib import closing

import pytest
from peewee import OperationalError

from tests.databases import only_sqlite
from tests.harness import until
from tgbot.app import FEATURES
from tgbot.delivery import retries
from tgbot.storage.models import Character, Person, Seat, Tap, db


@pytest.fixture
def sqlite_path(database_url, bot, monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE", 0.01)
    return database_url.removeprefix("sqlite:///")


def assert_held_back_until(mended, stage, fight, caplog, complaint):
    before, taps = fight.group.transcript(), Tap.select().count()
    stage.people.write(fight.anna.user, fight.group.stored, "/attack thug 1\n" + "A long story. " * 70)
    stage.loop.run_until_complete(until(lambda: caplog.text.count(complaint) >= 2, within=20))
    assert stage.world.updates.waiting
    assert fight.group.transcript().startswith(before)
    assert "⚔️ Anna" not in fight.group.text
    mended()
    stage.wait()
    assert fight.group.text.count("⚔️ Anna → Thug 1") == 1
    assert Tap.select().count() == taps + 1


@only_sqlite
def test_a_full_disk_confirms_nothing_and_the_bot_recovers(stage, fight, sqlite_path, caplog):
    db.execute_sql("VACUUM")
    db.execute_sql("PRAGMA max_page_count = 1")
    assert_held_back_until(
        lambda: db.execute_sql("PRAGMA max_page_count = 100000"), stage, fight, caplog, "disk is full"
    )


@only_sqlite
def test_a_full_disk_is_named_from_within_a_savepoint_too(sqlite_path):
    db.execute_sql("PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError, match="disk is full"), db.atomic(), db.atomic():
        Person.create(id=1, name="x" * 100_000, language="en")


@only_sqlite
def test_a_locked_database_confirms_nothing_and_the_bot_recovers(stage, fight, sqlite_path, caplog):
    db.execute_sql("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(sqlite_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert_held_back_until(other.rollback, stage, fight, caplog, "locked")


ARGUMENTS = "", ":1", ":2:1", ":0:9", ":-1", ":thug", ":999999999999999"
PATHS = (), ("GM",), ("GM", "Thug 1"), ("GM", "Add NPC"), ("Thug 1",), ("More…",)


def every_made_up_press(message, arguments):
    version, card, seen = next(each.callback_data for row in message.stored.keyboard for each in row).split(":")[:3]
    for verb in sorted(
        {verb for state in FEATURES.states.values() for verb in (*state.handlers, *state.kind.handlers)}
    ):
        for args in arguments:
            yield f"{version}:{card}:{seen}:{verb}{args}"


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        pytest.param(("GM",), [":1"], id="short"),
        *(pytest.param(path, ARGUMENTS, id=str(path), marks=pytest.mark.long) for path in PATHS),
    ],
)
def test_made_up_buttons_give_a_stranger_no_say_in_a_fight(stage, fight, path, arguments):
    for label in path:
        fight.gm.taps(label)
    stranger, card = stage.person("Mallory"), fight.group.card
    stranger.opens(fight.group)
    before = Tap.select().count(), card.text
    # Anyone may take a ready-made character, but by its key, which none of these is.
    queries = [stage.people.tap(stranger.user, card.stored, data) for data in every_made_up_press(card, arguments)]
    stage.wait()
    assert (Tap.select().count(), fight.group.card.text) == before
    assert not any("gm_" in (query.answer.url or "") for query in queries)
    assert [seat.person_id for seat in Seat.select().where(Seat.gm)] == [fight.gm.id]


@pytest.mark.parametrize(
    ("arguments", "every"),
    [
        pytest.param([":1"], 15, id="short"),
        pytest.param(ARGUMENTS[:-1], 1, id="long", marks=pytest.mark.long),
        pytest.param(ARGUMENTS[-1:], 1, id="huge", marks=[pytest.mark.long, pytest.mark.engine]),
    ],
)
def test_made_up_buttons_open_nobody_elses_sheet(stage, lobby, arguments, every):
    mallory = stage.person("Mallory")
    lobby.anna.says("/sheet", lobby.anna.private)
    annas_card, sheets = lobby.anna.private.card, [each.sheet for each in Character.select()]
    mallory.says("/sheets")
    own = mallory.private.card
    presses = [data for card in (own, annas_card) for data in every_made_up_press(card, arguments)]
    for count, data in enumerate([*presses[::every], "", "x", "1:1:1:roll:é"], 1):
        stage.people.tap(mallory.user, own.stored, data)
        # One wait for them all would outlast the harness's patience on a slow machine.
        if count % 200 == 0:
            stage.wait()
    stage.wait()
    assert "Anna" not in mallory.private.transcript()
    assert lobby.anna.private.card == annas_card
    assert [each.sheet for each in Character.select().limit(2)] == sheets

"""Crashes, a failing disk, and made-up buttons."""

import asyncio
import json
import os
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from peewee import OperationalError

from core.fight.record import replay
from core.rulesets import RULESETS
from tests.databases import only_sqlite
from tests.driver import Stage
from tests.harness import until
from tgbot.app import FEATURES
from tgbot.delivery import retries
from tgbot.storage.models import Character, Person, Seat, Tap, db

# `make kills` asks for the long run.
KILLS = int(os.environ.get("ROUNDKEEPER_TEST_KILLS", 4))


@pytest.mark.long
def test_kills_at_random_moments_lose_no_step_and_repeat_none(loop, standin, process):
    stage, random = Stage(loop, standin, process.settle), Random(7)
    gm, anna = stage.person("Greg"), stage.person("Ann")
    group, party = stage.group(gm), stage.group(anna)
    stage.people.write(anna.user, anna.private.stored, "/new vampire Anna")
    stage.people.add_bot(anna.user, party.stored)
    for command in "/party vampire", "/join", "/blood 5", "/ask Anna 9", "/rest":
        stage.people.write(anna.user, party.stored, command)
    gm.adds_bot(group)
    for command in "/fight vampire", "/npc thug 2", "/npc elder", "/effect elder stunned", "/begin":
        gm.says(command)
    for kill in range(KILLS):
        card = group.card
        stage.people.tap(gm.user, card.stored, card.button("Next turn").callback_data)
        for command in f"/attack elder\nblow {kill}", "/heal elder 7":
            stage.people.write(gm.user, group.stored, command)
        for label in "Roll", "Confirm":
            card = next(each for each in reversed(party.messages) if each.button(label))
            stage.people.tap(anna.user, card.stored, card.button(label).callback_data)
        changes = "/blood +3", "/undo", f"/blood +1 sip {kill}."
        for command in f"/roll 9d10 # try {kill}.", *changes, f"/ask Anna 9 # asked {kill}.", "/rest":
            stage.people.write(anna.user, party.stored, command)
        loop.run_until_complete(asyncio.sleep(random.uniform(0, 0.2)))
        process.kill()
        process.start()
        # A reply proves that the new process is up and has caught up.
        gm.says("/status")
    stage.people.write(anna.user, party.stored, "/party")
    gm.says("/start", gm.private)
    gm.says("/log", group)

    assert f"Night {KILLS + 1} " in party.card.text
    assert "🩸5/10" in party.card.text
    said = {message.text for message in party.messages if message.from_bot}
    for kill in range(KILLS - 1):
        assert len([text for text in said if f"asked {kill}." in text and "→" in text]) == 1
    for kill in range(KILLS):
        assert len([text for text in said if f"try {kill}." in text and "🎲" in text]) == 1
        assert [text for text in said if f"sip {kill}." in text] == [f"Anna · Blood 4 → 5 · sip {kill}."]

    # A long fight's log is written by a job.
    loop.run_until_complete(until(lambda: gm.private.last.document, within=60))
    record = json.loads(gm.private.last.document.data)
    assert [step["do"] for step in record["steps"]] == ["effect", "start", *["next", "attack", "mend"] * KILLS]
    assert replay(RULESETS, record).fight.round == KILLS + 1
    told = [message.text for message in group.messages if message.from_bot]
    for kill, attack in enumerate(step for step in record["steps"] if step["do"] == "attack"):
        shown = [re.search(f"blow {kill}\n.*?🎲([^→]*)", text, re.DOTALL) for text in told]
        faces = {tuple(sorted(map(int, re.findall(r"\d+", each[1])))) for each in shown if each}
        assert faces == {tuple(sorted(attack["dice"]["attack"]))}
    assert "ERROR" not in process.log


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


@pytest.mark.parametrize("arguments", [[":1"], pytest.param(ARGUMENTS, marks=pytest.mark.long)], ids=["short", "long"])
def test_made_up_buttons_open_nobody_elses_sheet(stage, lobby, arguments):
    mallory = stage.person("Mallory")
    lobby.anna.says("/sheet", lobby.anna.private)
    annas_card, sheets = lobby.anna.private.card, [each.sheet for each in Character.select()]
    mallory.says("/sheets")
    own = mallory.private.card
    presses = [data for card in (own, annas_card) for data in every_made_up_press(card, arguments)]
    for count, data in enumerate([*presses, "", "x", "1:1:1:roll:é"], 1):
        stage.people.tap(mallory.user, own.stored, data)
        # One wait for them all would outlast the harness's patience on a slow machine.
        if count % 200 == 0:
            stage.wait()
    stage.wait()
    assert "Anna" not in mallory.private.transcript()
    assert lobby.anna.private.card == annas_card
    assert [each.sheet for each in Character.select().limit(2)] == sheets

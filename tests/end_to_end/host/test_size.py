"""What the database keeps, and for how long."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests import busy_table
from tests.databases import only_sqlite
from tests.harness import Bot
from tgbot.services import fights
from tgbot.services.taps import UNDO_DEPTH
from tgbot.storage.models import FightRow, SeenUpdate, Tap, UndoState, db
from tgbot.storage.packing import unpack

pytestmark = pytest.mark.engine

RELEASE = Path(__file__).parents[2] / "releases" / "0.1"


def bytes_in(table, *columns):
    return sum(db.execute_sql(f'SELECT sum(length("{each}")) FROM {table}').fetchone()[0] for each in columns)


def fights_with_snapshots():
    return set(Tap.select(Tap.fight).join(UndoState).scalars())


@pytest.mark.long
@pytest.mark.parametrize("game", busy_table.NPCS)
def test_a_hundred_rounds_would_hold_under_a_megabyte_and_undo_goes_back_through_the_ending(table, dice, game):
    gm, random = table.gm, Random(1)
    busy_table.open_fight(game, gm, [table.anna, table.boris], table.group)
    states = {}
    while (row := FightRow.get()).depth < 60:
        states[row.depth], card = row.state, table.group.card
        gm.presses(busy_table.next_button(card, random).callback_data, card)
    gm.says("/end")
    fight = fights.StoredFight(FightRow.get(), dice)
    a_round = (bytes_in("tap", "steps", "events") + bytes_in("message", "text")) / (fight.state.round - 1)
    a_snapshot = bytes_in("undo_state", "state") / fight.row.depth
    assert 100 * a_round + UNDO_DEPTH * a_snapshot < 1_000_000

    gm.says("/undo")
    assert FightRow.get().state == row.state
    for _ in range(50):
        gm.says("/undo")
    assert FightRow.get().state == states[10]


def test_what_has_been_packed_can_always_be_read():
    assert (
        unpack("eLvh4tUQw17oXphwYS8QbkAufEMyStMVDJGL4AKgQ4GFSW0sAHLyGPI=")
        == '[{"do":"attack","by":"Анна","target":"Thug 1","weapon":"pistol"}]'
    )


def test_only_the_snapshots_that_undo_can_reach_are_kept(fight, monkeypatch):
    monkeypatch.setattr("tgbot.services.taps.UNDO_DEPTH", FightRow.get().depth)
    before = UndoState.select().count()
    for _ in range(3):
        fight.gm.taps("Next turn")
    assert UndoState.select().count() == before > 0


def test_a_new_fight_drops_the_snapshots_of_its_own_tables_last_one(fight):
    for command in "/fight vampire", "/npc cop":
        fight.gm.says(command, fight.gm.private)
    for command in "/end", "/fight", "/npc cop":
        fight.gm.says(command, fight.group)
    assert fights_with_snapshots() == {2, 3}


@only_sqlite
def test_an_upgrade_slims_what_the_first_release_stored(loop, standin, database_url):
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as old:
        old.executescript((RELEASE / "database.sql").read_text(encoding="utf-8"))
        with old:
            old.execute("UPDATE fight SET ended = TRUE")
            old.execute("UPDATE fight SET table_id = (SELECT min(table_id) FROM fight)")
        [(latest, others)] = old.execute("SELECT max(id), count(*) - 1 FROM fight")
        snapshots = dict(old.execute("SELECT id, before FROM tap WHERE fight_id = ? AND before NOT NULL", [latest]))
    bot = Bot(loop, standin, database_url)
    bot.start()
    try:
        assert others
        assert dict(UndoState.select(UndoState.tap, UndoState.state).tuples()) == snapshots
        assert "before" not in [column.name for column in db.get_columns("tap")]
        assert bytes_in("undo_state", "state") < len("".join(snapshots.values())) / 2
        assert db.pragma("freelist_count") == 0
    finally:
        bot.stop()


def test_a_start_forgets_the_update_ids_of_two_days_ago(bot, table):
    SeenUpdate.update(seen_at=SeenUpdate.seen_at - 2 * 24 * 3600).execute()
    table.anna.says("/roll d6")
    bot.restart()
    assert SeenUpdate.select().count() == 1

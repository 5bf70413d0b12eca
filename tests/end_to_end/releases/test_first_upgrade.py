"""A database of release 0.1 gets a chronicle."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tgbot.services.seating import parties
from tgbot.storage.models import Entry, Table

DUMP = Path(__file__).parents[2] / "releases" / "0.1" / "database.sql"


@pytest.fixture
def database_url(tmp_path):
    """Its first fight is marked as over, and its seats hold no characters."""
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
        database.executescript("UPDATE fight SET ended = 1 WHERE id = 1; UPDATE seat SET character_id = NULL")
    return f"sqlite:///{tmp_path / 'old.sqlite3'}"


def test_it_is_backed_up_and_gets_its_parties_and_past_fights(bot, tmp_path):
    played = [[each.name for each in parties.players(table)] for table in Table.select().order_by(Table.id).limit(2)]
    assert played == [["Анна <Тень>"], ["Brann"]]
    assert [(each.table_id, each.kind, each.fight_id) for each in Entry.select()] == [(1, "fight", 1)]
    [backup] = tmp_path.rglob("*.before-*")
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT count(*), count(character_id) FROM seat").fetchone() == (4, 0)
        assert not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'entry'").fetchall()

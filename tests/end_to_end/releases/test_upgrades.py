"""A release's database, of either kind, loses nothing to an upgrade, a kill during it, or a backup."""

import signal
import sys
from contextlib import closing
from unittest.mock import ANY

import pytest
from peewee import SqliteDatabase

from tests.releases.dumps import RELEASES, load, rows_of
from tgbot.storage import backups, copying, schema
from tgbot.storage.database import opened
from tgbot.storage.sqlite import SqliteStore

pytestmark = pytest.mark.engine

# The real command, which is killed as soon as it has run a statement that fits.
DOOMED = """
import os, re, signal, peewee
from tgbot.__main__ import main

run = peewee.Database.execute_sql

def execute_sql(database, sql, params=None):
    cursor = run(database, sql, params)
    if re.search(os.environ["KILL_AFTER"], f"{sql} {params}"):
        os.kill(os.getpid(), signal.SIGKILL)
    return cursor

peewee.Database.execute_sql = execute_sql
main()
"""
IN_THE_BACKUP = '^VACUUM INTO|^INSERT INTO "tap"'
HALFWAY = {
    "0004_slimmer_fights": ["^UPDATE tap"],
    "0005_the_chronicle": ["^CREATE INDEX entry_"],
    "0010_first_release_cards": ["^ALTER TABLE tap DROP"],
}
# What no release's database happens to hold.
RARE = (
    "UPDATE message SET refused_at = 1 WHERE id = (SELECT min(id) FROM message)",
    "UPDATE person SET language_unknown = TRUE",
    "UPDATE game_table SET language_unknown = TRUE, undecided = TRUE, thread_id = id",
    "UPDATE game_table SET chronicle_id = (SELECT min(id) FROM game_table) WHERE id = (SELECT max(id) FROM game_table)",
    "UPDATE fight SET post_id = 5000000000, last_entry = 2",
    "UPDATE seat SET gone = TRUE, awaits_character = TRUE, expected_in_id = 1",
    "UPDATE seat SET suspended = TRUE, was_gm = TRUE",
    "INSERT INTO reserve (seat_id, character_id) SELECT id, character_id FROM seat WHERE character_id IS NOT NULL",
    "UPDATE note_line SET name = 'Irina', mark = 'dead', gm_part = TRUE, has_picture = TRUE",
    "INSERT INTO note_picture SELECT min(id), (SELECT image FROM portrait LIMIT 1) FROM note_line HAVING count(*) > 0",
    'UPDATE note_reader SET waiting = TRUE, character_id = (SELECT min(id) FROM "character")',
    "UPDATE casting SET left_in_play = TRUE",
    "UPDATE tap SET rewound = 2, entry_id = (SELECT max(id) FROM entry)",
    "UPDATE entry SET card_id = 7, amends_id = 1, last_tap = 3, narration = 'Rain.'",
    "UPDATE message SET thread_id = 3, reply_to = 4, to_delete = TRUE, pending = TRUE, file_name = 'a.jpg'",
    "INSERT INTO counter (table_id, name, value, top, hidden) SELECT id, 'panic', 2, 6, TRUE FROM game_table",
    "UPDATE message SET file = (SELECT image FROM portrait LIMIT 1), spooled = 'tmp1'",
    "UPDATE game_table SET clock = 82800",
    """INSERT INTO scene (table_id, entry_id, title, words, night, clock, ended_in)
    SELECT table_id, id, 'Docks', 'docks', night, 82800, id FROM entry""",
    'INSERT INTO presence (scene_id, character_id, left_in) SELECT scene.id, c.id, 1 FROM scene, "character" c',
    "UPDATE game_table SET remind_after = 600",
    "INSERT INTO timer (table_id, person_id, wait, rung, due_at) SELECT table_id, person_id, 'turn', 1, 1 FROM seat",
    "UPDATE message SET timer_id = 1",
    "UPDATE entry SET scene_id = 1",
    "INSERT INTO absence (table_id, character_id, last_tap, last_entry)"
    " SELECT table_id, character_id, 1, 1 FROM seat WHERE character_id IS NOT NULL",
    "UPDATE tap SET author_id = 1",
    "UPDATE seat SET recap_entry = 1",
    "INSERT INTO seen_update VALUES (1, 1)",
    "INSERT INTO errand (telegram_update) VALUES ('{}')",
)


def rows_in(store):
    """The ids of updates are forgotten with time."""
    with store.reading() as database:
        return rows_of(database) | {"seen_update": ANY, "applied": schema.applied(database, store.name)}


@pytest.mark.long
@pytest.mark.parametrize("release", RELEASES[:-1], ids=lambda folder: folder.name)
def test_a_kill_inside_any_migration_loses_nothing(host, release):
    dump, undisturbed = release / "database.sql", SqliteStore(host.folder / "undisturbed.sqlite3")
    load(dump, host.folder)
    original, command = rows_in(host.store), host.bot.command
    host.bot.command = [sys.executable, "-c", DOOMED]
    with closing(SqliteDatabase(undisturbed.name)) as database:
        database.connection().executescript(dump.read_text(encoding="utf-8"))
        for at, migration in enumerate(schema.pending(database, undisturbed.name)):
            # A migration's last statement notes that it is done.
            last = f'^INSERT INTO "{schema.HISTORY}".*{migration}'
            for statement in [IN_THE_BACKUP] * (at == 0) + HALFWAY.get(migration, []) + [last]:
                assert host.runs("run", KILL_AFTER=statement).returncode == -signal.SIGKILL
                assert rows_in(host.store) == rows_in(undisturbed), statement
            schema.migrate(database, migration)
    backup = min(host.folder.rglob("*.before-0*"))
    assert rows_in(SqliteStore(backup)) == original

    host.bot.command = command
    host.starts()
    host.stops()
    assert rows_in(host.store) == rows_in(undisturbed)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_backup_and_a_restore_keep_every_table_and_column(host, release):
    load(release / "database.sql", host.folder)
    with opened(host.store):
        for statement in RARE:
            host.sql(statement)
        # All that a restore changes: it forgets where the fights' cards stand.
        host.sql("UPDATE message SET telegram_id = NULL WHERE id IN (SELECT message_id FROM card WHERE fight_id > 0)")
    before, saved = rows_in(host.store), host.folder / "saved.db"
    backups.back_up(host.store, saved)
    assert rows_in(SqliteStore(saved)) == before
    host.sql("DELETE FROM message")
    backups.restore(host.store, saved)
    assert rows_in(host.store) == before
    if release == RELEASES[-1]:
        with host.store.reading() as database:
            columns = {(table, each.name) for table in copying.tables(database) for each in database.get_columns(table)}
            rows = rows_of(database)
        filled = {(table, name) for table, name in columns if any(row[name] for row in rows[table])}
        assert columns - filled == set(), "A column that is always empty would pass whether or not it is copied."

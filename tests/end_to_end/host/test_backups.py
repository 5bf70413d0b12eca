import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.databases import only_sqlite
from tgbot.storage import backups, copying, schema
from tgbot.storage.store import UnusableDatabase

pytestmark = [pytest.mark.engine, pytest.mark.long]

NEWER = "INSERT INTO schema_migration (name, applied) VALUES ('9999_later', '2040-01-01 00:00:00')"


def in_file(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def contents(store):
    """All but where the fights' cards stand in their chats, which a restore forgets."""
    with store.reading() as database, database.atomic() as transaction:
        cards = "SELECT message_id FROM card WHERE fight_id IS NOT NULL"
        database.execute_sql(f"UPDATE message SET telegram_id = NULL WHERE id IN ({cards})")
        rows = {name: sorted(database.execute_sql(f'SELECT * FROM "{name}"')) for name in copying.tables(database)}
        transaction.rollback()
    return rows


@pytest.fixture
def saved(host, bot, fight):
    """A backup taken in mid-fight, while the bot runs."""
    backups.back_up(host.store, host.folder / "saved.db")
    return host.folder / "saved.db"


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def upgrade(statement):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "9999_later.py").write_text(f"def up(migrator, db):\n    db.execute_sql({statement!r})\n")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return upgrade


def test_a_fight_goes_back_to_its_backup_and_the_restore_can_be_taken_back(host, bot, fight):
    host.succeeds("backup", "saved.db")
    assert (host.folder / "saved.db").stat().st_mode & 0o077 == 0
    assert "already exists" in host.is_refused("backup", "saved.db")
    earlier = contents(host.store)
    fight.gm.taps("Next round")
    fight.gm.says("/new vampire Late", fight.gm.private)
    assert "Another Roundkeeper" in host.is_refused("restore", "saved.db")
    bot.stop()
    later, [(last_id,)] = contents(host.store), host.sql('SELECT max(id) FROM "character"')

    kept = host.succeeds("restore", "saved.db").partition(" is in ")[2].removesuffix(".\n")
    assert contents(host.store) == earlier
    bot.start()
    fight.gm.says("/next", fight.group)
    assert "Round 1 · Boris's turn" in fight.group.card.text
    fight.gm.says("/new vampire Later", fight.gm.private)
    assert host.sql('SELECT max(id) FROM "character"')[0][0] > last_id

    bot.stop()
    host.succeeds("restore", kept)
    assert contents(host.store) == later


def test_a_backup_moves_a_fight_to_a_new_sqlite_file(host, bot, fight, saved):
    bot.stop()
    bot.settings["database_url"] = moved = f"sqlite:///{host.folder / 'new' / 'moved.sqlite3'}"
    assert "replaced" not in host.succeeds("restore", saved, DATABASE_URL=moved)
    bot.start()
    fight.gm.taps("Next turn")
    assert "Boris's turn" in fight.group.card.text


def test_a_backup_holds_nothing_of_a_step_in_progress(host, fight):
    before = host.sql("SELECT version FROM fight")
    with host.store.reading() as database, database.atomic():
        database.execute_sql("UPDATE fight SET version = 999")
        host.succeeds("backup", "saved.db")
    assert in_file(host.folder / "saved.db", "SELECT version FROM fight") == before


def test_there_is_no_backup_of_nothing_or_into_nowhere(host, bot):
    assert "nothing to back up" in host.is_refused("backup", "saved.db", DATABASE_URL="sqlite:///mistyped.sqlite3")
    assert "No such file or directory" in host.is_refused("backup", "nowhere/saved.db")
    assert [*host.folder.glob("saved*"), *host.folder.glob("mistyped*")] == []


def test_a_bad_backup_replaces_nothing(host, bot, saved):
    bot.stop()
    before, whole, bad = contents(host.store), saved.read_bytes(), host.folder / "bad.db"
    for data, statement, reason in (
        (b"", None, "it is empty"),
        (b"Dear diary. " * 100, None, "not a database"),
        (whole[: len(whole) // 2], None, "malformed"),
        (b"", "CREATE TABLE invoices (id)", "not Roundkeeper's"),
        (whole, "DROP TABLE tap", "no such table"),
        (whole, "ALTER TABLE person DROP COLUMN name", "no such column"),
        (whole, "DELETE FROM person", "damaged"),
        (whole, NEWER, "newer Roundkeeper"),
    ):
        bad.write_bytes(data)
        if statement:
            in_file(bad, statement)
        with pytest.raises(UnusableDatabase, match=reason):
            backups.restore(host.store, bad)
    assert "There is no file" in host.is_refused("restore", "missing.db")
    assert contents(host.store) == before


@only_sqlite
def test_a_ruined_file_is_replaced_and_kept(host, bot, saved):
    bot.stop()
    before = contents(host.store)
    (host.folder / "bot.sqlite3").write_bytes(ruin := b"\x07" * 9000)
    assert backups.restore(host.store, saved).read_bytes() == ruin
    assert contents(host.store) == before


def test_an_upgrade_makes_a_backup_that_the_old_release_can_go_back_to(host, bot, fight, upgrade):
    assert list(host.folder.rglob("*.before-*")) == []
    before = contents(host.store)
    upgrade("CREATE TABLE motto AS SELECT id, name FROM person")
    bot.restart()
    fight.gm.taps("Next turn")
    bot.stop()
    upgraded = contents(host.store)
    [backup] = host.folder.rglob("*.before-9999_later.sqlite3")

    # The command is the old release, which knows nothing of that migration.
    kept = host.succeeds("restore", backup).partition(" is in ")[2].removesuffix(".\n")
    assert "is up to date" in host.succeeds("check")
    assert contents(host.store) == before
    backups.restore(host.store, host.folder / kept)
    assert contents(host.store) == upgraded


def test_a_migration_that_fails_changes_nothing(host, bot, fight, upgrade):
    bot.stop()
    before = contents(host.store)
    upgrade("ALTER TABLE nowhere ADD COLUMN motto TEXT")
    for _ in range(2):
        with pytest.raises(UnusableDatabase, match="nowhere"):
            bot.start()
    assert contents(host.store) == before
    assert len(list(host.folder.rglob("*.before-*"))) == 1


@pytest.mark.parametrize("command", ["/status", "/next", "/end"])
def test_after_a_restore_a_card_that_has_become_a_result_is_left_alone(host, bot, fight, saved, command):
    fight.anna.taps("Thug 1")
    fight.anna.taps("Roll")
    bot.stop()
    backups.restore(host.store, saved)
    bot.start()
    fight.gm.says(command)
    assert "⚔️ Anna → Thug 1" in fight.group.text
    assert fight.group.last.buttons


def test_after_a_restore_a_new_fight_does_not_post_the_old_ones_ending_again(host, bot, fight):
    fight.gm.says("/end")
    backups.back_up(host.store, host.folder / "saved.db")
    bot.stop()
    backups.restore(host.store, host.folder / "saved.db")
    bot.start()
    fight.gm.says("/fight")
    assert fight.group.text.count("The fight is over") == 1


def test_a_card_that_has_not_changed_since_the_backup_plays_on_where_it_is(host, bot, fight, saved):
    bot.stop()
    backups.restore(host.store, saved)
    bot.start()
    card = fight.group.card
    fight.anna.taps("Thug 1")
    assert fight.group.last.id == card.id
    assert fight.group.last.button("Roll")


@only_sqlite
def test_only_its_owner_can_read_the_database_and_its_copies(host, bot, fight, saved, upgrade):
    def modes():
        files = [saved, *host.folder.glob("*.sqlite3"), *host.folder.glob("*-wal"), *host.folder.glob("*-shm")]
        return [file.stat().st_mode & 0o777 for file in files]

    assert modes() == [0o600] * 4
    bot.stop()
    backups.restore(host.store, saved)
    (host.folder / "bot.sqlite3").chmod(0o644)  # as release 0.1 left it
    upgrade("CREATE TABLE motto (id INTEGER)")
    bot.start()
    assert modes() == [0o600] * 6

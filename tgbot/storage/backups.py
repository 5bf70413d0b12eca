"""Backups. Each is an SQLite file, whatever the database is, so one can also move a bot between the two kinds."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from peewee import DatabaseError, SqliteDatabase

from tgbot import clock
from tgbot.storage import copying, schema
from tgbot.storage.sqlite import SqliteStore, is_sound
from tgbot.storage.store import Store, UnusableDatabase, explained


def back_up(store: Store, file: Path) -> None:
    if os.path.lexists(file):
        raise UnusableDatabase(f"{file} already exists. Choose another name, or remove it first.")
    with explained(f"{store.name} cannot be read"), store.reading() as database:
        if not schema.applied(database, store.name):
            raise UnusableDatabase(f"There is nothing to back up in {store.name}. Is DATABASE_URL the bot's own?")
    with explained(f"{store.name} cannot be copied to {file}"), _whole(file) as draft:
        store.copy_to(draft)


def before_migration(store: Store, migration: str) -> Path:
    # Named for the migration and not the time, so that one that fails at every restart does not fill the disk.
    file = store.beside(f".before-{migration}.sqlite3")
    with explained(f"The upgrade needs a backup, and {file} cannot be written"):
        file.parent.mkdir(parents=True, exist_ok=True)
        with _whole(file) as draft:
            store.copy_to(draft)
    return file


def restore(store: Store, file: Path) -> Path | None:
    """Returns the file that keeps what was replaced, if there was anything."""
    if not file.is_file():
        raise UnusableDatabase(f"There is no file {file}.")
    if not os.access(file, os.R_OK):
        raise UnusableDatabase(f"{file} cannot be read. Make the bot's user its owner.")
    kept = store.beside(f".before-restore-{clock.date():%Y%m%d-%H%M%S-%f}.sqlite3")
    with explained(f"{store.name} cannot be restored"), store.locked():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with _scratch(kept.parent) as rebuilt:
            with explained(f"{file} is not a usable backup"):
                _rebuild(file, rebuilt)
            if _holds_anything(store):
                with _whole(kept) as draft:
                    store.set_aside(draft)
                _skip_ids_of(kept, rebuilt)
            store.replace_with(rebuilt)
    return kept if kept.exists() else None


def _rebuild(file: Path, rebuilt: Path) -> None:
    """Reading every row into tables made anew is the proof that the backup is whole."""
    with SqliteStore(file).reading() as source, closing(SqliteDatabase(str(rebuilt))) as target:
        schema.pending(source, str(file))
        if not (applied := schema.applied(source, str(file))):
            raise DatabaseError("it is empty")
        schema.migrate(target, applied[-1])
        with target.atomic():
            copying.copy_all(source, target, copying.tables(target))
        if not is_sound(source) or not is_sound(target):
            raise DatabaseError("it is damaged")
        target.pragma("foreign_keys", "on")
        schema.migrate(target)
        _detach_cards(target)


def _detach_cards(database: SqliteDatabase) -> None:
    """A fight's card may have become a result since the backup. It is sent anew, unless a tap shows that it stands."""
    cards = "SELECT message_id FROM card WHERE fight_id IS NOT NULL"
    database.execute_sql(f"UPDATE message SET telegram_id = NULL WHERE id IN ({cards})")


def _holds_anything(store: Store) -> bool:
    try:
        with store.reading() as database:
            return bool(schema.applied(database, store.name))
    except DatabaseError:  # damaged, which is what backups are for
        return True


def _skip_ids_of(kept: Path, rebuilt: Path) -> None:
    """The chats still hold buttons that were made after the backup."""
    used: dict[str, int] = {}
    with suppress(DatabaseError, sqlite3.Error), SqliteStore(kept).reading() as replaced:
        used = copying.last_ids(replaced)
    with closing(SqliteDatabase(str(rebuilt))) as target:
        copying.skip_ids(target, used)


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".roundkeeper-", dir=folder) as scratch:
        file = Path(scratch, "draft.sqlite3")
        # It holds people's private sheets.
        file.touch(0o600)
        yield file


@contextmanager
def _whole(file: Path) -> Iterator[Path]:
    """The file appears only once it is complete and on the disk."""
    with _scratch(file.parent) as draft:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)

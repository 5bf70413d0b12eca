"""Opening the database: one process at a time, with the schema brought up to date."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from peewee import OperationalError

from tgbot.storage import backups, schema, updates
from tgbot.storage.models import db
from tgbot.storage.sqlite import SqliteStore
from tgbot.storage.store import Store, UnusableDatabase, explained

log = logging.getLogger(__name__)

_SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://")


def locate(url: str, folder: Path) -> Store:
    """`folder` takes the files of a database that is not a file itself. Nothing is opened yet."""
    if url.startswith(_SQLITE) and url != _SQLITE:
        return SqliteStore(Path(url.removeprefix(_SQLITE)))
    if not url.startswith(_POSTGRES):
        raise UnusableDatabase(
            "DATABASE_URL must look like sqlite:///path or postgresql://user:password@host/database."
        )
    try:
        from tgbot.storage.postgres import PostgresStore
    except ImportError:
        raise UnusableDatabase(
            "PostgreSQL needs the postgres extra. In Roundkeeper's folder, run: pip install '.[postgres]'"
        ) from None
    return PostgresStore(url, folder)


@contextmanager
def opened(store: Store) -> Iterator[None]:
    with ExitStack() as stack:
        with explained(f"{store.name} cannot be opened"):
            stack.enter_context(store.locked())
            # Looked at before it is opened for writing, which already changes an SQLite file.
            with store.reading() as database:
                pending = schema.pending(database, store.name)
            if upgrading := pending and pending != schema.known():
                log.warning("Upgrading the database. Its backup is %s", backups.before_migration(store, pending[0]))
            database = stack.enter_context(store.writing())
            db.initialize(database)
            if pending:
                schema.migrate(database)
            updates.forget_old()
            if upgrading:
                # Gives back the space that a migration has freed. It needs room of its own, and the bot works without.
                with suppress(OperationalError):
                    database.execute_sql("VACUUM")
        yield


def examine(store: Store) -> str:
    """Say how the database stands, changing nothing."""
    with explained(f"{store.name} cannot be opened"), store.reading() as database:
        pending = schema.pending(database, store.name)
        store.verify()
    if pending == schema.known():
        return f"{store.name} is new, and will be set up at the first start."
    if pending:
        return f"{store.name} will be backed up and upgraded at the next start."
    return f"{store.name} is up to date."

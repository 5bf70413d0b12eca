"""Reading the database from a process beside the bot."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from peewee import SqliteDatabase

from tgbot.storage.models import db
from tgbot.storage.store import Store, explained


@contextmanager
def snapshot(store: Store) -> Iterator[None]:
    """The models see one moment of the database, and cannot write."""
    with ExitStack() as stack:
        with explained(f"{store.name} cannot be read"):
            database = stack.enter_context(store.reading())
            # Never committed: closing the connection ends it.
            database.execute_sql("BEGIN")
            database.execute_sql(
                "PRAGMA query_only = on"
                if isinstance(database, SqliteDatabase)
                else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            )
        db.initialize(database)
        yield

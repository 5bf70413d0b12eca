"""Opening the database: one process at a time, with the schema brought up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from peewee import SqliteDatabase
from playhouse.migrations import Runner

from tgbot.storage.models import db

MIGRATIONS = Path(__file__).parent / "migrations"
_SQLITE = "sqlite:///"
_PRAGMAS = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": "on"}


class UnusableDatabase(Exception):
    """The message is for whoever runs the bot."""


@contextmanager
def opened(url: str) -> Iterator[None]:
    if not url.startswith(_SQLITE):
        raise UnusableDatabase("DATABASE_URL must look like sqlite:///path.")
    path = Path(url.removeprefix(_SQLITE)).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{path}.lock", timeout=0))
        except Timeout:
            raise UnusableDatabase(f"Another Roundkeeper is already using {path}.") from None
        database = SqliteDatabase(str(path), pragmas=_PRAGMAS)
        stack.callback(database.close)
        db.initialize(database)
        Runner(database, str(MIGRATIONS)).up()
        yield

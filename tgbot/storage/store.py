"""What SQLite and PostgreSQL each provide, so that opening, checking and backing up are written once."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from peewee import Database, PeeweeException


class UnusableDatabase(Exception):
    """The message is for whoever runs the bot."""


class Store(Protocol):
    # For messages, so it holds no password.
    name: str

    def beside(self, suffix: str) -> Path:
        """A place for a file that belongs to this database."""

    def locked(self) -> AbstractContextManager[None]:
        """Keep every other Roundkeeper from writing."""

    def writing(self) -> AbstractContextManager[Database]:
        """Only while locked."""

    def reading(self) -> AbstractContextManager[Database]:
        """Needs no lock, and creates nothing."""

    def verify(self) -> None:
        """Raise if the database is damaged or cannot be written to."""

    def copy_to(self, file: Path) -> None:
        """Fill an empty file with one moment of the database, in SQLite's format."""

    def set_aside(self, file: Path) -> None:
        """Like `copy_to`, but saves what it can of a damaged database."""

    def replace_with(self, file: Path) -> None:
        """Only while locked. It happens wholly or not at all, and may use the SQLite file up."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn the faults of a disk or a database server into one line."""
    try:
        yield
    except (OSError, PeeweeException, sqlite3.Error) as error:  # peewee does not wrap what fails in mid-read
        reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        first_line = " ".join(reason.partition("\n")[0].split())
        raise UnusableDatabase(f"{failure}: {first_line.rstrip('.')}.") from None

"""A database in one SQLite file."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from peewee import Database, DatabaseError, OperationalError, SqliteDatabase

from tgbot.storage.store import UnusableDatabase

_PRAGMAS = {"journal_mode": "wal", "synchronous": "full", "foreign_keys": "on"}
_JOURNAL = ("-wal", "-shm")


class _Writer(SqliteDatabase):
    def execute_sql(self, sql: str, *args: Any, **kwargs: Any) -> Any:
        if sql.startswith("ROLLBACK TO") and self._rolled_back():
            return None
        try:
            return super().execute_sql(sql, *args, **kwargs)  # type: ignore[no-untyped-call]
        except DatabaseError as error:
            # Only damage has no class of its own. Like a full disk, it is not the fault of the update that met it.
            if type(error) is DatabaseError:
                raise OperationalError(*error.args) from error
            raise

    def rollback(self) -> None:
        if not self._rolled_back():
            super().rollback()

    def _rolled_back(self) -> bool:
        """SQLite does so itself on a full disk. A second rollback would fail, and its error would hide the cause."""
        return not self.connection().in_transaction  # type: ignore[no-untyped-call]


class SqliteStore:
    def __init__(self, path: Path) -> None:
        # Two names for one file must lead to one lock.
        self._path = path.expanduser().resolve()
        self.name = str(self._path)

    def beside(self, suffix: str) -> Path:
        return Path(f"{self._path}{suffix}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.beside(".lock"), timeout=0))
            except Timeout:
                raise UnusableDatabase(f"Another Roundkeeper is already using {self.name}.") from None
            yield

    def writing(self) -> closing[Database]:
        self._keep_private()
        return closing(_Writer(self.name, pragmas=_PRAGMAS))

    def _keep_private(self) -> None:
        """SQLite gives a new journal the file's own mode. A mode that lets in only a group is the host's choice."""
        if not self._path.exists():
            self._path.touch(0o600)
        for file in self._path, *map(self.beside, _JOURNAL):
            with suppress(FileNotFoundError, PermissionError):
                if (mode := file.stat().st_mode) & stat.S_IRWXO:
                    file.chmod(mode & stat.S_IRWXU)

    def reading(self) -> closing[Database]:
        # Not mode=ro, which cannot tidy away the journal's files when it is the last to close.
        address = f"{self._path.as_uri()}?mode=rw" if self._path.exists() else ":memory:"
        return closing(SqliteDatabase(address, uri=True))

    def verify(self) -> None:
        folder = next(each for each in self._path.parents if each.exists())
        writable = folder.is_dir() and os.access(folder, os.W_OK)
        if not writable or (self._path.exists() and not os.access(self._path, os.W_OK)):
            raise UnusableDatabase(f"{self.name} cannot be written to.")
        with self.reading() as database:
            if not is_sound(database):
                raise UnusableDatabase(f"{self.name} is damaged. Restore a backup.")

    def copy_to(self, file: Path) -> None:
        with self.reading() as database:
            database.execute_sql("VACUUM INTO ?", (str(file),))

    def set_aside(self, file: Path) -> None:
        try:
            self.copy_to(file)
        except OperationalError:  # a full disk or a lock, not damage
            raise
        except DatabaseError:
            shutil.copyfile(self._path, file)

    def replace_with(self, file: Path) -> None:
        # SQLite would play the old journal into the new file.
        for suffix in _JOURNAL:
            self.beside(suffix).unlink(missing_ok=True)
        file.replace(self._path)


def is_sound(database: Database) -> bool:
    checks = "PRAGMA integrity_check", "PRAGMA foreign_key_check"
    try:
        return [row for check in checks for row in database.execute_sql(check)] == [("ok",)]
    except (OperationalError, sqlite3.OperationalError):  # a lock, not damage
        raise
    except (DatabaseError, sqlite3.DatabaseError):
        return False

"""A database on a PostgreSQL server. Importing this needs the `postgres` extra."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path
from typing import Any

import psycopg
from peewee import Database, InterfaceError, InternalError, OperationalError, PostgresqlDatabase, SqliteDatabase
from psycopg.conninfo import conninfo_to_dict

from tgbot.storage import copying, schema
from tgbot.storage.store import UnusableDatabase

_LOCK = int.from_bytes(b"RoundKpr")
# A query blocks the whole bot, so a server that has vanished must be noticed soon. The URL may say otherwise.
_DEFAULTS = {
    "application_name": "roundkeeper",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
}
# The server, for its part, must notice a bot that has vanished, or the lock would outlive it by hours.
_SESSION = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
_WAIT_FOR_ROWS = "SET lock_timeout = '5s'"
# The driver files these with a program's own mistakes, but they are not the fault of the update that met them.
_SERVER_FAULTS = (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.DataCorrupted, psycopg.errors.IndexCorrupted)


class _Taken(OperationalError):
    """A storage failure like any other: a bot that has lost its lock writes nothing, and keeps trying."""


class _Exclusive(PostgresqlDatabase):
    """The lock belongs to the connection that writes, so nothing can be written without it."""

    def _connect(self) -> Any:
        connection = super()._connect()  # type: ignore[misc]
        connection.execute(f"{_SESSION}; {_WAIT_FOR_ROWS}")
        try:
            # It waits a moment, for the server may not yet have ended the session of a bot that was killed.
            with connection.transaction():
                connection.execute("SET LOCAL lock_timeout = '1s'")
                connection.execute("SELECT pg_advisory_lock(%s)", (_LOCK,))
        except psycopg.errors.LockNotAvailable:
            connection.close()
            raise _Taken("another Roundkeeper is using the database") from None
        return connection

    def _lost(self) -> bool:
        return not self.is_closed() and bool(self.connection().closed)  # type: ignore[no-untyped-call]

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        # Never within a transaction, whose second half would then be stored alone.
        if self._lost() and not self.in_transaction():
            self.close()
        return super().cursor(*args, **kwargs)  # type: ignore[no-untyped-call]

    def execute_sql(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().execute_sql(*args, **kwargs)  # type: ignore[no-untyped-call]
        except InternalError as error:
            if isinstance(error.__context__, _SERVER_FAULTS):
                raise OperationalError(*error.args) from error
            raise

    def commit(self) -> None:
        if self._lost():
            raise InterfaceError("the connection was lost")
        super().commit()

    def rollback(self) -> None:
        if not self._lost():
            super().rollback()


class PostgresStore:
    def __init__(self, url: str, folder: Path) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.ProgrammingError:  # its text would quote the password
            given = {}
        # With a bare @ or / in the password, a part of it would be taken for an address, and printed.
        if not given.get("dbname") or any("@" in str(given.get(part)) for part in ("host", "port", "dbname")):
            raise UnusableDatabase(
                "DATABASE_URL must look like postgresql://user:password@host/database, the password percent-encoded."
            )
        self._dbname = str(given.pop("dbname"))
        self._options: dict[str, Any] = {**_DEFAULTS, **given, "prefer_psycopg3": True}
        self._writer = _Exclusive(self._dbname, **self._options)
        self.name = f"PostgreSQL database {self._dbname}"
        where = f"{given.get('host')}:{given.get('port')}/{self._dbname}"
        self._stem = folder / f"postgresql-{sha256(where.encode()).hexdigest()[:8]}"

    def beside(self, suffix: str) -> Path:
        return Path(f"{self._stem}{suffix}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        with closing(self._writer):
            try:
                self._writer.connect()
            except OperationalError as error:
                # peewee wraps whatever a connection raises.
                if isinstance(error.__context__, _Taken):
                    raise UnusableDatabase(f"Another Roundkeeper is already using {self.name}.") from None
                raise
            yield

    def writing(self) -> nullcontext[Database]:
        return nullcontext(self._writer)

    def reading(self) -> closing[Database]:
        return closing(PostgresqlDatabase(self._dbname, **self._options))

    def verify(self) -> None:
        query = "SELECT has_schema_privilege(current_schema(), 'CREATE'), current_setting('transaction_read_only')"
        with self.reading() as database:
            if database.execute_sql(query).fetchone() != (True, "off"):
                raise UnusableDatabase(f"{self.name} cannot be written to. Make the bot's user its owner.")

    def copy_to(self, file: Path) -> None:
        with self.reading() as source, closing(SqliteDatabase(str(file))) as target, source.atomic():
            source.execute_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _build_like(source, target, schema.applied(source, self.name))
            with target.atomic():
                copying.copy_all(source, target, copying.tables(source))

    set_aside = copy_to

    def replace_with(self, file: Path) -> None:
        target: Database = self._writer
        with closing(SqliteDatabase(str(file))) as source, target.atomic():
            if old := target.get_tables():
                target.execute_sql("DROP TABLE " + ", ".join(f'"{table}"' for table in old))
            schema.migrate(target)
            copying.copy_all(source, target, copying.tables(target))


def _build_like(source: Database, target: Database, applied: list[str]) -> None:
    if set(applied) <= set(schema.known()):
        schema.migrate(target, applied[-1])
        return
    # Only the newer release knows these tables. Their rows are enough for it, as restoring builds tables anew.
    target.execute_sql("CREATE TABLE counted (id INTEGER PRIMARY KEY AUTOINCREMENT)")  # brings sqlite_sequence
    target.execute_sql("DROP TABLE counted")
    for table in source.get_tables():
        columns = ", ".join(f'"{column.name}"' for column in source.get_columns(table))
        target.execute_sql(f'CREATE TABLE "{table}" ({columns})')
    copying.copy_rows(source, target, schema.HISTORY)

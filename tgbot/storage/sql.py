"""Written-out SQL, for the few queries that every update makes. Building a query costs peewee more than running it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from peewee import SqliteDatabase

from tgbot.storage.rows import Model, db

M = TypeVar("M", bound=Model)


def run(sql: str, *values: Any) -> Any:
    """`?` stands for a value, in either database. Returns the cursor."""
    return db.execute_sql(sql.replace("?", db.param), values)


def every(model: type[M], sql: str, *values: Any) -> list[M]:
    cursor = run(sql, *values)
    fields = [model._meta.columns[column[0]] for column in cursor.description]
    rows = []
    for row in cursor.fetchall():
        rows.append(model(__no_default__=True))
        rows[-1].__data__ = {field.name: field.python_value(value) for field, value in zip(fields, row, strict=True)}
    return rows


def first(model: type[M], sql: str, *values: Any) -> M | None:
    return next(iter(every(model, sql, *values)), None)


def scalar(sql: str, *values: Any) -> Any:
    """The first value of the first row, or None if there is no row."""
    return next((value for value, *_ in run(sql, *values).fetchall()), None)


def last_id(model: type[Model]) -> int:
    """0 if there are no rows."""
    return int(scalar(f'SELECT COALESCE(max(id), 0) FROM "{model._meta.table_name}"'))


def by_id(model: type[M], row_id: int) -> M:
    return every(model, f'SELECT * FROM "{model._meta.table_name}" WHERE id = ?', row_id)[0]


@contextmanager
def without_flushing() -> Iterator[None]:
    """For writes that a power cut may take back harmlessly. They survive a crash of the process all the same."""
    sqlite = isinstance(db.obj, SqliteDatabase)
    run("PRAGMA synchronous = NORMAL" if sqlite else "SET synchronous_commit = off")
    try:
        yield
    finally:
        run("PRAGMA synchronous = FULL" if sqlite else "RESET synchronous_commit")

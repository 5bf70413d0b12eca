"""Written-out SQL, for the few queries that every update makes. Building a query costs peewee more than running it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from peewee import SqliteDatabase

from tgbot.storage.models import Model, db

M = TypeVar("M", bound=Model)


def run(sql: str, *values: Any) -> Any:
    """`?` stands for a value, in either database. Returns the cursor."""
    return db.execute_sql(sql.replace("?", db.param), values)


def first(model: type[M], sql: str, *values: Any) -> M | None:
    cursor = run(sql, *values)
    for row in cursor.fetchall()[:1]:
        fields = (model._meta.columns[column[0]] for column in cursor.description)
        found = model(__no_default__=True)
        found.__data__ = {field.name: field.python_value(value) for field, value in zip(fields, row, strict=True)}
        return found
    return None


@contextmanager
def without_flushing() -> Iterator[None]:
    """For writes that a power cut may take back harmlessly. They survive a crash of the process all the same."""
    sqlite = isinstance(db.obj, SqliteDatabase)
    run("PRAGMA synchronous = NORMAL" if sqlite else "SET synchronous_commit = off")
    try:
        yield
    finally:
        run("PRAGMA synchronous = FULL" if sqlite else "RESET synchronous_commit")

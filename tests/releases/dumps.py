"""The releases' databases, which are kept as SQLite's dumps."""

import sqlite3
from contextlib import closing
from pathlib import Path

from peewee import SqliteDatabase

from tests.databases import POSTGRES, database_in
from tgbot.storage import copying, schema
from tgbot.storage.database import locate

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))


def load(dump, folder):
    """Fill the folder's database, of either kind, with the tables and rows of that release. Returns its URL."""
    file, url = folder / ("dump.sqlite3" if POSTGRES else "bot.sqlite3"), database_in(folder)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    if POSTGRES:
        with closing(SqliteDatabase(str(file))) as source, locate(url, folder).reading() as target:
            schema.migrate(target, schema.applied(source, file.name)[-1])
            copying.copy_all(source, target, copying.tables(target))
    return url


def rows_of(database):
    """By table. Their order does not matter, and PostgreSQL's truth values and bytes equal SQLite's."""

    def rows(table):
        cursor = database.execute_sql(f'SELECT * FROM "{table}"')
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in sorted(cursor, key=lambda row: row[0])]

    return {table: rows(table) for table in copying.tables(database)}

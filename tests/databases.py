"""A fresh database for each test: SQLite, or PostgreSQL if `ROUNDKEEPER_TEST_POSTGRES` holds a server's URL."""

import os
import shutil
from contextlib import closing, contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from peewee import SqliteDatabase

from tgbot.storage import schema
from tgbot.storage.database import locate

POSTGRES = os.environ.get("ROUNDKEEPER_TEST_POSTGRES")
only_postgres = pytest.mark.skipif(not POSTGRES, reason="ROUNDKEEPER_TEST_POSTGRES is not set")
only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="it is about the SQLite file")

_made = {}


def database_in(folder, template=None):
    """One folder has one database, of either kind. A new one is empty, or else a copy of the template."""
    if not POSTGRES:
        file = folder / "bot.sqlite3"
        if template and not file.exists():
            shutil.copy(template, file)
        return f"sqlite:///{file}"
    if folder not in _made:
        _made[folder] = _create(template or "template1")
    return _url(_made[folder])


@contextmanager
def migrated_template(folder):
    if POSTGRES:
        name = _create("template1")
        with locate(_url(name), folder).reading() as database:
            schema.migrate(database)
        yield name
        on_the_server(f"DROP DATABASE {name}")
    else:
        file = folder / "template.sqlite3"
        # Nearly every table and index is one page, and tests copy them all.
        with closing(SqliteDatabase(file, pragmas={"page_size": 1024, "journal_mode": "wal"})) as database:
            schema.migrate(database)
        yield file


def _create(template):
    name = f"roundkeeper_test_{uuid4().hex}"
    on_the_server(f"CREATE DATABASE {name} TEMPLATE {template}")
    return name


def _url(name):
    return urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()


def drop_databases():
    while _made:
        on_the_server(f"DROP DATABASE {_made.popitem()[1]} WITH (FORCE)")


def on_the_server(statement):
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)

"""A fresh database for each test: SQLite, or PostgreSQL if `ROUNDKEEPER_TEST_POSTGRES` holds a server's URL."""

import os
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

POSTGRES = os.environ.get("ROUNDKEEPER_TEST_POSTGRES")
only_postgres = pytest.mark.skipif(not POSTGRES, reason="ROUNDKEEPER_TEST_POSTGRES is not set")
only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="it is about the SQLite file")

_made = {}


def database_in(folder):
    """One folder has one database, of either kind."""
    if not POSTGRES:
        return f"sqlite:///{folder / 'bot.sqlite3'}"
    if folder not in _made:
        _made[folder] = f"roundkeeper_test_{uuid4().hex}"
        on_the_server(f"CREATE DATABASE {_made[folder]}")
    return urlsplit(POSTGRES)._replace(path=f"/{_made[folder]}").geturl()


def drop_databases():
    while _made:
        on_the_server(f"DROP DATABASE {_made.popitem()[1]} WITH (FORCE)")


def on_the_server(statement):
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)

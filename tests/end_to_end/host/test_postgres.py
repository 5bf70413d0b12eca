from urllib.parse import urlsplit

import pytest
from peewee import InterfaceError, OperationalError

from tests.databases import only_postgres
from tests.harness import free_port
from tests.relays import Relay
from tgbot.storage import backups
from tgbot.storage.models import Person, db

pytestmark = [pytest.mark.engine, pytest.mark.long]

END_THE_BOTS_SESSION = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""


def test_the_missing_extra_is_one_line(host):
    (host.folder / "psycopg.py").write_text("raise ImportError")
    url = f"postgresql://127.0.0.1:{free_port()}/game"
    assert "postgres extra" in host.is_refused("run", DATABASE_URL=url, PYTHONPATH=str(host.folder))


def test_a_server_that_is_down_at_start_is_one_line_without_the_password(host):
    line = host.is_refused("run", DATABASE_URL=f"postgres://bot:sesame@127.0.0.1:{free_port()}/game")
    assert "PostgreSQL database game cannot be opened" in line
    assert "sesame" not in line


@only_postgres
def test_the_bot_outlasts_the_server_going_away_and_locks_again(host, database_url):
    server = urlsplit(database_url)
    relay = Relay(server.port)
    host.wait(relay.start())
    host.environment["DATABASE_URL"] = database_url.replace(f":{server.port}/", f":{relay.port}/")
    host.starts()
    anna = host.stage.person("Ann")
    host.asks(anna, "/help")
    host.wait(relay.stop())
    host.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
    host.sees("Connection refused")
    host.wait(relay.start())
    host.waits_for(lambda: "lucky" in anna.private.last.text and anna.private.last.from_bot)
    assert "Another Roundkeeper" in host.is_refused("run", DATABASE_URL=database_url)
    host.stops()
    host.wait(relay.stop())


@only_postgres
def test_a_bot_that_lost_its_lock_writes_nothing_until_it_has_it_back(host):
    host.starts()
    anna = host.stage.person("Ann")
    host.asks(anna, "/help")
    host.sql(END_THE_BOTS_SESSION)
    with host.store.locked():
        host.stage.people.write(anna.user, anna.private.stored, "/roll d6 lucky")
        host.sees("another Roundkeeper")
        assert host.sql("SELECT count(*) FROM seen_update") == [(1,)]
    host.waits_for(lambda: "lucky" in anna.private.last.text and anna.private.last.from_bot)


@only_postgres
def test_a_transaction_cut_in_two_stores_neither_half(host, bot):
    with pytest.raises(InterfaceError), db.atomic():
        Person.create(id=1, name="Ann", language="en")
        host.sql(END_THE_BOTS_SESSION)
        for _ in range(2):
            with pytest.raises(OperationalError):
                Person.create(id=2, name="Bob", language="en")
    assert Person.select().count() == 0


@only_postgres
def test_a_backup_moves_a_bot_from_sqlite(host, database_url):
    host.environment["DATABASE_URL"] = "sqlite:///old.sqlite3"
    host.starts()
    anna = host.stage.person("Ann")
    host.asks(anna, "/new vampire Anna")
    host.succeeds("backup", "saved.db")
    host.stops()
    host.environment["DATABASE_URL"] = database_url
    assert backups.restore(host.store, host.folder / "saved.db") is None
    host.starts()
    host.asks(anna, "/new vampire Vera")
    assert host.sql('SELECT name FROM "character" ORDER BY id') == [("Anna",), ("Vera",)]

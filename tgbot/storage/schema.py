"""Which migrations a database has had."""

from pathlib import Path

from peewee import Database
from playhouse.migrations import Migration, Runner

from tgbot.storage.store import UnusableDatabase

MIGRATIONS = Path(__file__).parent / "migrations"
HISTORY = "schema_migration"


def known() -> list[str]:
    return [each.name for each in Migration.load_directory(str(MIGRATIONS))]


def applied(database: Database, name: str) -> list[str]:
    """Refuses a database that is some other program's."""
    if database.get_tables() and not database.table_exists(HISTORY):
        raise UnusableDatabase(f"{name} holds tables that are not Roundkeeper's.")
    return sorted(Runner(database, str(MIGRATIONS), HISTORY).applied())


def pending(database: Database, name: str) -> list[str]:
    """Also refuses one that a newer release has changed."""
    done = applied(database, name)
    if set(done) - set(known()):
        raise UnusableDatabase(
            f"{name} was written by a newer Roundkeeper. Upgrade, or restore a backup made by this release."
        )
    return [each for each in known() if each not in done]


def migrate(database: Database, up_to: str | None = None) -> None:
    Runner(database, str(MIGRATIONS), HISTORY).up(up_to)

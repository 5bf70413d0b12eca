"""Copying rows between databases of either kind. It reads the tables as they are, since the models know one release."""

from graphlib import TopologicalSorter

from peewee import Database, SqliteDatabase

from tgbot.storage.schema import HISTORY

_BATCH = 200


def tables(database: Database) -> list[str]:
    """Each comes after those that it refers to. The history of migrations is left out."""
    names = [name for name in database.get_tables() if name != HISTORY and not name.startswith("sqlite_")]
    parents = {name: {key.dest_table for key in database.get_foreign_keys(name)} - {name} for name in names}
    return list(TopologicalSorter(parents).static_order())


def copy_all(source: Database, target: Database, names: list[str]) -> None:
    for table in names:
        copy_rows(source, target, table)
    skip_ids(target, last_ids(source))


def copy_rows(source: Database, target: Database, table: str) -> None:
    columns = target.get_columns(table)
    # Qualified, or SQLite would take a missing column's name for a string.
    selected = ", ".join(f'"{table}"."{column.name}"' for column in columns)
    # SQLite keeps a truth value as a number, which PostgreSQL will not take for one.
    casts = ["::int::boolean" if column.data_type == "boolean" else "" for column in columns]
    row = f"({', '.join(target.param + cast for cast in casts)})"
    names = ", ".join(f'"{column.name}"' for column in columns)
    cursor = source.execute_sql(f'SELECT {selected} FROM "{table}"')
    while rows := cursor.fetchmany(_BATCH):
        values = [value for each in rows for value in each]
        target.execute_sql(f'INSERT INTO "{table}" ({names}) VALUES {", ".join([row] * len(rows))}', values)


def last_ids(database: Database) -> dict[str, int]:
    """The highest id that each table has ever given, which may be that of a deleted row."""
    if isinstance(database, SqliteDatabase):
        query = "SELECT name, seq FROM sqlite_sequence"
        return dict(database.execute_sql(query)) if database.table_exists("sqlite_sequence") else {}
    query = "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema()"
    return {name.removesuffix("_id_seq"): last for name, last in database.execute_sql(query) if last}


def skip_ids(database: Database, used: dict[str, int]) -> None:
    """An id is never given twice, or an old button could come to mean something new."""
    current = last_ids(database)
    for table in tables(database):
        if used.get(table, 0) <= current.get(table, 0):
            continue
        if isinstance(database, SqliteDatabase):
            database.execute_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            database.execute_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, used[table]))
        else:
            database.execute_sql("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", (f'"{table}"', used[table]))

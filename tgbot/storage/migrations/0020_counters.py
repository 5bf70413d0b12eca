"""The chronicle's counters."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    key = "INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "BIGSERIAL PRIMARY KEY"
    db.execute_sql(
        f"""CREATE TABLE counter (id {key}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        name TEXT NOT NULL, value BIGINT NOT NULL, top BIGINT, hidden BOOLEAN NOT NULL)"""
    )
    db.execute_sql("CREATE INDEX counter_of_table ON counter (table_id)")

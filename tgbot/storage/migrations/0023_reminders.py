"""How long a table waits, and a timer for each person whom it is waiting for."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    key = "INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "BIGSERIAL PRIMARY KEY"
    db.execute_sql("ALTER TABLE game_table ADD COLUMN remind_after INTEGER")
    db.execute_sql(
        f"""CREATE TABLE timer (id {key}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        person_id BIGINT NOT NULL REFERENCES person ON DELETE CASCADE,
        wait TEXT NOT NULL, rung INTEGER NOT NULL, due_at BIGINT)"""
    )
    db.execute_sql("CREATE INDEX timer_of_table ON timer (table_id)")
    db.execute_sql("CREATE INDEX timer_of_person ON timer (person_id)")
    db.execute_sql("CREATE INDEX timer_by_time ON timer (due_at, id)")
    db.execute_sql("ALTER TABLE message ADD COLUMN timer_id BIGINT REFERENCES timer ON DELETE CASCADE")
    db.execute_sql("CREATE INDEX message_of_timer ON message (timer_id) WHERE timer_id IS NOT NULL")

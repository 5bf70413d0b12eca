"""Who is away, who took a fight's step, and how far each person has been told the story."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    db.execute_sql(
        f"""CREATE TABLE absence ({key}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        character_id BIGINT NOT NULL REFERENCES "character" ON DELETE CASCADE,
        last_tap BIGINT NOT NULL, last_entry BIGINT NOT NULL, UNIQUE (character_id, table_id))"""
    )
    db.execute_sql("CREATE INDEX absence_at_table ON absence (table_id)")
    db.execute_sql("ALTER TABLE tap ADD COLUMN author_id BIGINT")
    db.execute_sql("ALTER TABLE seat ADD COLUMN recap_entry BIGINT NOT NULL DEFAULT 0")

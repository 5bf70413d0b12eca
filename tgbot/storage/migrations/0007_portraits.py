"""Characters' portraits, apart from the rows that every tap reads."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    blob = "BLOB" if isinstance(db, SqliteDatabase) else "BYTEA"
    db.execute_sql(
        f"""CREATE TABLE portrait (character_id BIGINT NOT NULL PRIMARY KEY REFERENCES "character" ON DELETE CASCADE,
        image {blob} NOT NULL)"""
    )

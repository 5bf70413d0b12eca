"""An approval is a sheet's, so a player can have several at one table."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    db.execute_sql(
        f"""CREATE TABLE approval ({key}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        character_id BIGINT NOT NULL REFERENCES "character" ON DELETE CASCADE, UNIQUE (character_id, table_id))"""
    )
    db.execute_sql("CREATE INDEX approval_of_table ON approval (table_id)")
    db.execute_sql(
        """INSERT INTO approval (table_id, character_id)
        SELECT table_id, approved_id FROM seat WHERE approved_id IS NOT NULL ORDER BY id"""
    )
    db.execute_sql("DROP INDEX seat_approved")
    db.execute_sql("ALTER TABLE seat DROP COLUMN approved_id")

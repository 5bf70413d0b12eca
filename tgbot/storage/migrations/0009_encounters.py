"""A GM's saved encounters, and the NPC sheets that keep their wounds from fight to fight."""

from typing import Any

from peewee import SqliteDatabase


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    db.execute_sql(
        f"""CREATE TABLE encounter ({key}, owner_id BIGINT NOT NULL REFERENCES person ON DELETE CASCADE,
        ruleset TEXT NOT NULL, name TEXT NOT NULL, format INTEGER NOT NULL, squads TEXT NOT NULL, unaware TEXT)"""
    )
    db.execute_sql("CREATE INDEX encounter_by_owner ON encounter (owner_id)")
    db.execute_sql('ALTER TABLE "character" ADD COLUMN recurring BOOLEAN NOT NULL DEFAULT FALSE')

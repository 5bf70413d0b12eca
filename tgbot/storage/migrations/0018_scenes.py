"""Scenes, who is in them, and the clock."""

from typing import Any

from peewee import SqliteDatabase

_STATEMENTS = (
    """CREATE TABLE scene ({id}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        entry_id BIGINT NOT NULL REFERENCES entry ON DELETE CASCADE, title TEXT NOT NULL, words TEXT NOT NULL,
        night INTEGER NOT NULL, clock INTEGER, ended_in BIGINT)""",
    """CREATE TABLE presence ({id}, scene_id BIGINT NOT NULL REFERENCES scene ON DELETE CASCADE,
        character_id BIGINT NOT NULL REFERENCES "character" ON DELETE CASCADE, left_in BIGINT)""",
    "CREATE INDEX scene_at_table ON scene (table_id, ended_in)",
    "CREATE INDEX scene_of_entry ON scene (entry_id)",
    "CREATE INDEX presence_in_scene ON presence (scene_id)",
    "CREATE INDEX presence_of_character ON presence (character_id, left_in)",
    "ALTER TABLE game_table ADD COLUMN clock INTEGER",
    "ALTER TABLE entry ADD COLUMN scene_id BIGINT",
)


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    for statement in _STATEMENTS:
        db.execute_sql(statement.format(id=key))

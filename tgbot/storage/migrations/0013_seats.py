"""Which tables have had a GM, which seats wait for the bot's return, and people's characters for other games."""

from typing import Any

from peewee import SqliteDatabase

_COLUMNS = (
    ("game_table", "had_gm BOOLEAN NOT NULL DEFAULT FALSE"),
    ("seat", "suspended BOOLEAN NOT NULL DEFAULT FALSE"),
    ("seat", "was_gm BOOLEAN NOT NULL DEFAULT FALSE"),
)
_RESERVE = """{id}, seat_id BIGINT NOT NULL REFERENCES seat ON DELETE CASCADE,
    character_id BIGINT NOT NULL REFERENCES "character" ON DELETE CASCADE, UNIQUE (seat_id, character_id)"""
# A seat that was given up does not say whether it was the GM's, so it counts as one.
_HAD_GM = """
    UPDATE game_table SET had_gm = TRUE WHERE id IN (
        SELECT table_id FROM seat WHERE gm OR gone
        UNION SELECT table_id FROM fight
        UNION SELECT table_id FROM card WHERE kind = 'party'
        UNION SELECT table_id FROM entry WHERE seen_by = 'gm' OR seen_by = 'author_and_gm' AND kind = 'roll'
    )"""


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')
    db.execute_sql(f"CREATE TABLE reserve ({_RESERVE.format(id=key)})")
    db.execute_sql("CREATE INDEX reserve_of_character ON reserve (character_id)")
    db.execute_sql(_HAD_GM)

"""Who has left a table's chat, whose language is still unknown, and which channel post a fight is played under."""

from typing import Any

_COLUMNS = (
    ("seat", "gone BOOLEAN NOT NULL DEFAULT FALSE"),
    ("person", "language_unknown BOOLEAN NOT NULL DEFAULT FALSE"),
    ("game_table", "language_unknown BOOLEAN NOT NULL DEFAULT FALSE"),
    ("fight", "post_id BIGINT"),
)


def up(migrator: Any, db: Any) -> None:
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')

"""A person's half-made characters, and the seat that they left to make one."""

from typing import Any

_COLUMNS = (
    ("person", "drafts TEXT"),
    ("seat", "awaits_character BOOLEAN NOT NULL DEFAULT FALSE"),
)


def up(migrator: Any, db: Any) -> None:
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')

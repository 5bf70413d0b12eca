"""How far up a card has gone, what a re-roll rewound, and what a cancelled lobby gives back."""

from typing import Any

_COLUMNS = (
    ("message", "posts_below INTEGER NOT NULL DEFAULT 0"),
    ("tap", "rewound INTEGER NOT NULL DEFAULT 0"),
    ("fight", "party_before TEXT"),
)


def up(migrator: Any, db: Any) -> None:
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')

"""Plans and Auto, the turns of a chain, and the plans that Undo restores."""

from typing import Any

_COLUMNS = (
    ("fight", "orders TEXT"),
    ("tap", "links TEXT"),
    ("undo_state", "plans TEXT"),
)


def up(migrator: Any, db: Any) -> None:
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')

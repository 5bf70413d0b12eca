"""A forum's topic can be a table of another topic's chronicle. Those that exist stay separate."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql("ALTER TABLE game_table ADD COLUMN chronicle_id BIGINT")
    db.execute_sql("ALTER TABLE game_table ADD COLUMN undecided BOOLEAN NOT NULL DEFAULT FALSE")
    db.execute_sql("CREATE INDEX table_of_chronicle ON game_table (chronicle_id)")

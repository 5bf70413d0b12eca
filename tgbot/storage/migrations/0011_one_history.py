"""Put a table's entries and its fight's taps in one order, and name a character alike on every card."""

import json
from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql("ALTER TABLE entry ADD COLUMN last_tap BIGINT NOT NULL DEFAULT 0")
    db.execute_sql(
        "UPDATE entry SET last_tap = (SELECT max(id) FROM tap WHERE entry_id = entry.id)"
        " WHERE id IN (SELECT entry_id FROM tap)"
    )
    db.execute_sql("ALTER TABLE fight ADD COLUMN last_entry BIGINT NOT NULL DEFAULT 0")
    db.execute_sql(
        "UPDATE fight SET last_entry = COALESCE("
        " (SELECT min(entry_id) - 1 FROM tap WHERE fight_id = fight.id),"
        " (SELECT max(id) FROM entry WHERE table_id = fight.table_id), 0)"
    )
    for card, stored in db.execute_sql("SELECT id, draft FROM card WHERE place = 'points'").fetchall():
        draft = json.loads(stored)
        draft["who"] = {"name": draft["who"], "character": draft.pop("character", None) or 0}
        draft.pop("owner", None)
        written = json.dumps(draft, ensure_ascii=False, separators=(",", ":"))
        db.execute_sql(f"UPDATE card SET draft = {db.param} WHERE id = {db.param}", (written, card))

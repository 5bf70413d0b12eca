"""Drop the snapshots that Undo cannot reach, and compress what is left of each tap."""

from typing import Any

from tgbot.storage.packing import pack


def up(migrator: Any, db: Any) -> None:
    db.execute_sql('UPDATE tap SET "before" = NULL WHERE fight_id NOT IN (SELECT max(id) FROM fight GROUP BY table_id)')
    read = 'SELECT id, steps, events, "before" FROM tap WHERE fight_id = ?'.replace("?", db.param)
    write = 'UPDATE tap SET steps = ?, events = ?, "before" = ? WHERE id = ?'.replace("?", db.param)
    for fight in db.execute_sql("SELECT id FROM fight").fetchall():
        for tap, *texts in db.execute_sql(read, fight).fetchall():
            db.execute_sql(write, [*(text and pack(text) for text in texts), tap])

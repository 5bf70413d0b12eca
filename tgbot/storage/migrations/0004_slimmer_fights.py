"""Compress the taps, and move the states that Undo can still reach to a table of their own."""

from typing import Any

from tgbot.storage.packing import pack


def up(migrator: Any, db: Any) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    run("CREATE TABLE undo_state (tap_id BIGINT PRIMARY KEY REFERENCES tap ON DELETE CASCADE, state TEXT NOT NULL)")
    latest = set(run("SELECT max(id) FROM fight GROUP BY table_id"))
    for fight in run("SELECT id FROM fight").fetchall():
        taps = run('SELECT id, steps, events, "before" FROM tap WHERE fight_id = ?', *fight).fetchall()
        for tap, steps, events, before in taps:
            run('UPDATE tap SET steps = ?, events = ?, "before" = NULL WHERE id = ?', pack(steps), pack(events), tap)
            if before and fight in latest:
                run("INSERT INTO undo_state VALUES (?, ?)", tap, pack(before))

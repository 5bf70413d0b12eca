"""The history of each table. Past fights become its first entries, and those who fought there its party."""

from typing import Any

from peewee import SqliteDatabase

_TABLES = {
    "entry": """{id}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE, night INTEGER NOT NULL,
        made_at BIGINT, ruleset TEXT NOT NULL, kind TEXT NOT NULL, seen_by TEXT NOT NULL,
        author_id BIGINT REFERENCES person ON DELETE SET NULL, format INTEGER NOT NULL, steps TEXT NOT NULL,
        events TEXT NOT NULL, narration TEXT NOT NULL, words TEXT NOT NULL, undone BOOLEAN NOT NULL,
        fight_id BIGINT REFERENCES fight ON DELETE CASCADE, card_id BIGINT""",
    "entry_sheet": """{id}, entry_id BIGINT NOT NULL REFERENCES entry ON DELETE CASCADE,
        character_id BIGINT NOT NULL REFERENCES "character" ON DELETE CASCADE, before TEXT NOT NULL,
        after TEXT NOT NULL""",
}
_COLUMNS = (
    ("game_table", "night INTEGER NOT NULL DEFAULT 1"),
    ("seat", 'approved_id BIGINT REFERENCES "character" ON DELETE SET NULL'),
    ("tap", "entry_id BIGINT REFERENCES entry ON DELETE SET NULL"),
    ("message", "entry_id BIGINT REFERENCES entry ON DELETE SET NULL"),
    ("card", "table_id BIGINT REFERENCES game_table ON DELETE CASCADE"),
)
_INDEXES = (
    "entry_of_table ON entry (table_id, id)",
    "entry_by_kind ON entry (table_id, kind, id)",
    "entry_by_author ON entry (author_id)",
    "entry_of_fight ON entry (fight_id) WHERE fight_id IS NOT NULL",
    "entry_of_card ON entry (card_id) WHERE card_id IS NOT NULL",
    "sheet_of_entry ON entry_sheet (entry_id)",
    "entry_sheet_of_character ON entry_sheet (character_id)",
    "seat_approved ON seat (approved_id)",
    "tap_of_entry ON tap (entry_id) WHERE entry_id IS NOT NULL",
    "message_of_entry ON message (entry_id) WHERE entry_id IS NOT NULL",
    "card_of_table ON card (table_id)",
)
_PAST_FIGHTS = """
    INSERT INTO entry
        (table_id, night, ruleset, kind, seen_by, format, steps, events, narration, words, undone, fight_id)
    SELECT table_id, 1, fight.ruleset, 'fight', CASE WHEN open_npcs THEN 'table_in_full' ELSE 'table' END,
        1, '[]', '[]', '', '', FALSE, fight.id
    FROM fight JOIN game_table ON game_table.id = table_id WHERE ended ORDER BY fight.id"""
_PARTIES = """
    UPDATE seat SET character_id = (
        SELECT casting.character_id FROM casting JOIN fight ON fight.id = fight_id
        WHERE fight.table_id = seat.table_id AND casting.person_id = seat.person_id AND casting.character_id IS NOT NULL
        ORDER BY casting.id DESC LIMIT 1
    ) WHERE character_id IS NULL"""


def up(migrator: Any, db: Any) -> None:
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if isinstance(db, SqliteDatabase) else "id BIGSERIAL PRIMARY KEY"
    for name, columns in _TABLES.items():
        db.execute_sql(f"CREATE TABLE {name} ({columns.format(id=key)})")
    for table, column in _COLUMNS:
        db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column}')
    for index in _INDEXES:
        db.execute_sql(f"CREATE INDEX {index}")
    db.execute_sql(_PAST_FIGHTS)
    db.execute_sql(_PARTIES)

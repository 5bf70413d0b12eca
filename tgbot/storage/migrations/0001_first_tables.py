"""The first tables. A migration spells its tables out, so that later models cannot change it."""

from typing import Any

from peewee import SqliteDatabase

_TABLES = {
    "person": "id BIGINT PRIMARY KEY, name TEXT NOT NULL, language TEXT NOT NULL, reachable BOOLEAN NOT NULL",
    "game_table": """{id}, chat_id BIGINT NOT NULL, thread_id BIGINT NOT NULL, language TEXT NOT NULL,
        ruleset TEXT NOT NULL, house_rules TEXT NOT NULL, open_npcs BOOLEAN NOT NULL,
        UNIQUE (chat_id, thread_id)""",
    "fight": """{id}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE, ruleset TEXT NOT NULL,
        format INTEGER NOT NULL, house_rules TEXT NOT NULL, state TEXT NOT NULL, ended BOOLEAN NOT NULL,
        version INTEGER NOT NULL, depth INTEGER NOT NULL, story INTEGER NOT NULL""",
    "character": """{id}, owner_id BIGINT NOT NULL REFERENCES person ON DELETE CASCADE, ruleset TEXT NOT NULL,
        name TEXT NOT NULL, format INTEGER NOT NULL, sheet TEXT NOT NULL, is_template BOOLEAN NOT NULL,
        fight_id BIGINT REFERENCES fight ON DELETE SET NULL""",
    "seat": """{id}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        person_id BIGINT NOT NULL REFERENCES person ON DELETE CASCADE, gm BOOLEAN NOT NULL,
        character_id BIGINT REFERENCES "character" ON DELETE SET NULL,
        expected_in_id BIGINT REFERENCES fight ON DELETE SET NULL, UNIQUE (table_id, person_id)""",
    "casting": """{id}, fight_id BIGINT NOT NULL REFERENCES fight ON DELETE CASCADE, combatant INTEGER NOT NULL,
        person_id BIGINT NOT NULL REFERENCES person ON DELETE CASCADE,
        character_id BIGINT REFERENCES "character" ON DELETE SET NULL, sheet TEXT NOT NULL,
        left_in_play BOOLEAN NOT NULL, UNIQUE (fight_id, combatant)""",
    "tap": """{id}, fight_id BIGINT NOT NULL REFERENCES fight ON DELETE CASCADE, depth INTEGER NOT NULL,
        story INTEGER NOT NULL, format INTEGER NOT NULL, steps TEXT NOT NULL, events TEXT NOT NULL,
        narration TEXT NOT NULL, before TEXT, undone BOOLEAN NOT NULL""",
    "message": """{id}, chat_id BIGINT NOT NULL, thread_id BIGINT NOT NULL, telegram_id BIGINT,
        text TEXT NOT NULL, keyboard TEXT NOT NULL, reply_to BIGINT, file_name TEXT, file {blob},
        to_delete BOOLEAN NOT NULL, pending BOOLEAN NOT NULL, revision INTEGER NOT NULL, kept BOOLEAN NOT NULL,
        fight_id BIGINT REFERENCES fight ON DELETE SET NULL, story INTEGER""",
    "card": """{id}, message_id BIGINT NOT NULL UNIQUE REFERENCES message ON DELETE CASCADE, kind TEXT NOT NULL,
        place TEXT NOT NULL, draft TEXT NOT NULL, version INTEGER NOT NULL, buried_at BIGINT NOT NULL,
        owner_id BIGINT REFERENCES person ON DELETE CASCADE, fight_id BIGINT REFERENCES fight ON DELETE CASCADE""",
    "seen_update": "id BIGINT PRIMARY KEY, seen_at BIGINT NOT NULL",
    "errand": "{id}, telegram_update TEXT NOT NULL, question TEXT NOT NULL",
}

_INDEXES = (
    "fight_of_table ON fight (table_id, id)",
    'character_of_owner ON "character" (owner_id)',
    'character_in_fight ON "character" (fight_id)',
    "seat_of_person ON seat (person_id)",
    "seat_of_character ON seat (character_id)",
    "seat_expected_in ON seat (expected_in_id)",
    "casting_of_person ON casting (person_id)",
    "casting_of_character ON casting (character_id)",
    "tap_by_depth ON tap (fight_id, depth)",
    "tap_by_story ON tap (fight_id, story)",
    "message_pending ON message (pending, chat_id, id)",
    "message_in_chat ON message (chat_id, telegram_id)",
    "message_by_story ON message (fight_id, story)",
    "card_of_fight ON card (fight_id)",
    "card_of_owner ON card (owner_id)",
    "seen_update_by_age ON seen_update (seen_at)",
)


def up(migrator: Any, db: Any) -> None:
    # An id is never given twice, or an old button could come to mean something new.
    if isinstance(db, SqliteDatabase):
        dialect = {"id": "id INTEGER PRIMARY KEY AUTOINCREMENT", "blob": "BLOB"}
    else:
        dialect = {"id": "id BIGSERIAL PRIMARY KEY", "blob": "BYTEA"}
    for name, columns in _TABLES.items():
        db.execute_sql(f'CREATE TABLE "{name}" ({columns.format(**dialect)})')
    for index in _INDEXES:
        db.execute_sql(f"CREATE INDEX {index}")
    db.execute_sql("CREATE UNIQUE INDEX one_fight_a_table ON fight (table_id) WHERE NOT ended")

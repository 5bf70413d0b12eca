"""Notes of people, places and clues. Clues and hidden notes become their first lines."""

import json
import re
import unicodedata
from typing import Any

from peewee import SqliteDatabase

_TABLES = {
    "note_line": """{id}, table_id BIGINT NOT NULL REFERENCES game_table ON DELETE CASCADE,
        entry_id BIGINT NOT NULL REFERENCES entry ON DELETE CASCADE, note TEXT NOT NULL, name TEXT NOT NULL,
        kind TEXT NOT NULL, text TEXT NOT NULL, words TEXT NOT NULL, mark TEXT NOT NULL, gm_part BOOLEAN NOT NULL,
        has_picture BOOLEAN NOT NULL, author_id BIGINT, author TEXT NOT NULL, link TEXT NOT NULL,
        deleted BOOLEAN NOT NULL""",
    "note_picture": """line_id BIGINT NOT NULL PRIMARY KEY REFERENCES note_line ON DELETE CASCADE,
        image {blob} NOT NULL""",
    "note_reader": """{id}, line_id BIGINT NOT NULL REFERENCES note_line ON DELETE CASCADE,
        entry_id BIGINT NOT NULL REFERENCES entry ON DELETE CASCADE,
        character_id BIGINT REFERENCES "character" ON DELETE CASCADE, waiting BOOLEAN NOT NULL""",
}
_INDEXES = (
    "line_of_note ON note_line (table_id, note)",
    "line_of_entry ON note_line (entry_id)",
    "line_by_author ON note_line (author_id)",
    "reader_of_line ON note_reader (line_id)",
    "reader_of_entry ON note_reader (entry_id)",
    "reader_of_character ON note_reader (character_id)",
)
_CLUES = """SELECT entry.id, table_id, events, seen_by, undone, author_id, person.name
    FROM entry LEFT JOIN person ON person.id = author_id WHERE kind = 'clue' ORDER BY entry.id"""
_LINE = """INSERT INTO note_line
    (table_id, entry_id, note, name, kind, text, words, mark, gm_part, has_picture, author_id, author, link, deleted)
    VALUES (?, ?, ?, '', 'clue', ?, ?, '', FALSE, FALSE, ?, ?, ?, ?)"""
_READERS = """INSERT INTO note_reader (line_id, entry_id, waiting)
    SELECT id, ?, FALSE FROM note_line WHERE entry_id = ?"""


def _words(text: str) -> str:
    bare = unicodedata.normalize("NFKD", re.sub("['’ʼ‘`´](s\\b)?", "", text.casefold()))
    bare = unicodedata.normalize("NFC", re.sub("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]", "", bare))
    return " ".join(re.findall(r"[^\W_]+", bare))


def up(migrator: Any, db: Any) -> None:
    def run(sql: str, *values: object) -> Any:
        return db.execute_sql(sql.replace("?", db.param), values)

    sqlite = isinstance(db, SqliteDatabase)
    key = "id INTEGER PRIMARY KEY AUTOINCREMENT" if sqlite else "id BIGSERIAL PRIMARY KEY"
    for name, columns in _TABLES.items():
        run(f"CREATE TABLE {name} ({columns.format(id=key, blob='BLOB' if sqlite else 'BYTEA')})")
    for index in _INDEXES:
        run(f"CREATE INDEX {index}")

    clues = [(*row, json.loads(row[2])[0]) for row in run(_CLUES).fetchall()]
    stored = {entry for entry, *_ in clues}
    # A hidden note gave way to the clue that revealed it. Now it stands, and that clue is its Reveal.
    revealed = {clue.get("note") for *_, undone, _, _, clue in clues if not undone}
    for entry, table, _, seen_by, undone, keeper_id, keeper, clue in clues:
        is_undone = bool(undone) and entry not in revealed
        source = clue["note"] if clue.get("note") in stored else entry
        if source == entry:
            said = clue["text"], clue.get("author_id"), clue.get("author", ""), clue.get("link", "")
            added = clue.get("comment", ""), keeper_id, keeper or "", ""
            for text, *signature in said, added:
                if text:
                    run(_LINE, table, entry, f"#{entry}", text, _words(text), *signature, is_undone)
        if seen_by != "gm":
            run(_READERS, entry, source)
        chat = "any" if clue.get("note") else "private" if seen_by == "gm" else "table"
        events = json.dumps([{"event": "NotesChanged", "chat": chat}])
        run("UPDATE entry SET kind = 'note', events = ?, words = '', undone = ? WHERE id = ?", events, is_undone, entry)

    for card, draft in run("SELECT id, draft FROM card WHERE place = 'note'").fetchall():
        [line] = run("SELECT min(id) FROM note_line WHERE entry_id = ?", json.loads(draft)["entry"]).fetchone()
        run("UPDATE card SET draft = ? WHERE id = ?", json.dumps({"line": line or 0}), card)

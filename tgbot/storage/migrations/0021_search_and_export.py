"""Entries are searched by their bare words, and fights by their narration too. An export waits in a file."""

import re
import unicodedata
from typing import Any

_ACCENT = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f]")
_APOSTROPHE = re.compile("['’ʼ‘`´](?:s\\b)?")
_BATCH = 1000


def _words(text: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", _APOSTROPHE.sub("", text.casefold())))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def up(migrator: Any, db: Any) -> None:
    def run(query: str, *values: object) -> Any:
        return db.execute_sql(query.replace("?", db.param), values)

    run("ALTER TABLE message ADD COLUMN spooled TEXT")
    narrated = "SELECT narration FROM tap WHERE fight_id = ? AND NOT undone AND entry_id IS NULL ORDER BY id"
    last = 0
    while rows := run(
        "SELECT id, words, fight_id FROM entry WHERE id > ? ORDER BY id LIMIT ?", last, _BATCH
    ).fetchall():
        for last, words, fight in rows:
            narration = [text for (text,) in run(narrated, fight).fetchall()] if fight else []
            run("UPDATE entry SET words = ? WHERE id = ?", _words(" ".join([words, *narration])), last)

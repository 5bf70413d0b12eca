"""Release 0.2's clues and hidden notes become notes, with their authors, nights and links."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.releases.dumps import RELEASES, load
from tests.releases.write import cast, later_cast

# The stand-in has none of the old messages, and says so.
pytestmark = [pytest.mark.engine, pytest.mark.rough]

TABLE, GM, PORTER = 4, 5000000001, 8
REVEALED = {"event": "Clue", "text": "The porter did it", "author": "Greg", "author_id": GM, "note": PORTER}
QUOTED = {"event": "Clue", "text": "I was home", "author": "Zed", "author_id": 77, "comment": "He was not"}
ENTRY = f"""INSERT INTO entry (table_id, night, ruleset, kind, seen_by, author_id, format, steps, events, narration,
    words, undone) VALUES ({TABLE}, 2, 'vampire', 'clue', 'table', {GM}, 1, '[]', ?, '', '', 0)"""


@pytest.fixture
def database_url(tmp_path):
    """The release's database, after a quoted clue and a Reveal as it stored them."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((RELEASES[1] / "database.sql").read_text(encoding="utf-8"))
        database.executemany(ENTRY, [[json.dumps([each])] for each in (QUOTED, REVEALED)])
        database.execute(f"UPDATE entry SET undone = 1 WHERE id = {PORTER}")
        (tmp_path / "dump.sql").write_text("\n".join(database.iterdump()), encoding="utf-8")
    return load(tmp_path / "dump.sql", tmp_path)


@pytest.fixture
def table(stage):
    gm = cast(stage)[0]
    group = later_cast(stage, gm)["vampire"][1]
    group.stored.bot_status = "member"
    return SimpleNamespace(gm=gm, group=group)


def test_they_keep_their_readers_authors_nights_and_links(table):
    gm, group = table.gm, table.group
    gm.says("/who", group)
    assert group.last.text.splitlines()[1:] == ["1. 🔎 I was home", "2. 🔎 The porter did it", "3. 🔎 A brass <key>"]
    gm.taps("1")
    assert group.last.text.splitlines()[1:] == ["I was home", "— Zed", "He was not", "— Greg"]
    gm.taps("Notes")
    gm.taps("3")
    assert 'Vera · <a href="https://t.me/c/5000000006/12">' in group.last.html
    gm.says("/journal")
    gm.taps("Clues")
    first, second = group.last.text.split("Night 2")
    assert "brass" in first
    assert "porter" in second

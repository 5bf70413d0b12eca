"""A roll, a search and an export at a table with a long history."""

import sqlite3
from contextlib import closing
from functools import partial

from tests.benchmarks.stalls import longest_wait

SIZES = (0, 2_000, 20_000)
ENTRIES_A_NIGHT = 100
EVENING = (
    "/roll perception+investigation diff 7 the study",
    "/roll wits+alertness footsteps on the stairs",
    "/blood -1 a locked door",
    "/roll manipulation+subterfuge diff 8 the porter",
    "/roll 2d10+3 falling rocks",
    "/clue A black van stood behind the chantry three nights running, with its lights off.",
    "/roll dexterity+stealth the back yard",
    "/blood +1 a stray dog",
    "/roll charisma+empathy the widow",
    "/roll intelligence+occult diff 8 the seal",
)


def store_entries(rig, count):
    """Copies of an evening that has really been played, spread over nights."""
    rig.gm.says("/new vampire Anna", rig.gm.private)
    rig.gm.says("perception 3, wits 3, investigation 2, alertness 2, dexterity 3, stealth 2, blood 8")
    rig.gm.says("/party vampire", rig.group)
    for command in "/join", *EVENING:
        rig.gm.says(command)
    with closing(sqlite3.connect(rig.database)) as database, database:
        played = [row[0] for row in database.execute("SELECT id FROM entry ORDER BY id DESC LIMIT ?", [len(EVENING)])]
        columns = [row[1] for row in database.execute("PRAGMA table_info(entry)")]
        values = ", ".join({"id": "NULL", "night": "?"}.get(column, column) for column in columns)
        copies = ((1 + n // ENTRIES_A_NIGHT, played[n % len(played)]) for n in range(count))
        database.executemany(f"INSERT INTO entry SELECT {values} FROM entry WHERE id = ?", copies)
        database.execute("DELETE FROM entry WHERE id <= ?", [played[0]])


def search(rig, word):
    write = partial(rig.stage.people.write, rig.gm.user, rig.group.stored, f"/journal {word}")
    return rig.time(write, sendMessage=1)


def export(rig):
    """Its seconds, its megabytes, and another chat's longest wait during a second one."""
    bystander = rig.table()
    rig.gm.says("/journal", rig.group)
    card = rig.group.card
    tap = partial(rig.stage.people.tap, rig.gm.user, card.stored, card.button("Export").callback_data)
    seconds = rig.time(tap, sendDocument=1)
    return seconds, len(rig.group.last.document.data) / 1e6, longest_wait(rig, bystander, tap)

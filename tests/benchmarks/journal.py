"""A roll, /who, a search and an export at a table with a long history."""

import sqlite3
from contextlib import closing
from functools import partial
from io import BytesIO
from itertools import islice, product
from pathlib import Path
from random import Random

from PIL import Image

from tests.benchmarks.stalls import longest_wait
from tgbot.i18n.word_forms import bare

# Notes, and entries.
SIZES = ((0, 0), (200, 2_000), (2_000, 20_000))
PICTURES = 40
ENTRIES_A_NIGHT = 100
FIRST_NAMES = ("Ирина", "Анна", "Вера", "Ольга", "Мария", "Нина", "Софья", "Дарья")
SYLLABLES = ("бар", "вол", "гор", "дым", "жар", "зим", "кор", "лес", "мир", "нос", "пол", "рак", "сон")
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
        for table in "note_reader", "note_line":
            database.execute(f"DELETE FROM {table}")
        database.execute("DELETE FROM entry WHERE id <= ?", [played[0]])


def _insert(database, table, **values):
    query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return database.execute(query, list(values.values())).lastrowid


def store_notes(rig, count):
    """People, places and clues in Russian that name one another. Everyone knows them, each from an entry of its own."""
    surnames = (f"{a}{b}{c}ова" for a, b, c in product(SYLLABLES, repeat=3))
    names = [f"{FIRST_NAMES[n % len(FIRST_NAMES)]} {each.title()}" for n, each in enumerate(islice(surnames, count))]
    with closing(sqlite3.connect(rig.database)) as database, database:
        told = database.execute("SELECT id, table_id FROM entry WHERE kind = 'note' ORDER BY id").fetchall()
        for number, (name, (entry, table)) in enumerate(zip(names, told, strict=True)):
            kind = ("person", "place", "clue")[number % 3]
            name = "" if kind == "clue" else name
            text = f"В замке видели чёрный фургон. {names[number - 2]} знает, кто держит ключи от старой часовни."
            note = {"note": bare(name) or f"#{entry}", "name": name, "kind": kind}
            said = {"text": text, "words": bare(f"{name} {text}"), "author": "Greg", "link": "", "mark": ""}
            flags = {"gm_part": False, "has_picture": False, "deleted": False}
            line = _insert(database, "note_line", table_id=table, entry_id=entry, **note, **said, **flags)
            _insert(database, "note_reader", line_id=line, entry_id=entry, waiting=False)
    return names


def swell(rig):
    """Pictures, and more narration than one file can hold."""
    picture = BytesIO()
    Image.frombytes("RGB", (400, 300), Random(0).randbytes(360_000)).resize((4000, 3000)).save(picture, "JPEG")
    with closing(sqlite3.connect(rig.database)) as database, database:
        database.execute("UPDATE entry SET narration = ? WHERE kind = 'roll'", ["Дождь стучит по крыше. " * 70])
        for (line,) in database.execute("SELECT id FROM note_line LIMIT ?", [PICTURES]).fetchall():
            database.execute("UPDATE note_line SET has_picture = TRUE WHERE id = ?", [line])
            _insert(database, "note_picture", line_id=line, image=picture.getvalue())


def answer(rig, command):
    return rig.time(partial(rig.stage.people.write, rig.gm.user, rig.group.stored, command), sendMessage=1)


def cpu_seconds(rig):
    """Of the bot's own process. Unlike the time to answer, it is little changed by other work on the machine."""
    return int(Path(f"/proc/{rig.process.process.pid}/schedstat").read_text().split()[0]) / 1e9


def _peak(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def peak_megabytes(rig):
    """The most that the bot has held so far, and the most that any of its workers has."""
    pid = rig.process.process.pid
    workers = (child for each in Path(f"/proc/{pid}/task").glob("*/children") for child in each.read_text().split())
    return _peak(pid), max(map(_peak, workers))


def export(rig):
    """Its seconds, its megabytes, and another chat's longest wait during a second one."""
    bystander = rig.table()
    rig.gm.says("/journal", rig.group)
    card = rig.group.card
    tap = partial(rig.stage.people.tap, rig.gm.user, card.stored, card.button("Export").callback_data)
    seconds = rig.time(tap, sendDocument=1)
    return seconds, len(rig.group.last.document.data) / 1e6, longest_wait(rig, bystander, tap)

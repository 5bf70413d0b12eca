"""Note which roll each point of Fate was spent on, and store requests, contests, tasks and results as one card."""

import json
from typing import Any, NamedTuple

Json = dict[str, Any]


class OldEntry(NamedTuple):
    id: int
    author: int | None
    # Those who rolled in it, or spent Fate.
    names: list[str]


def _run(db: Any, sql: str, *values: object) -> list[Any]:
    cursor = db.execute_sql(sql.replace("?", db.param), values)
    return list(cursor.fetchall()) if cursor.description else []


def _headings(events: str) -> list[Json]:
    return [each for each in json.loads(events) if each["event"] == "RollNamed"]


def _fate_steps(steps: str) -> list[Json]:
    return [each for each in json.loads(steps) if each["do"] == "fate_on_test"]


def _link_fate(db: Any) -> None:
    """Fate was only ever spent on the character's latest test, of those that its audience saw."""
    spent = "SELECT id, table_id, seen_by, steps FROM entry WHERE NOT undone AND steps LIKE ?"
    earlier = """SELECT id, events FROM entry WHERE table_id = ? AND id < ? AND NOT undone AND kind = 'roll'
        AND (seen_by = ? OR seen_by NOT IN ('gm', 'author_and_gm')) ORDER BY id DESC LIMIT 1000"""
    for entry, table, seen_by, steps in _run(db, spent, '%"fate_on_test"%'):
        for step in _fate_steps(steps):
            for roll, events in _run(db, earlier, table, entry, seen_by):
                is_theirs = any(each["who"]["name"] == step["by"] for each in _headings(events))
                if is_theirs and any(each.get("roll") == step["test"]["roll"] for each in json.loads(events)):
                    _run(db, "UPDATE entry SET amends_id = ? WHERE id = ?", roll, entry)
                    break


def _entries_on(db: Any, card: int) -> list[OldEntry]:
    found = []
    query = "SELECT id, author_id, steps, events FROM entry WHERE card_id = ? AND NOT undone ORDER BY id"
    for entry, author, steps, events in _run(db, query, card):
        rolled = [each["who"]["name"] for each in _headings(events)]
        found.append(OldEntry(entry, author, rolled + [each["by"] for each in _fate_steps(steps)]))
    return found


def _name_now(db: Any, character: int) -> str:
    return next((name for (name,) in _run(db, 'SELECT name FROM "character" WHERE id = ?', character)), "")


def _line(name: str, character: int, roll: Json) -> Json:
    return {"who": {"name": name, "character": character}, "roll": roll, "names": {}}


def _side(side: Json, comment: str) -> Json:
    line = _line(side["name"], side["character"][1] if side["character"] else 0, side["roll"] | {"comment": comment})
    line["who"]["sheet"] = side["sheet"]
    return line | {"npc": side["npc"]}


def _request(db: Any, card: int, table: int, draft: Json) -> Json:
    entries, lines = _entries_on(db, card), []
    for seat in draft["seats"]:
        names = {each.id: each.names[0] for each in entries if each.id in seat["entries"]}
        lines.append(_line(seat["name"], seat["character"], draft["roll"]) | {"names": names, "number": seat["number"]})
    return {"game": draft["game"], "lines": lines, "together": draft["together"], "closed": draft["closed"]}


def _contest(db: Any, card: int, table: int, draft: Json) -> Json:
    sides = draft["sides"]
    comment = " · ".join(dict.fromkeys(each["roll"]["comment"] for each in sides if each["roll"]["comment"]))
    lines = [_side(each, comment) for each in sides]

    def likeness(at: int, name: str, author: int | None) -> tuple[bool, ...]:
        """A character may have rolled under a name that they had only for a while."""
        owner, character = sides[at]["character"] or (None, 0)
        is_a_player = not sides[at]["npc"]
        return name == sides[at]["name"], name == _name_now(db, character), is_a_player, owner == author

    for entry in _entries_on(db, card):
        free = [0, 1]
        for name in entry.names:
            at = max((likeness(at, name, entry.author), -at, at) for at in free)[-1]
            free.remove(at)
            lines[at]["names"][entry.id] = name
    return {"game": draft["game"], "lines": lines}


def _worker(db: Any, table: int, author: int | None, name: str) -> int:
    named = _run(db, 'SELECT id FROM "character" WHERE owner_id = ? AND name = ?', author, name)
    seated = _run(db, "SELECT character_id FROM seat WHERE table_id = ? AND person_id = ?", table, author)
    both = [each for each in named if each in seated]
    return next((character for (character,) in (*both, *named, *seated) if character), 0)


def _task(db: Any, card: int, table: int, draft: Json) -> Json:
    task: Json = draft["task"]
    other = task.pop("resisted_by")
    resisting = [_side(other, task["roll"]["comment"])] if other else []
    characters: dict[str, int] = {}
    workers: dict[int, Json] = {}
    for entry in _entries_on(db, card):
        for name in entry.names[:1]:
            if character := characters.setdefault(name, _worker(db, table, entry.author, name)):
                workers.setdefault(character, _line(name, character, task["roll"]))["names"][entry.id] = name
        for line, name in zip(resisting, entry.names[1:], strict=False):
            line["names"][entry.id] = name
    helpers = [{"name": _name_now(db, each), "character": each} for each in draft["helpers"]]
    return task | {"lines": [*resisting, *workers.values()], "helpers": helpers}


def _result(db: Any, card: int, table: int, draft: Json) -> Json:
    entry, lines = draft["entry"], []
    [(game,)] = _run(db, "SELECT ruleset FROM game_table WHERE id = ?", table)
    for ruleset, events in _run(db, "SELECT ruleset, events FROM entry WHERE id = ?", entry):
        game, headings = ruleset, _headings(events)
        for at, (_owner, character) in enumerate(draft["rollers"]):
            found = [each for each in headings if each["who"]["name"] == _name_now(db, character)]
            if len(headings) == len(draft["rollers"]):
                found.append(headings[at])
            for heading in found[:1]:
                name = heading["who"]["name"]
                lines.append(_line(name, character, {"roll": heading["check"]}) | {"names": {entry: name}})
    return {"game": game, "lines": lines, "entry": entry, "in_full": draft["in_full"]}


def up(migrator: Any, db: Any) -> None:
    db.execute_sql("ALTER TABLE entry ADD COLUMN amends_id BIGINT")
    db.execute_sql("CREATE INDEX entry_amending ON entry (amends_id) WHERE amends_id IS NOT NULL")
    _link_fate(db)
    for place, convert in ("asked", _request), ("contest", _contest), ("task", _task), ("tested", _result):
        for card, table, stored in _run(db, "SELECT id, table_id, draft FROM card WHERE place = ?", place):
            draft = convert(db, card, table, json.loads(stored)) | {"card": card}
            written = json.dumps(draft, ensure_ascii=False, separators=(",", ":"))
            _run(db, "UPDATE card SET draft = ? WHERE id = ?", written, card)

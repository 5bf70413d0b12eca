"""Damaged sheets, items, edits and records are read or refused, and whatever is read can be kept."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from core.fight.record import BrokenRecord, replay
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.random_play import random_sheet
from tests.typed_edits import apply_edits
from tgbot.games import custom_items
from tgbot.games.importing import looks_like_a_sheet, read_file, read_text
from tgbot.i18n.language import Words
from tgbot.parsing import sheet_file

TESTS = Path(__file__).parents[2]
FILES = [path for path in sorted((TESTS / "samples").rglob("*.*")) if path.suffix != ".json"]
SHEETS = [path.read_text(encoding="utf-8") for path in FILES if path.suffix != ".pdf"]
ITEMS = [
    "Machete, melee, 2, lethal",
    "Куртка 2/1/1",
    "Hellgun (110m; S/3/-; 1d10+4 E; Pen 3; Clip 40; Reload 2 Full; Reliable)",
    "Тесак 1к10+1 Р, примитивное",
    "Old plate 3 body, 2 arms",
]
EDITS = ["strength 3, dexterity +1, pistol, -knife", "сила воли 5; гуль; клан: Бруха", "ws 40, dodge +10, frag"]
PIECES = [
    *"()[]|:,;/*●○+-#\n\t\0²٣İß\ud800",
    *("", "0", "99", "9" * 5000, "x" * 70, "&#0;", "&#xd800;", "1d10", "(x2)", "Name:", "Skills:", "Armour:", "Notes"),
]
JSON_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    7,
    10**30,
    1.5,
    float("inf"),
    "",
    "x" * 70,
    "\0\ud800",
    "knife",
    [],
    [[]],
    {},
    {"": 1},
]
each_game = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
pytestmark = pytest.mark.parametrize("rounds", [30, pytest.param(300, marks=pytest.mark.long)])


def garbled(text, random):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 1 + len(parts) // 10)):
        at = random.randrange(len(parts))
        parts[at] = random.choice(("", parts[at])) + random.choice(random.choice((PIECES, parts)))
    return "".join(parts)


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutated(text, random):
    document = json.loads(text)
    document.pop("expect", None)
    for _ in range(random.randint(1, 2)):
        everywhere = list(places(document))
        (holder, key), (other, other_key) = random.choice(everywhere), random.choice(everywhere)
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(random.choice([*JSON_VALUES, *[other[other_key]] * 8])))
    return document


def assert_can_be_kept(rules, name, sheet):
    assert read_file(sheet_file.write(rules, name, sheet))[0].sheet == sheet


def assert_read_or_refused(read, given):
    try:
        characters = read(given)
    except Refusal as refusal:
        json.dumps(refusal.details, ensure_ascii=False).encode()
    else:
        for imported in characters:
            assert_can_be_kept(RULESETS[imported.ruleset], imported.name, imported.sheet)
            "".join((*imported.unread, *(doubt.key + doubt.text for doubt in imported.doubts))).encode()


def test_text_sheets(rounds):
    random = Random(1)
    for _ in range(rounds):
        text = garbled(
            f"{random.choice(SHEETS)}\nWeapons: {random.choice(ITEMS)}\nArmour: {random.choice(ITEMS)}", random
        )
        looks_like_a_sheet(text[:200])
        assert_read_or_refused(read_text, text)


def test_bytes(rounds):
    random = Random(2)
    for _ in range(rounds // 3):
        data = bytearray(random.choice(SHEETS).encode(random.choice(("utf-8", "utf-16", "utf-16-be"))))
        for _ in range(3):
            at = random.randrange(len(data))
            data[at : at + 1] = random.randbytes(random.randrange(3))
        assert_read_or_refused(read_file, bytes(data))


def test_pdfs(rounds):
    random = Random(7)
    files = [path.read_bytes() for path in FILES if path.suffix == ".pdf"]
    for _ in range(rounds // 3):
        data = bytearray(random.choice(files))
        for _ in range(3):
            data[random.randrange(len(data))] = random.choice(data)
        assert_read_or_refused(read_file, bytes(data))


def test_actors_and_exports(rounds):
    random = Random(3)
    files = [path.read_bytes() for path in sorted((TESTS / "samples").glob("foundry-*"))]
    files += [sheet_file.write(rules, "Anna", random_sheet(rules, random)) for rules in RULESETS.values()]
    for _ in range(rounds * 2):
        assert_read_or_refused(read_text, json.dumps(mutated(random.choice(files), random)))


@each_game
def test_custom_items(rules, rounds):
    random = Random(4)
    for _ in range(rounds):
        text = garbled(random.choice(ITEMS), random)
        for rack in rules.form.racks:
            try:
                sheet = custom_items.add(rules, rules.form.blank, rack, text)
            except Refusal:
                continue
            assert_can_be_kept(rules, "Anna", sheet)


@each_game
def test_typed_edits(rules, rounds):
    random, sheet = Random(5), rules.form.blank
    for _ in range(rounds):
        # Telegram delivers neither of these.
        text = re.sub("[\0\ud800]", "", garbled(random.choice(EDITS), random))
        with suppress(Refusal):
            sheet = apply_edits(Words("en", rules.id), rules, sheet, text)
        assert_can_be_kept(rules, "Anna", sheet)


@each_game
def test_records(rules, rounds):
    random = Random(6)
    records = [path.read_bytes() for path in sorted((TESTS / "cases" / rules.id).glob("*.json"))]
    for _ in range(rounds):
        with suppress(BrokenRecord):
            replay(RULESETS, mutated(random.choice(records), random)).outcome()

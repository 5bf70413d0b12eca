"""An export imports back unchanged."""

import json
from dataclasses import replace
from random import Random

import pytest

from core.dark_heresy.sheet.gear import Location
from core.dark_heresy.sheet.sheet import Injury
from core.refusal import Refusal, Why
from core.rulesets import RULESETS
from core.vampire.sheet.health import Track
from tests.one_sheet import read_file, read_text
from tests.random_play import random_sheet
from tgbot.games import custom_items
from tgbot.parsing.imported import Imported
from tgbot.parsing.sheet_file import write

VAMPIRE, DARK_HERESY = RULESETS["vampire"], RULESETS["dark_heresy"]
HEAD = {"format": "roundkeeper-sheet", "version": 1, "ruleset": "vampire", "name": "Anna"}


def assert_round_trip(rules, sheet):
    assert read_file(write(rules, "Анна <&>", sheet)) == Imported(rules.id, "Анна <&>", sheet)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_ready_made_and_random_sheets(rules):
    random, form = Random(1), rules.form
    for sheet in form.blank, *form.ready_made.values(), *form.templates.values():
        assert_round_trip(rules, sheet)
    for _ in range(100):
        assert_round_trip(rules, random_sheet(rules, random))


def test_a_vampire_with_a_history():
    sheet = custom_items.add(VAMPIRE, VAMPIRE.form.blank, "weapons", "knife, melee, 4")
    sheet = custom_items.add(VAMPIRE, sheet, "armour", "Куртка 2/1/1")
    worn = replace(sheet, blood=0, damage=Track(1, 2, 3), staked=True, extras={"Стадо": 2}, notes=' a\n"b" 👨‍🔧 ')
    assert_round_trip(VAMPIRE, worn)


def test_an_acolyte_with_a_history():
    sheet = custom_items.add(DARK_HERESY, DARK_HERESY.form.blank, "weapons", "Gun (30m; S/2/-; 1d10 I; Clip 9)")
    sheet = custom_items.add(DARK_HERESY, sheet, "armour", "Plate 3 all")
    injuries = (Injury("fingers_lost", Location.LEFT_ARM, 2),)
    worn = replace(sheet, ammo={"Gun": 0}, jammed=("Gun",), injuries=injuries, wounds_lost=10, critical=3)
    assert_round_trip(DARK_HERESY, replace(worn, skills={"Trade (Cook)": 0}, talents=("Jaded",)))


def test_a_combatants_place_in_a_fight_is_ignored():
    document = HEAD | {"side": "enemies", "npc": True, "conditions": ["bound"]}
    assert read_text(f"```json\n{json.dumps(document)}\n```").sheet == VAMPIRE.form.blank


def test_a_line_above_the_json_is_reported():
    assert read_text(f"// my vampire\n{json.dumps(HEAD, indent=2)}") == Imported(
        "vampire", "Anna", VAMPIRE.form.blank, ("// my vampire",)
    )


def test_nuls_and_lone_surrogates_stay_out():
    imported = read_text(json.dumps(HEAD | {"name": "An\0na\ud800", "notes": "\udc00x", "extras": {"a\0": 1}}))
    assert (imported.name, imported.sheet.notes, imported.sheet.extras) == ("Anna", "x", {"a": 1})


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (json.dumps(HEAD | {"version": 2}), Why.NEWER_FORMAT),
        (json.dumps(HEAD | {"ruleset": ["vampire"]}), Why.BAD_FIELD),
        (json.dumps(HEAD | {"trates": {}}), Why.BAD_FIELD),
        (json.dumps(HEAD | {"blood": 11}), Why.OUT_OF_RANGE),
        (json.dumps(HEAD | {"name": "x" * 65}), Why.BAD_NAME),
        (json.dumps(HEAD)[:-1] + ', "blood": 1, "blood": 2}', Why.BAD_FIELD),
        (json.dumps(HEAD)[:-1], Why.NOT_JSON),
        ('{"a":' * 100 + "1" + "}" * 100, Why.NOT_JSON),
        ('{"a":' * 100_000, Why.NOT_JSON),
    ],
    ids=["newer", "ruleset", "misspelt", "blood", "name", "twice", "cut short", "nested", "absurdly nested"],
)
def test_a_damaged_export_is_refused(text, why):
    with pytest.raises(Refusal) as refused:
        read_text(text)
    assert refused.value.why is why

"""What revision 2 corrects, and that a record with no revision plays as it did in release 0.1."""

import re
from pathlib import Path

import pytest

import core
from core.fight.groups import still_to_act
from core.fight.record import BrokenRecord, replay
from core.fight.revisions import REVISION, Since
from core.refusal import Why
from core.rulesets import RULESETS

ANNA = {"name": "Anna", "side": "party"}
NEXT = {"do": "next"}
START = {"do": "start", "dice": {"initiative:Anna": [1], "initiative:Thug 1": [9]}}


def thugs(count, **fields):
    return [{"name": f"Thug {n + 1}", "side": "enemies", "npc": True, **fields} for n in range(count)]


def replayed(ruleset, combatants, steps, **fields):
    record = {"format": "roundkeeper-fight", "version": 1, "ruleset": ruleset, "combatants": combatants, "steps": steps}
    return replay(RULESETS, record | fields)


@pytest.mark.parametrize("down", [{"staked": True}, {"blood": 0}, {"torpor": True}])
def test_nobody_in_torpor_notices_an_ambush(down):
    everyone, ambush = [ANNA | down, *thugs(1)], {"do": "ambush", "by": ["Thug 1"], "targets": ["Anna"]}
    assert replayed("vampire", everyone, [ambush], revision=2).outcome()["turn"] == "Thug 1"
    assert replayed("vampire", everyone, [ambush | {"dice": {"notice:Anna": [8, 8]}}]).outcome()["turn"] is None


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(("fields", "attackers"), [({"revision": 2}, [1, 3]), ({}, [1, 2, 3])])
@pytest.mark.parametrize("then", [[], [{"do": "group", "members": ["Thug 2"], "name": "Thug"}]])
def test_whoever_changed_sides_is_left_out_of_all_attack(ruleset, fields, attackers, then):
    steps = [START, {"do": "change_side", "who": "Thug 2", "side": "party"}, *(then if fields else [])]
    fight = replayed(ruleset, [ANNA, *thugs(3, group="Thug")], steps, **fields).fight
    assert [who.name for who in still_to_act(RULESETS[ruleset], fight)] == [f"Thug {n}" for n in attackers]


@pytest.mark.parametrize(
    ("fields", "turns", "first_acts_in"), [({"revision": 2}, 3, 4), ({"revision": 2}, None, 2), ({}, 3, 2)]
)
@pytest.mark.parametrize("at_the_start", [[], ["Anna"]])
def test_a_timed_surprise_lasts_its_turns(fields, turns, first_acts_in, at_the_start):
    steps = [{"do": "effect", "who": "Anna", "name": "surprised", "rounds": turns}, START | {"surprised": at_the_start}]
    played = replayed("dark_heresy", [ANNA, *thugs(1)], [*steps, *[NEXT] * 5], **fields).played
    annas_turns = (each.fight for each in played if each.fight.actor and each.fight.actor.name == "Anna")
    assert next(annas_turns).round == first_acts_in


def test_a_later_revision_is_refused():
    with pytest.raises(BrokenRecord) as broken:
        replayed("vampire", [ANNA], [], revision=REVISION + 1)
    assert broken.value.refusal.why is Why.NEWER_FORMAT


def test_the_rules_ask_for_every_correction_and_only_by_name():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(core.__file__).parent.rglob("*.py"))
    table = {name: revision for name, revision in vars(Since).items() if name.isupper()}
    assert not re.findall(r"revision (?:[<>]=?|[=!]=) \d", source)
    assert set(re.findall(r"revision (?:>=|<) Since\.(\w+)", source)) == set(table)
    assert max(table.values()) == REVISION

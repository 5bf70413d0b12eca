"""Vampire on the line: random play, Auto, and the forecast."""

from collections import Counter
from random import Random

import pytest

from core.auto.autoplay import next_step
from core.fight.codec import write_step
from core.fight.distance import Place, apart
from core.fight.engine import apply, new_fight
from core.fight.events import Moved
from core.rulesets import RULESETS
from core.vampire.combat.movement import speeds
from core.vampire.events import Declared
from tests.core.test_forecast import fight_of, forecast
from tests.random_play import WildDice, random_step

RULES = RULESETS["vampire"]
SWORDSMAN = {"kind": "mortal", "traits": {"strength": 3, "dexterity": 2, "melee": 3}, "weapons": ["sword"]}
RIFLEMAN = {"kind": "mortal", "traits": {"dexterity": 3, "wits": 2, "firearms": 3}, "weapons": ["assault_rifle"]}
KNIFEMAN = {"kind": "mortal", "traits": {"strength": 3, "dexterity": 2, "melee": 2}, "weapons": ["knife"]}


def plays(seed):
    random, fight, used = Random(seed), new_fight(RULES, {}), Counter()
    for _ in range(90):
        if fight.combatants[3:] and not fight.has_distances:
            step = Place({who.name: random.choice((0, 2, 9, 16, 45)) for who in fight.combatants})
        else:
            step = RULES.automatic(fight) or random_step(RULES, fight, random, used)
        played = apply(RULES, fight, step, WildDice(random))
        yield fight, played
        fight = played.fight


@pytest.mark.long
def test_nobody_moves_further_than_their_turn_allows_or_strikes_from_out_of_reach():
    seen = Counter()
    for seed in range(12):
        covered, allowed = Counter(), Counter()
        for before, played in plays(seed):
            if not before.has_distances or isinstance(played.step, Place):
                continue
            for was in before.combatants:
                who, turn = played.fight.get(was.id), (before.round, was.id)
                if who and who.at != was.at:
                    assert was.id == before.actor.id
                    free, running = speeds(was)
                    ran = any(isinstance(each, Moved) and each.pace == "run" for each in played.events)
                    allowed[turn] = max(allowed[turn], free) + ran * (running - free)
                    covered[turn] += abs(who.at - was.at)
                    assert covered[turn] <= allowed[turn]
                    seen["moves"] += 1
            for each in played.events:
                if isinstance(each, Declared) and "thrown" not in each.options and played.step.do != "all_attack":
                    by, target = played.fight.named(each.by.name), played.fight.named(each.target.name)
                    weapon = before[by.id].sheet.arsenal.get(each.weapon)
                    if not (weapon and weapon.skill == "firearms"):
                        assert apart(by, target) <= 1
                        seen["blows"] += 1
    assert min(seen["moves"], seen["blows"]) > 20


def auto(own, *enemies):
    others = [{"name": name, "side": "enemies", "npc": True, **each} for name, each in zip("BC", enemies, strict=False)]
    dice = {"initiative:A": [10], **{f"initiative:{each['name']}": [2 - at] for at, each in enumerate(others)}}
    _, fight = fight_of(
        "vampire", {"name": "A", "side": "party", "at": 0, **own}, *others, steps=[{"do": "start", "dice": dice}]
    )
    return [write_step(next_step(RULES, fight, Random(seed))) for seed in range(6)]


ARMED = {"traits": {"strength": 4, "dexterity": 3, "melee": 3, "firearms": 2}, "weapons": ["sword", "pistol"]}
NIMBLE = {"traits": {"dexterity": 5, "wits": 5}, "kind": "mortal"}


@pytest.mark.parametrize(
    ("own", "enemies", "expected"),
    [
        (SWORDSMAN, [{"at": 40}, {"at": 12}], {"do": "attack", "target": "C"}),
        (SWORDSMAN, [{"at": 60}, {"at": -40}], {"do": "move", "pace": "run", "towards": "C"}),
        (SWORDSMAN | {"damage": {"bashing": 4}}, [{"at": 60}], {"do": "move", "pace": "walk"}),
        (RIFLEMAN, [{"at": 1}], {"weapon": "assault_rifle"}),
        (RIFLEMAN, [{"at": 700}], {"do": "move", "pace": "run"}),
        (ARMED, [{"at": 10, "kind": "mortal"}], {"weapon": "sword"}),
        (ARMED, [{"at": 20, "kind": "mortal"}], {"weapon": "pistol"}),
        (ARMED, [{"at": 70, "kind": "mortal"}], {"do": "move", "pace": "run"}),
        (ARMED, [NIMBLE | {"at": 3}], {"weapon": "pistol"}),
        (ARMED, [NIMBLE | {"at": 2}], {"weapon": "sword"}),
        ({"traits": {"strength": 3}}, [{"at": 5}], {"weapon": "unarmed"}),
        ({"traits": {"strength": 3}, "npc": True}, [{"at": 5}], {"weapon": "fangs"}),
    ],
)
def test_what_auto_does(own, enemies, expected):
    assert all(expected.items() <= step.items() for step in auto(own, *enemies))


def test_two_swordsmen_apart_come_to_an_end():
    sides = {"name": "A", "side": "party", "at": 0}, {"name": "B", "side": "enemies", "at": 20}
    assert forecast(*fight_of("vampire", *(side | SWORDSMAN for side in sides)), 100).undecided < 0.05


@pytest.mark.long
def test_a_riflemans_chance_rises_with_the_distance():
    def chance(metres):
        thugs = ({"name": name, "side": "enemies", "npc": True, "at": metres, **KNIFEMAN} for name in "BCD")
        return forecast(*fight_of("vampire", {"name": "A", "side": "party", **RIFLEMAN}, *thugs), 150).wins["party"]

    near, far, farthest = map(chance, (5, 80, 200))
    assert near + 0.1 < far < farthest - 0.1

"""Auto's choices: in states from random play, and in the cases that the GM's guide names."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from core.auto.autoplay import next_step
from core.auto.forecast import play_out
from core.dice.source import RandomDice
from core.fight import declaring
from core.fight.codec import write_step
from core.fight.contract import Attack
from core.fight.engine import apply, new_fight, play
from core.fight.turns import Next
from core.frozen import replace
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet.sheet import Effect
from tests.core.test_forecast import fight_of
from tests.long_runs import mostly_long
from tests.random_play import WildDice, random_step

STEPS = {
    "vampire": {"attack", "next", "run", "pursue", "grapple"},
    "dark_heresy": {"attack", "next", "grapple", "react", "decide", "stand", "extinguish"},
}
RARE_STEPS = {"free_attack", "ready", "reload", "clear_jam", "catch", "move"}
PLAIN_MODES = {"standard", "semi_auto", "full_auto", "multiple", "two_weapons"}


def random_states(rules, seeds):
    used = Counter()
    for seed in seeds:
        random, fight = Random(seed), new_fight(rules, {})
        for _ in range(60):
            fight = play(rules, fight, [random_step(rules, fight, random, used)], WildDice(random))[-1].fight
            yield fight


def points(who):
    return [getattr(who.sheet, each, None) for each in ("blood", "willpower_spent", "fate", "fate_spent")]


def assert_within_limits(rules, fight, step):
    if target := getattr(step, "target", ""):
        target = fight.named(target)
        assert target.side != fight.actor.side
        assert target.sheet.status == "active"
        assert not target.has("helpless")
    if isinstance(step, Attack):
        chosen = {option: value for option, value in vars(step.options).items() if value}
        assert chosen.keys() <= {"mode", "range", "aim"}
        assert chosen.get("mode", "standard") in PLAIN_MODES | ({"charge"} if fight.has_distances else set())
        assert chosen.get("range") != "point_blank"


@pytest.mark.parametrize("rules", mostly_long(RULESETS.values()), ids=RULESETS)
def test_there_is_always_a_legal_step_that_spends_nothing_and_spares_the_fallen(rules):
    taken, random = set(), Random(0)
    for fight in random_states(rules, range(18)):
        for _ in range(3):
            step = next_step(rules, fight, random)
            if step is None:
                assert fight.waited_for is None
                break
            assert_within_limits(rules, fight, step)
            after, who = apply(rules, fight, step, WildDice(random)).fight, fight.waited_for
            # Fate that was set aside in the lobby, and powers that are kept up, are paid for as turns begin.
            assert points(after[who.id]) == points(who) or after.round != fight.round
            taken.add(step.do)
            fight = after
    assert STEPS[rules.id] <= taken <= STEPS[rules.id] | RARE_STEPS


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_any_fight_can_be_played_out(rules):
    for fight in list(random_states(rules, range(20, 24)))[::12]:
        end, rounds = play_out(rules, fight, Random(0))
        assert end.question is None
        assert len({who.side for who in end.combatants if rules.tactic.can_fight(who)}) < 2 or rounds >= 50


@pytest.mark.long
def test_in_vampire_no_weapon_has_a_higher_mean_damage_while_no_effect_is_in_play():
    rules, compared = RULESETS["vampire"], 0
    for fight in random_states(rules, range(30, 36)):
        attack = next_step(rules, fight, Random(0))
        if isinstance(attack, Attack) and not fight.actor.effects and not fight.named(attack.target).effects:
            for other in declaring.weapons(rules, fight, attack):
                if fight.actor.npc or other.weapon != "fangs":
                    assert other.with_odds(fight).mean_damage <= attack.with_odds(fight).mean_damage + 1e-9
                compared += other != attack
    assert compared > 50


def test_in_dark_heresy_the_estimate_is_close_to_the_exact_odds():
    rules = RULESETS["dark_heresy"]
    for sheet in rules.form.ready_made.values():
        for theirs in list(rules.form.templates.values())[:3]:
            fight = on_turn("dark_heresy", {})
            a, b = fight.combatants[:2]
            fight = replace(
                fight, combatants=(replace(a, sheet=replace(sheet, stance=a.sheet.stance)), replace(b, sheet=theirs))
            )
            attack = next_step(rules, fight, Random(0))
            # There are no exact odds for a grenade or a flamer.
            if chosen := attack.with_odds(fight).mean_damage:
                chosen *= 2 if attack.options.mode in ("multiple", "two_weapons") else 1
                for other, mode in product(declaring.weapons(rules, fight, attack), ("standard", "full_auto")):
                    with suppress(Refusal):
                        assert chosen >= 0.85 * (other.set(mode=mode).with_odds(fight).mean_damage or 0)


def on_turn(game, fields, *effects):
    """A's turn, against B and C."""
    start = {"do": "start", "dice": {"initiative:A": [10], "initiative:B": [2], "initiative:C": [1]}}
    others = [{"name": name, "side": "enemies", "npc": True} for name in "BC"]
    _, fight = fight_of(game, {"name": "A", "side": "party", **fields}, *others, steps=[start])
    return replace(fight, combatants=(replace(fight.actor, effects=effects), *fight.combatants[1:]))


RIFLE = {"weapons": ["autogun", "knife"], "traits": {"ballistic_skill": 45}}
SWORD = {"weapons": ["stub_revolver", "chainsword"], "traits": {"weapon_skill": 50}}


@pytest.mark.parametrize(
    ("game", "fields", "effects", "expected"),
    [
        ("vampire", {}, [Effect("rotschreck", source="A")], {"do": "run"}),
        ("vampire", {}, [Effect("frenzy", source="A")], {"do": "attack"}),
        ("vampire", {}, [Effect("bound")], {"do": "next"}),
        ("vampire", {"bonds": {"B": 2}}, [], {"do": "attack", "target": "C"}),
        ("vampire", {"damage": {"bashing": 7}}, [], {"do": "next"}),
        ("dark_heresy", RIFLE, [], {"weapon": "autogun", "mode": "full_auto"}),
        ("dark_heresy", RIFLE | {"ammo": {"autogun": 0}}, [], {"do": "reload"}),
        ("dark_heresy", RIFLE | {"jammed": ["autogun"]}, [], {"do": "clear_jam"}),
        ("dark_heresy", SWORD | {"ammo": {"stub_revolver": 0}}, [], {"weapon": "chainsword"}),
        ("dark_heresy", SWORD | {"talents": ["swift_attack"]}, [], {"mode": "multiple"}),
        ("dark_heresy", RIFLE, [Effect("panicked")], {"weapon": "autogun"}),
        ("dark_heresy", RIFLE, [Effect("prone")], {"do": "stand"}),
        ("dark_heresy", RIFLE, [Effect("prone"), Effect("on_fire")], {"do": "extinguish"}),
    ],
)
def test_what_it_does(game, fields, effects, expected):
    step = write_step(next_step(RULESETS[game], on_turn(game, fields, *effects), Random(0)))
    assert expected.items() <= (step | step.get("options", {})).items()


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_it_picks_a_target_at_random_and_keeps_it_until_it_falls(rules):
    def targets(fight):
        return {next_step(rules, fight, Random(seed)).target for seed in range(12)}

    fight = on_turn(rules.id, {})
    assert targets(fight) == {"B", "C"}
    (a, b, c), attack = fight.combatants, declaring.declare(rules, fight, fight.actor, "C")
    a = replace(a, last_attack=apply(rules, fight, attack, RandomDice(Random(0))).fight[a.id].last_attack)
    assert targets(replace(fight, combatants=(a, b, c))) == {"C"}
    assert targets(replace(fight, combatants=(a, b, replace(c, effects=(Effect("stunned"),))))) == {"B"}


@pytest.mark.parametrize("condition", ["helpless", "stunned", "sobbing", "unresponsive"])
def test_turns_stop_when_everyone_is_out_for_good(condition):
    rules, fight = RULESETS["dark_heresy"], on_turn("dark_heresy", {})
    fight = replace(fight, combatants=tuple(replace(who, effects=(Effect(condition),)) for who in fight.combatants))
    assert not any(map(rules.standing, fight.combatants))
    assert all(map(rules.tactic.fallen, fight.combatants))
    assert apply(rules, fight, Next(), RandomDice(Random(0))).fight.actor is None

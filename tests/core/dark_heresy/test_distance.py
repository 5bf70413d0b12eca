from collections import Counter
from random import Random

import pytest

from core.auto import planning
from core.auto.autoplay import next_step, wishes
from core.auto.following import follow
from core.auto.orders import Orders, Plan
from core.dark_heresy.combat import tactic
from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.combat.movement import MoveAction, stride
from core.dark_heresy.events import Declared, Deed
from core.dice.source import ExtremeDice
from core.fight import declaring
from core.fight.codec import write_step
from core.fight.distance import NoWay, Place, apart
from core.fight.engine import apply, new_fight, play
from core.fight.groups import AllAttack
from core.fight.record import replay, write_played, write_record
from core.fight.revisions import REVISION
from core.fight.roster import Edit
from core.fight.rulings import Afflict
from core.fight.turns import Next
from core.frozen import replace
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.core.test_forecast import fight_of, forecast
from tests.random_play import WildDice, random_step

RULES = RULESETS["dark_heresy"]
MISSES = ExtremeDice(highest=True)


def pc(name, at, *weapons, **fields):
    return {"name": name, "side": "party", "at": at, "weapons": weapons, **fields}


def npc(name, at, *weapons, **fields):
    return pc(name, at, *weapons, **fields) | {"side": "enemies", "npc": True}


def begun(*combatants, revision=REVISION):
    """They act in the order given."""
    dice = {f"initiative:{who['name']}": [10 - 2 * at] for at, who in enumerate(combatants)}
    _, fight = fight_of("dark_heresy", *combatants, steps=[{"do": "start", "dice": dice}])
    return replace(fight, revision=revision)


def declared(fight, target, *how):
    return declaring.declare(RULES, fight, fight.actor, target, *how)


def after(fight, *steps):
    return play(RULES, fight, steps, MISSES)[-1].fight


def auto(fight):
    step = write_step(next_step(RULES, fight, Random(0)))
    return step | step.get("options", {})


@pytest.mark.parametrize(("at", "mode", "closes"), [(1, "standard", 0), (4, "standard", 3), (10, "charge", 9)])
def test_the_likeliest_attack_closes_in(at, mode, closes):
    fight = begun(pc("A", 0, "sword"), npc("B", at))
    attack = declared(fight, "B")
    assert (attack.options.mode, attack.declared(fight).closes) == (mode, closes)


@pytest.mark.parametrize(
    ("at", "weapon", "why"),
    [(11, None, NoWay.OUT_OF_REACH), (11, "sword", NoWay.OUT_OF_REACH), (401, "lasgun", NoWay.BEYOND_RANGE)],
)
def test_a_target_that_is_too_far_is_refused_as_such(at, weapon, why):
    with pytest.raises(Refusal) as refused:
        declared(begun(pc("A", 0, weapon or "sword"), npc("B", at)), "B", weapon)
    assert refused.value.why is why


def test_again_after_a_charge_is_a_standard_attack():
    fight = begun(pc("A", 0, "sword"), npc("B", 8))
    fight = after(fight, declared(fight, "B"), Next())
    assert declaring.again(RULES, fight, fight.actor).options.mode == "standard"


def test_what_is_worked_out_is_named_and_not_offered():
    fight = begun(pc("A", 19, "sword"), pc("C", 0, "lasgun"), npc("B", 20))
    fight = after(fight, declared(fight, "B"))
    attack = declared(fight, "B")
    assert attack.declared(fight).options == ("short", "into_melee")
    assert not RULES.options(fight, attack).keys() & {"range", "into_melee", "outnumbering"}


def test_a_gun_with_no_range_has_the_usual_one_of_its_class():
    gun = {"id": "Zip", "kind": "pistol", "dice": 1, "sides": 10, "plus": 0, "damage": "impact"}
    gun |= {"rate": [1, 0, 0], "clip": 1}
    fight = begun(pc("A", 0, gun), npc("B", 120), npc("C", 121))
    assert [who.name for who in declaring.targets(RULES, fight, fight.actor)] == ["B"]


@pytest.mark.parametrize(("by_a_player", "asked"), [(True, "A"), (False, None)])
def test_only_a_player_is_asked_about_a_free_attack(by_a_player, asked):
    fight = begun(pc("A", 0, "sword", npc=not by_a_player), npc("B", 1))
    fight = after(fight, declared(fight, "B"), MoveAction("B", "run", away_from="A"))
    assert (fight.question and fight.waited_for.name) == asked
    if asked:
        assert auto(fight) == {"do": "free_attack", "by": "A", "weapon": "sword"}
        fight = after(fight, next_step(RULES, fight, Random(0)))
    assert (fight.named("A").attacks, fight.named("B").at) == (2, 19)


def test_a_blast_ticks_everyone_within_its_radius_afresh():
    fight = begun(pc("A", 0, "frag_grenade"), pc("D", 6), npc("B", 10), npc("C", 14), npc("E", 15))
    attack = declared(fight, "B", "frag_grenade")
    assert (attack.also, attack.friends_caught(fight)) == (("D", "C"), ("D",))
    assert [who.name for who in declaring.further_targets(RULES, fight, attack)] == ["C", "D"]
    assert replace(attack, also=("C",)).friends_caught(fight) == ()
    moved = after(fight, Place({"B": 3, "D": -9}))
    assert attack.afresh(moved).friends_caught(moved) == attack.afresh(moved).also == ("A",)


def test_someone_spared_by_a_planned_blast_stays_spared_under_a_new_name():
    fight = begun(pc("A", 0, "frag_grenade"), pc("D", 6), npc("B", 10))
    plan = planning.given(RULES, fight, Plan.of(replace(declared(fight, "B", "frag_grenade"), also=())))
    renamed = after(fight, Edit("D", "Dara", fight.named("D").sheet))
    orders, _ = follow(RULES, Orders({fight.actor.id: plan}), fight, renamed)
    assert planning.step_now(RULES, renamed, renamed.actor, orders.plan_of(renamed.actor)).also == ()


def test_those_ticked_for_a_blast_are_not_carried_over_to_a_burst():
    fight = begun(pc("A", 0, "frag_grenade", "heavy_stubber"), pc("D", 9), npc("B", 10))
    assert declaring.rearm(RULES, fight, declared(fight, "B", "frag_grenade"), "heavy_stubber").also == ()


def test_all_attack_closes_in_and_leaves_a_blast_that_would_catch_a_friend_to_the_gm():
    members = npc("B", 8, "sword", group="G"), npc("C", 20, "frag_grenade", group="G")
    _, fight = fight_of("dark_heresy", *members, pc("A", 0))
    fight = apply(RULES, fight, RULES.start(), WildDice(Random(1))).fight
    fight = fight if fight.actor.npc else after(fight, Next())
    played = apply(RULES, fight, AllAttack("B", ("A",), "frag_grenade"), MISSES)
    attacks = [(each.closes, len(each.targets)) for each in played.events if isinstance(each, Declared)]
    assert attacks == [(7, 1)]
    assert played.fight.actor.name == "C"


def shot_from(*how, revision=REVISION):
    """With no distances, A has shot at B, and it is B's turn."""
    fight = begun(pc("A", None, "laspistol"), npc("B", None, "lasgun"), npc("C", None), revision=revision)
    # 100 would jam the gun.
    fight = after(fight, declared(fight, "B", "laspistol", *how))
    return replace(
        fight, combatants=tuple(replace(who, sheet=replace(who.sheet, jammed=())) for who in fight.combatants)
    )


@pytest.mark.parametrize(
    ("how", "theirs", "ours", "metres"),
    [((None, ["long"]), "long", "long", 61), ((40,), "short", "normal", 40), ((), "normal", "normal", None)],
)
def test_a_chosen_range_holds_between_those_two_only(how, theirs, ours, metres):
    fight = shot_from(*how)
    assert declared(fight, "A", "lasgun").options.range == auto(fight).get("range", "normal") == theirs
    assert RULES.known_apart(fight, declared(fight, "A", "unarmed")) == metres
    assert RULES.known_apart(fight, declared(fight, "A", "lasgun")) is None
    fight = after(fight, Next(), Next())
    assert [declared(fight, each, "laspistol").options.range for each in "BC"] == [ours, "normal"]


def test_metres_that_a_charge_would_cross_are_no_obstacle():
    fight = shot_from(10)
    assert RULES.known_apart(fight, declared(fight, "A", "unarmed")) is None


@pytest.mark.parametrize("strength", [25, 55])
def test_the_metres_of_an_npcs_long_throw_do_not_tell_its_strength(strength):
    fight = begun(npc("A", None, "frag_grenade", traits={"strength": strength}), pc("B", None))
    fight = after(fight, declared(fight, "B", "frag_grenade", None, ["long"]))
    assert RULES.known_apart(fight, Attack("B", "A", "unarmed")) == 19


def test_an_attacks_own_metres_must_agree_with_the_distances():
    fight = begun(pc("A", 0, "lasgun"), npc("B", 40))
    with pytest.raises(Refusal) as refused:
        Attack("A", "B", "lasgun", metres=300).declared(fight)
    assert (refused.value.why, refused.value.details["metres"]) == (NoWay.ELSEWHERE, 40)
    assert Attack("A", "B", "lasgun", metres=300).afresh(fight).declared(fight).options == ("short",)


def test_coming_to_blows_ends_a_chosen_range():
    fight = shot_from(70)
    fight = after(fight, declared(fight, "A", "unarmed"), Next())
    assert declared(fight, "B", "laspistol").options.range == "normal"


def test_before_revision_3_the_last_range_holds_for_any_target():
    fight = after(shot_from(70, revision=2), Next(), Next())
    assert declared(fight, "C", "laspistol").options.range == "long"


DUELLIST = {"traits": {"weapon_skill": 60, "ballistic_skill": 35}}


@pytest.mark.parametrize(
    ("combatants", "expected"),
    [
        ([pc("A", 0, "sword"), npc("B", 30), npc("C", -20)], {"do": "move", "pace": "run", "towards": "C"}),
        ([pc("A", 0, "sword"), npc("B", 30), npc("C", 8)], {"target": "C", "mode": "charge"}),
        ([pc("A", 0, "laspistol"), npc("B", 200)], {"do": "move", "towards": "B"}),
        ([pc("A", 0, "lasgun"), npc("B", 350), npc("C", 40)], {"weapon": "lasgun", "target": "C"}),
        ([pc("A", 0, "lasgun", "knife"), npc("B", 40)], {"weapon": "lasgun"}),
        ([pc("A", 0, "laspistol", "chainsword", **DUELLIST), npc("B", 40)], {"do": "move"}),
        ([pc("A", 0, "frag_grenade"), npc("B", 12)], {"do": "move"}),
        ([npc("A", 0, "frag_grenade"), pc("B", 12), pc("C", 14)], {"weapon": "frag_grenade"}),
        ([npc("A", 0, "frag_grenade"), pc("B", 12), npc("C", 16)], {"do": "move"}),
        ([npc("A", 0, "frag_grenade"), pc("B", 4)], {"weapon": "unarmed"}),
    ],
)
def test_what_auto_does(combatants, expected):
    assert expected.items() <= auto(begun(*combatants)).items()


def test_only_panic_makes_auto_back_away():
    fight = after(begun(pc("A", 0, "lasgun"), npc("B", 9)), Afflict("A", "panicked", 3))
    assert auto(fight) == {"do": "move", "by": "A", "pace": "run", "away_from": "B"}


def test_whoever_panics_at_the_end_of_the_line_does_not_turn_and_run_at_the_enemy():
    fight = after(begun(pc("A", -1000, "sword"), npc("B", 9)), Afflict("A", "panicked", 3))
    assert auto(fight) == {"do": "next"}


def test_auto_takes_no_step_towards_a_horror_that_it_recoils_from():
    fight = begun(pc("A", 0, "sword"), npc("B", 9, creature_traits={"fear": 1}))
    assert auto(after(fight, Afflict("A", "recoiling"))) == {"do": "next"}


@pytest.mark.long
def test_two_swordsmen_20_metres_apart_settle_it():
    assert forecast(*fight_of("dark_heresy", pc("A", 0, "sword"), npc("B", 20, "sword")), 60).undecided < 0.05


@pytest.mark.long
def test_a_riflemans_chance_rises_with_the_distance():
    def chance(metres):
        thugs = (npc(name, metres, "knife", wounds=6) for name in "BC")
        rifleman = pc("A", 0, "lasgun", traits={"ballistic_skill": 55})
        return forecast(*fight_of("dark_heresy", rifleman, *thugs), 50).wins["party"]

    assert chance(5) + 0.1 < chance(80) < chance(300) - 0.05


def random_plays(seed):
    """Each step of a fight with distances, by hand or on Auto, with the fight that it found."""
    random, fight, used = Random(seed), new_fight(RULES, {}), Counter()
    for _ in range(130):
        if fight.combatants[3:] and (not fight.has_distances or random.random() < 0.04):
            step = Place({who.name: random.choice((0, 1, 2, 4, 9, 25)) for who in fight.combatants})
        else:
            step = (random.random() < 0.4 and next_step(RULES, fight, random)) or random_step(
                RULES, fight, random, used
            )
        for played in play(RULES, fight, [step], WildDice(random)):
            yield fight, played
            fight = played.fight


@pytest.fixture(scope="module")
def fights():
    return [list(random_plays(seed)) for seed in range(8)]


def hurled(played):
    return {each.who.name for each in played.events if getattr(each, "what", None) is Deed.HURLED}


@pytest.mark.long
def test_nobody_moves_further_than_their_turn_allows(fights):
    moves = 0
    for plays in fights:
        covered = Counter()
        for before, played in plays:
            if played.step.do in ("place", "retry") or not before.has_distances:
                continue
            for was in before.combatants:
                who = played.fight.get(was.id)
                if who and who.at != was.at and who.name not in hurled(played):
                    moves += 1
                    covered[who.id, before.round] += abs(who.at - was.at)
                    strides = 3 if played.step.do in ("attack", "grapple") else 6
                    assert abs(who.at - was.at) <= strides * stride(was.sheet)
                    # A Half action that was delayed falls in the next round.
                    assert covered[who.id, before.round] <= 7 * stride(was.sheet)
    assert moves > 30


def test_nobody_strikes_from_out_of_reach(fights):
    blows = 0
    for before, played in (each for plays in fights for each in plays if each[0].has_distances):
        for event in played.events if played.step.do != "retry" and not hurled(played) else ():
            if isinstance(event, Declared):
                by, target = before.named(event.by.name), before.named(event.targets[0].name)
                if played.step.do == "all_attack" and target.group:
                    # One of the group itself may have moved earlier in the step.
                    continue
                weapon = by.sheet.arsenal.get(event.weapon)
                if weapon is None or weapon.melee:
                    blows += 1
                    assert apart(by, target) - event.closes <= 1
                    assert not event.closes or not by.sheet.stance.melee
                elif by.sheet.stance.melee:
                    assert (weapon.kind, apart(by, target) <= 1) == ("pistol", True)
    assert blows > 30


def test_melee_is_mutual_and_within_reach(fights):
    pairs = 0
    for fight in (played.fight for plays in fights for _, played in plays):
        for who in fight.combatants:
            for other in map(fight.__getitem__, who.sheet.stance.melee):
                pairs += 1
                assert who.id in other.sheet.stance.melee
                assert (apart(who, other) <= 1, other.sheet.status, other.fled) == (True, "active", False)
    assert pairs > 100


def test_records_replay(fights):
    for plays in fights:
        record = write_record(RULES, {}, [write_played(played) for _, played in plays])
        ours, theirs = plays[-1][1].fight, replay(RULESETS, record).fight
        assert [(who.at, RULES.outcome(who), RULES.relations(theirs, who)) for who in theirs.combatants] == [
            (who.at, RULES.outcome(who), RULES.relations(ours, who)) for who in ours.combatants
        ]


def test_auto_never_catches_its_own_side_and_distance_reaches_a_ranking_only_through_its_key(fights, monkeypatch):
    ways, grounds = tactic._ways, set()

    def checked(fight, by, target, ground):
        grounds.add(ground)
        assert ways(fight, by, target, ground) == tactic._ranked(fight.revision, by, target, ground)
        return ways(fight, by, target, ground)

    monkeypatch.setattr(tactic, "_ways", checked)
    for fight in (played.fight for plays in fights[:3] for _, played in plays):
        for step in wishes(RULES, fight, Random(0)):
            assert not (isinstance(step, Attack) and step.friends_caught(fight))
    assert len(grounds) > 10

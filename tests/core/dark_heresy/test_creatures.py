"""Creature traits, range in metres, and what revision 2 corrects in combat."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from core.dark_heresy.checks.d100 import target_number
from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.combat.damage import soak
from core.dark_heresy.combat.ranges import NoReach
from core.dark_heresy.combat.turn import NoAction
from core.dark_heresy.events import Declared
from core.dark_heresy.sheet.armoury import WEAPONS
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Location, Quality
from core.dark_heresy.sheet.sheet import Sheet
from core.fight import declaring
from core.fight.engine import new_fight, play
from core.fight.record import BrokenRecord, replay
from core.fight.roster import Edit, Join
from core.fight.sums import total
from core.refusal import Refusal
from core.rulesets import RULESETS
from tests.random_play import WildDice, random_step

RULES = RULESETS["dark_heresy"]
START = {"do": "start", "dice": {"initiative:Anna": [9], "initiative:It": [1]}}
DAEMON = {"daemonic": 1, "natural_armour": 2}


def fought(*steps, anna=(), it=(), revision=2):
    """Anna acts first."""
    combatants = [
        {"name": "Anna", "side": "party", "weapons": ["lasgun", "club"], **dict(anna)},
        {"name": "It", "side": "enemies", "npc": True, **dict(it)},
    ]
    record = {"format": "roundkeeper-fight", "version": 1, "ruleset": "dark_heresy", "revision": revision}
    return replay(RULESETS, record | {"combatants": combatants, "steps": [START, *steps]})


def sheet(result, name="It"):
    return result.fight.named(name).sheet


def hit(weapon, *, roll=4, by="Anna", target="It", dice=(), **options):
    """An attack on the body that the target lets land."""
    attack = {"do": "attack", "by": by, "target": target, "weapon": weapon, "options": options}
    return [attack | {"dice": {"attack": [roll]}}, {"do": "react", "by": target, "with": "none", "dice": dict(dice)}]


def step(do, **dice):
    return {"do": do, "dice": {purpose.replace("_It", ":It"): [face] for purpose, face in dice.items()}}


def terms(result, weapon, **options):
    declared = Attack("Anna", "It", weapon).set(**options).declared(result.fight)
    return {term.key: term.value for term in declared.terms}


def having(*traits, **fields):
    return {"creature_traits": dict.fromkeys(traits, 1), **fields}


def gun(*qualities):
    return vars(replace(WEAPONS["lasgun"], id="relic", qualities=qualities))


@pytest.mark.parametrize(
    ("qualities", "attacker", "unnatural", "expected"),
    [
        ((), (), 1, {"natural_armour": -2, "toughness_bonus": -4, "daemonic": -4}),
        ((), (), 2, {"natural_armour": -2, "toughness_bonus": -8, "daemonic": -4}),
        ((Quality.PSYCHIC,), (), 1, {"natural_armour": -2, "toughness_bonus": -4}),
        ((Quality.FORCE,), (), 1, {"natural_armour": -2, "toughness_bonus": -4}),
        ((Quality.HOLY, Quality.PRIMITIVE), (), 1, {"natural_armour": -2, "toughness_bonus": -4}),
        ((), ("daemonic", "warp_weapon"), 1, {"natural_armour": -2, "warp_weapon": 2, "toughness_bonus": -4}),
    ],
)
def test_a_daemons_soak_is_named_terms(qualities, attacker, unnatural, expected):
    daemon = Sheet(traits={"toughness": 44}, unnatural={"toughness": unnatural}, creature_traits=DAEMON)
    weapon = replace(WEAPONS["lasgun"], qualities=qualities)
    assert {
        each.key: each.value for each in soak(daemon, weapon, Location.HEAD, far=False, creature=attacker)
    } == expected


@pytest.mark.parametrize(("weapon", "lost"), [("lasgun", 3), (gun("psychic"), 7)])
def test_thirteen_damage_to_a_daemon_and_its_instability(weapon, lost):
    it = {
        "traits": {"toughness": 40, "willpower": 40},
        "wounds": 20,
        "creature_traits": DAEMON | {"warp_instability": 1},
    }
    # The 99 fails to confirm Righteous Fury.
    shot = hit(weapon if weapon == "lasgun" else "relic", dice={"damage": [10], "fury": [99]})
    given = {"anna": {"weapons": [weapon]}, "it": it}
    assert sheet(fought(*shot, **given)).wounds_lost == lost
    idle = (*shot, step("next"), step("next", warp_instability_It=63))
    assert sheet(fought(*idle, step("next"), step("next"), **given)).wounds_lost == lost + 3
    assert sheet(fought(*idle, anna=given["anna"], it=it | {"wounds": lost + 3})).dead


def test_doing_harm_spares_the_test_of_instability():
    steps = (*hit("lasgun", dice={"damage": [5]}), step("next"))
    steps += (*hit("natural_weapons", by="It", target="Anna", dice={"damage": [5]}), step("next"))
    result = fought(*steps, it=having("warp_instability", "natural_weapons"))
    assert (sheet(result).wounds_lost, sheet(result, "Anna").wounds_lost, result.fight.round) == (5, 5, 2)


def test_causing_insanity_spares_it_too():
    frighten = {"do": "frighten", "by": "It", "dice": {"fear:Anna": [31], "shock:Anna": [50]}}
    steps = (*hit("lasgun", dice={"damage": [5]}), step("next"), frighten, step("next"))
    result = fought(*steps, it=having("warp_instability", "fear"))
    assert (sheet(result).wounds_lost, sheet(result, "Anna").insanity, result.fight.round) == (5, 1, 2)


@pytest.mark.parametrize(("holy", "lost"), [(False, 5), (True, 1)])
def test_only_holy_armour_stops_a_warp_weapon(holy, lost):
    it = {"cover": 8, "armour": [{"id": "plate", "points": 4, "covers": ["body"], "holy": holy}]}
    result = fought(*hit("lasgun", dice={"damage": [5]}), anna=having("warp_weapon"), it=it)
    assert sheet(result).wounds_lost == lost


@pytest.mark.parametrize(
    ("qualities", "attacker", "hurts"),
    [((), (), False), (("holy",), (), False), (("force",), (), True), ((), ("incorporeal",), True)],
)
def test_what_hurts_the_incorporeal_and_its_odds(qualities, attacker, hurts):
    given = {"anna": having(*attacker, weapons=[gun(*qualities)]), "it": having("incorporeal")}
    assert sheet(fought(*hit("relic", dice={"damage": [5]} if hurts else {}), **given)).wounds_lost == 5 * hurts
    assert (Attack("Anna", "It", "relic").with_odds(fought(**given).fight).to_wound > 0) is hurts


def test_odds_count_a_daemons_soak():
    result = fought(it={"traits": {"toughness": 40}, "creature_traits": DAEMON})
    assert Attack("Anna", "It", "lasgun").with_odds(result.fight).to_wound == pytest.approx(0.3 * 0.3)


def test_strange_physiology_is_all_body_and_dies_at_zero():
    it = having("strange_physiology", wounds=5, armour=["carapace_helm"])
    assert sheet(fought(*hit("lasgun", roll=10, dice={"damage": [5]}), it=it)).dead


@pytest.mark.parametrize(("face", "dead"), [(7, False), (9, True)])
def test_the_stuff_of_nightmares_feels_only_a_fatal_critical(face, dead):
    it = having("stuff_of_nightmares", wounds=1, wounds_lost=1)
    result = fought(*hit("lasgun", dice={"damage": [face]}), it=it)
    assert (sheet(result).dead, sheet(result).fatigue, result.fight.named("It").effects) == (dead, 0, ())


def test_a_holy_weapon_gives_a_nightmare_its_critical():
    it = having("stuff_of_nightmares", wounds=1, wounds_lost=1)
    assert sheet(fought(*hit("relic", dice={"damage": [2]}), anna={"weapons": [gun("holy")]}, it=it)).fatigue


@pytest.mark.parametrize(("trait", "weapon"), [("daemonic", "needle_rifle"), ("stuff_of_nightmares", "shock_maul")])
def test_the_immune_make_no_test(trait, weapon):
    result = fought(*hit(weapon, dice={"damage": [9]}), anna={"weapons": [weapon]}, it=having(trait))
    assert sheet(result).wounds_lost
    assert not result.fight.named("It").effects


def test_venom_needs_no_wound_and_meets_only_toughness():
    bite = hit("natural_weapons", dice={"damage": [1], "toxic": [80, 9]})
    result = fought(*bite, anna=having("toxic", "natural_weapons"), it={"armour": ["power_armour"]})
    assert sheet(result).wounds_lost == 6


def test_a_brutal_charge_adds_three_and_claws_cannot_parry():
    charge = hit("club", mode="charge", dice={"damage": [2]})
    assert sheet(fought(*charge, anna=having("brutal_charge"))).wounds_lost == 5
    with pytest.raises(BrokenRecord):
        fought(charge[0], charge[1] | {"with": "parry", "dice": {"reaction": [1]}}, it=having("natural_weapons"))


@pytest.mark.parametrize(("face", "lost"), [(30, 2), (31, 3)])
def test_regeneration(face, lost):
    assert (
        sheet(fought(step("next", regeneration_It=face), it=having("regeneration", wounds_lost=3))).wounds_lost == lost
    )


@pytest.mark.parametrize(("trait", "lost"), [("machine", 4), ("natural_armour", 6)])
def test_only_a_machines_armour_counts_against_burning(trait, lost):
    it = {"creature_traits": {trait: 2}, "conditions": ["on_fire"]}
    assert sheet(fought(step("next", fire_It=9, panic_It=1), it=it)).wounds_lost == lost


def test_from_beyond_is_never_pinned():
    burst = {"do": "attack", "by": "Anna", "target": "It", "weapon": "autogun", "options": {"mode": "suppress"}}
    result = fought(burst | {"dice": {"attack": [80]}}, anna={"weapons": ["autogun"]}, it=having("from_beyond"))
    assert not result.fight.named("It").has("pinned")


def test_dark_sight_cancels_darkness_but_not_fog():
    result = fought(anna=having("dark_sight"))
    assert [sum(terms(result, "lasgun", light=light).values()) for light in ("darkness", "fog")] == [30, 10]


def test_effects_count_once_in_an_attack():
    anna = {"effects": [{"name": "eye", "bonuses": {"attack": 1, "ranged": 2, "melee": 4, "ballistic_skill": 8}}]}
    result = fought(anna=anna, it={"effects": [{"name": "blur", "bonuses": {"attacked": -1, "shot_at": -2}}]})
    assert terms(result, "lasgun") == {"ballistic_skill": 30, "eye": 11, "blur": -3}
    assert terms(result, "club") == {"weapon_skill": 30, "eye": 5, "blur": -1}


@pytest.mark.parametrize(
    ("weapon", "metres", "modifier"),
    [
        *(("laspistol", *each) for each in ((3, 30), (4, 10), (14, 10), (15, 0), (60, 0), (61, -10), (89, -10))),
        *(("laspistol", *each) for each in ((90, -30), (120, -30), (121, None))),
        *(("hand_cannon", 17, 10), ("hand_cannon", 18, 0), ("krak_grenade", 36, -30), ("krak_grenade", 37, None)),
        *(("club", 2, 0), ("club", 4, None), ("hand_flamer", 11, None)),
    ],
)
def test_range_in_metres(weapon, metres, modifier):
    fight = fought(anna={"weapons": [weapon]}).fight
    try:
        declared = Attack("Anna", "It", weapon).at(fight, metres).declared(fight)
    except Refusal as refusal:
        declared = refusal.why
    assert (
        total(declared.terms) - 30 == modifier
        if isinstance(declared, Declared)
        else (declared, modifier) == (NoReach.TOO_FAR, None)
    )


def test_a_distance_picks_a_weapon_that_reaches():
    fight = fought(anna={"weapons": ["power_sword", "laspistol"]}).fight
    chosen = [declaring.declare(RULES, fight, fight.actor, "It", None, metres).weapon for metres in (1, 40)]
    assert chosen == ["power_sword", "laspistol"]


@pytest.mark.parametrize(("revision", "corrected"), [(1, False), (2, True)])
class TestRevisions:
    def test_unarmed_and_prone(self, revision, corrected):
        result = fought(anna={"conditions": ["prone"]}, it={"weapons": ["knife"]}, revision=revision)
        assert terms(result, "unarmed").get("target_armed", 0) == -20 * corrected
        assert terms(result, "lasgun").get("prone", 0) == -10 * corrected
        assert "target_armed" not in terms(fought(revision=revision), "unarmed")
        assert sheet(fought(*hit("unarmed", dice={"damage": [1]}), revision=revision)).fatigue == corrected

    @pytest.mark.parametrize(("size", "metres"), [("enormous", 5), ("minuscule", 1)])
    def test_size_and_movement(self, revision, corrected, size, metres):
        result = fought({"do": "move", "by": "Anna", "pace": "half"}, anna={"size": size}, revision=revision)
        assert sheet(result, "Anna").stance.metres == (metres if corrected else 3)

    @pytest.mark.parametrize(("anna", "ours", "theirs"), [({}, 25, 26), ({"unnatural": {"strength": 2}}, 30, 19)])
    def test_the_lower_roll_and_unnatural_degrees(self, revision, corrected, anna, ours, theirs):
        result = fought(shove(ours, theirs), anna=anna, revision=revision)
        assert result.fight.named("It").has("prone") == corrected

    def test_knock_down(self, revision, corrected):
        run_up = fought({"do": "move", "by": "Anna", "pace": "half"}, shove(40, 99), revision=revision)
        assert run_up.fight.named("It").has("prone") == corrected
        slam = sheet(fought(shove(60, 99), anna={"traits": {"strength": 90}}, revision=revision))
        assert (slam.wounds_lost, slam.fatigue) == (2 * corrected, corrected)
        assert fought(shove(31, 10), revision=revision).fight.named("Anna").has("prone") == corrected
        assert not fought(shove(31, 11), revision=revision).fight.named("Anna").has("prone")

    def test_a_feint_serves_only_a_standard_attack(self, revision, corrected):
        feint = {"do": "feint", "by": "Anna", "target": "It", "dice": {"test": [1], "opposed": [99]}}
        charge = hit("club", mode="charge")[0]
        charge["dice"] |= {} if corrected else {"damage": [1]}
        assert bool(fought(feint, step("next"), step("next"), charge, revision=revision).fight.question) == corrected


def shove(ours, theirs):
    return {"do": "knock_down", "by": "Anna", "target": "It", "dice": {"test": [ours], "opposed": [theirs]}}


def test_an_advanced_skill_is_rolled_untrained_only_when_asked():
    aid, it = {"do": "first_aid", "by": "Anna", "target": "It", "dice": {"test": [15]}}, {"wounds_lost": 3}
    assert sheet(fought(aid | {"untrained": True}, it=it)).wounds_lost == 0
    assert sheet(fought(aid, it=it, revision=1)).wounds_lost == 0
    with pytest.raises(BrokenRecord) as broken:
        fought(aid, it=it)
    assert broken.value.refusal.why is NoAction.UNTRAINED


def test_size_changes_concealment():
    who = fought(it={"size": "hulking", "skills": {"concealment": 0}}).fight.named("It")
    assert [total(target_number(who, tested)) for tested in ("concealment", "agility")] == [20, 30]


@pytest.mark.long
def test_every_trait_changes_some_step_of_random_play():
    def events(fight, step, seed):
        try:
            return [each.events for each in play(RULES, fight, [step], WildDice(Random(seed)))]
        except Refusal:
            return None

    def without(fight, trait):
        def plain(who):
            others = {key: rating for key, rating in who.sheet.creature_traits.items() if key != trait}
            return replace(who, sheet=replace(who.sheet, creature_traits=others))

        return replace(fight, combatants=tuple(map(plain, fight.combatants)))

    idle, used = set(CREATURE_TRAITS), Counter()
    for seed in range(200):
        random, fight = Random(seed), new_fight(RULES, {})
        for number in range(80):
            if not idle:
                return
            step = random_step(RULES, fight, random, used)
            if isinstance(step, Join):
                traits = dict.fromkeys(random.sample(sorted(idle), min(len(idle), 4)), 1)
                step = replace(step, sheet=replace(step.sheet, creature_traits=traits))
            dice = seed * 100 + number
            played = play(RULES, fight, [step], WildDice(Random(dice)))
            told = [each.events for each in played]
            # An edit tells of the traits that it takes away.
            if not isinstance(step, Edit):
                idle = {trait for trait in idle if events(without(fight, trait), step, dice) == told}
            fight = played[-1].fight
    assert idle == set()

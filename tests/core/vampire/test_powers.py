"""Disciplines: the worked examples, the shared rules, and every row at random."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from core.auto.orders import Orders
from core.dice.source import ListedDice
from core.fight import codec
from core.fight.contract import Use
from core.fight.distance import Place
from core.fight.engine import apply, is_legal, new_fight, play
from core.fight.roster import Join
from core.fight.rulings import Afflict, Relieve, rulings
from core.fight.turns import Next, Start
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.vampire.combat.attack import Attack
from core.vampire.combat.flight import RunAway
from core.vampire.powers.casting import Casting
from core.vampire.powers.events import PowerResolved
from core.vampire.powers.table import LADDERS
from core.vampire.powers.upkeep import ShakeOff
from core.vampire.sheet.sheet import Sheet
from core.vampire.sheet.traits import PATHS
from tests.core.test_random_fights import assert_in_words, assert_told
from tests.harness import LoadedDice
from tests.long_runs import mostly_long
from tests.random_play import WildDice, random_step, random_uses
from tgbot.games import custom_items
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.i18n.markup import plain
from tgbot.table import story
from tgbot.table.fight_card import board

RULES = RULESETS["vampire"]


class Duel:
    """Ann acts first, and Bob is a secret NPC."""

    def __init__(self, ann, bob, generation=13, *, started=True):
        self.fight = new_fight(RULES, {})
        self.do(Join("Ann", Sheet(traits=ann, blood=6), "party"))
        self.do(Join("Bob", Sheet(traits=bob, generation=generation, blood=10), "enemies", npc=True))
        if started:
            self.do(Start(), **{"initiative:Ann": [10], "initiative:Bob": [1]})

    def do(self, step, **faces):
        dice = ListedDice(faces)
        played = apply(RULES, self.fight, step, dice)
        dice.require_spent()
        self.fight = played.fight
        return "\n".join(map(plain, story.log(Audience(Words("en", "vampire"), sees_npcs=False), played.events)))

    def use(self, power, *targets, options=None, **faces):
        return self.do(Use("Ann", power, targets, options or {}), **faces)

    def __getitem__(self, name):
        return self.fight.named(name)


COMMANDER = {"dominate": 1, "manipulation": 2, "intimidation": 1}


def test_command_takes_one_action_and_keeps_an_npcs_willpower_secret():
    duel = Duel(COMMANDER, {"willpower": 5})
    told = duel.use("command", "Bob", check=[5, 8, 2])
    assert "2 successes" in told
    assert "difficulty" not in told
    assert (duel.fight.round, duel.fight.actor.name, duel["Bob"].effects) == (2, "Ann", ())


@pytest.mark.parametrize(("generation", "first"), [(12, [9, 9, 9]), (13, [1, 2, 2])])
def test_dominate_fails_on_a_lower_generation_and_after_a_botch(generation, first):
    duel = Duel(COMMANDER, {"willpower": 5}, generation, started=False)
    duel.use("command", "Bob", check=first)
    assert "no effect" in duel.use("command", "Bob", check=[9, 9, 9])


def test_dread_gaze_leaves_only_flight_until_it_is_shaken_off():
    duel = Duel({"presence": 2, "charisma": 2, "intimidation": 2}, {"wits": 3, "courage": 3, "willpower": 4})
    duel.use("dread_gaze", "Bob", check=[6, 7, 9, 3])
    assert is_legal(RULES, duel.fight, RunAway("Bob"))
    assert not is_legal(RULES, duel.fight, Attack("Bob", "Ann", "unarmed"))
    duel.do(ShakeOff("Bob", "Ann"), check=[8])
    assert is_legal(RULES, duel.fight, Attack("Bob", "Ann", "unarmed"))


def test_majesty_wastes_an_attack():
    duel = Duel({"presence": 5, "charisma": 4, "intimidation": 4, "willpower": 3}, {"courage": 3})
    duel.use("majesty")
    assert "dares not" in duel.do(Attack("Bob", "Ann", "unarmed"), check=[7, 4, 2])
    assert (duel.fight.actor.name, duel["Ann"].sheet.willpower_left) == ("Ann", 2)


def test_theft_of_vitae_moves_blood_and_a_botch_costs_willpower():
    duel = Duel({"thaumaturgy": 4, "willpower": 5}, {}, started=False)
    duel.use("theft_of_vitae", "Bob", check=[7, 9, 10, 1, 3])
    assert (duel["Ann"].sheet.blood, duel["Bob"].sheet.blood) == (7, 8)
    duel.use("theft_of_vitae", "Bob", check=[1, 2, 2, 2, 2])
    assert (duel["Ann"].sheet.blood, duel["Ann"].sheet.willpower_left) == (6, 4)


def test_claws_are_grown_and_then_deal_aggravated():
    duel = Duel({"protean": 2, "strength": 3, "brawl": 2}, {"dexterity": 2, "wits": 2})
    assert "claws" not in RULES.weapons(duel["Ann"])
    duel.use("feral_claws")
    duel.do(Next())
    duel.do(Attack("Ann", "Bob", "claws"), attack=[8, 9, 4, 2])
    assert duel["Bob"].sheet.damage.aggravated == 2


def test_auspex_spots_a_lurker():
    duel = Duel({"auspex": 3, "perception": 2, "awareness": 1}, {"obfuscate": 2})
    duel.do(Next())
    assert "Unseen" not in duel.do(Use("Bob", "unseen_presence"))
    assert not is_legal(RULES, duel.fight, Attack("Ann", "Bob", "unarmed"))
    duel.use("heightened_senses", "Bob", check=[6, 4, 2])
    duel.do(Next())
    assert is_legal(RULES, duel.fight, Attack("Ann", "Bob", "unarmed"))


@pytest.mark.parametrize(("power", "left"), [("tenebrous_form", 3), ("mist_form", 5)])
def test_a_slow_or_costly_power_is_finished_on_the_third_turn(power, left):
    duel = Duel({"obtenebration": 5, "protean": 5}, {})
    for _ in range(2):
        duel.use(power)
        assert not duel["Ann"].has(power)
        duel.do(Next())
    duel.use(power)
    assert duel["Ann"].sheet.blood == left
    assert not is_legal(RULES, duel.fight, Attack("Bob", "Ann", "unarmed"))


def test_buying_a_second_path_keeps_the_first():
    sheet = Sheet(traits={"thaumaturgy": 3})
    offer = next(each for each in RULES.experience.offers(sheet) if each.change.key == "lure_of_flames")
    assert offer.price == 7
    assert RULES.powers.held(RULES.experience.raised(sheet, offer))[2:] == ("blood_of_potency", "candle")


@pytest.mark.parametrize(
    "text", ["manipulation+occult diff 7, 1 blood, lethal", "манипуляция+оккультизм сл 7, 1 крови, летальные"]
)
def test_a_typed_power_is_exported_and_played(text):
    sheet = custom_items.add(RULES, Sheet(), "powers", f"Grave Touch: {text}")
    assert codec.read_sheet(RULES, codec.write_sheet(sheet)) == sheet
    duel = Duel({}, {}, started=False)
    duel.do(Join("Eve", sheet, "party"))
    duel.do(Use("Eve", "Grave Touch", ("Bob",)), check=[7], soak=[2])
    assert (duel["Eve"].sheet.blood, duel["Bob"].sheet.damage.lethal) == (9, 1)
    with pytest.raises(Refusal):
        custom_items.add(RULES, Sheet(), "powers", f"Grave Touch: {text}, loudly")


@pytest.mark.parametrize("trait", mostly_long(LADDERS, but_every=4))
def test_every_row_works_in_random_play_and_is_told(trait):
    rows, worked, used = RULES.powers.disciplines[trait], set(), Counter()
    adept = RULES.form.templates["elder"]
    adept = replace(
        adept, traits=adept.traits | {trait: 5, "manipulation": 5, "charisma": 5, "appearance": 5, "perception": 5}
    )
    for seed in range(30):
        random, fight = Random(seed), new_fight(RULES, {})
        dice, foes = WildDice(random), [RULES.form.templates[each] for each in ("hunter", "neonate")]
        joins = [
            Join("X" * n, sheet, "party" if n < 3 else "enemies", n % 2 == 0)
            for n, sheet in enumerate([adept, adept, *foes], 1)
        ]
        for step in (*joins, *[Start()] * (seed % 3 != 1)):
            fight = apply(RULES, fight, step, dice).fight
        for _ in range(25):
            who, work = fight.actor or fight.combatants[0], fight.actor and fight.actor.sheet.stance.work
            step = None
            if rows[-1] in RULES.powers.held(who.sheet) and random.random() < 0.8:
                power = work.power if work else random.choice(rows)
                uses = (
                    each for _ in range(4) for each in random_uses(RULES, fight, who, random) if each.power == power
                )
                step = next((each for each in uses if is_legal(RULES, fight, each)), None)
            if step:
                assert_in_words(
                    story.log(Audience(Words("ru", "vampire"), True), [RULES.powers.declared(fight, step)]), "ru"
                )
            else:
                step = random_step(RULES, fight, random, used)
            played = play(RULES, fight, [step], dice)
            assert_told(RULES, played[0], with_screens=False)
            fight = played[-1].fight
            worked |= {each.power for each in played[0].events if isinstance(each, PowerResolved) and each.worked}
        assert codec.load_fight(RULES, codec.dump_fight(RULES, fight)) == fight
        if seed and worked >= set(rows):
            break
    assert set(rows) - worked == set()


def test_a_power_in_effect_is_refused_but_another_shape_is_offered():
    duel = Duel({"protean": 4}, {}, started=False)
    assert duel.use("feral_claws").count("Claws") == 1
    with pytest.raises(Refusal):
        duel.use("feral_claws")
    duel.use("shape_of_the_beast")
    duel.use("shape_of_the_beast")
    assert ([each.name for each in duel["Ann"].effects], duel["Ann"].sheet.blood) == (["feral_claws", "bat_form"], 3)


@pytest.mark.parametrize(("frenzied", "bond", "difficulties"), [(0, 0, (7, 7)), (1, 0, (9, 5)), (0, 3, (7, 9))])
def test_frenzy_hinders_mind_control_and_a_full_bond_helps_dominate(frenzied, bond, difficulties):
    duel = Duel({"dominate": 5}, {}, started=False)
    duel.do(Join("Eve", Sheet(traits={"willpower": 4}, bonds={"Ann": bond} if bond else {}), "party"))
    if frenzied:
        duel.do(Afflict("Eve", "frenzy"))
    cast = Casting(duel.fight, Use("Ann", "possession", ("Eve",)))
    assert (cast.check.difficulty, cast.resistance.difficulty) == difficulties


@pytest.mark.parametrize(("victim", "lethal"), [("Bob", 2), ("Thug", 0)])
def test_stolen_vitae_poisons_an_assamite(victim, lethal):
    duel = Duel({}, {}, started=False)
    duel.do(Join("Thug", RULES.form.templates["thug"], "enemies"))
    duel.do(Join("Eve", Sheet(clan="assamite", traits={"thaumaturgy": 4, "willpower": 3}, blood=5), "party"))
    duel.do(Use("Eve", "theft_of_vitae", (victim,)), check=[7, 8, 2])
    assert (duel["Eve"].sheet.blood, duel["Eve"].sheet.damage.lethal) == (6, lethal)


def test_venom_takes_a_dot_of_stamina_a_dose():
    duel = Duel({"quietus": 2, "stamina": 2, "willpower": 3, "strength": 3}, {"stamina": 3}, started=False)
    duel.use("scorpions_touch", options={"blood": 2})
    duel.do(Start(), **{"initiative:Ann": [10], "initiative:Bob": [1]})
    duel.do(Attack("Ann", "Bob", "unarmed"), attack=[8, 2], soak=[2, 2, 2], check=[6, 7, 8, 6, 2, 2])
    assert [(each.name, each.lasts, each.bonuses) for each in duel["Bob"].effects] == [
        ("poisoned", "scene", {"stamina": -2})
    ]
    assert not duel["Ann"].has("scorpions_touch")


def test_each_success_raises_a_tentacle():
    duel = Duel({"obtenebration": 3, "manipulation": 2, "occult": 1}, {})
    dice = LoadedDice()
    dice.next("check", 7, 9, 3)
    fight = apply(RULES, duel.fight, Use("Ann", "arms_of_the_abyss"), dice).fight
    arms = [who for who in fight.combatants if who.name.startswith("🐙")]
    assert [(who.side, who.sheet["strength"], who.sheet.boxes) for who in arms] == [("party", 3, 4)] * 2


def test_conjured_arms_stand_with_their_side():
    duel = Duel({"obtenebration": 3, "manipulation": 2, "occult": 1}, {})
    duel.do(Place({"Ann": 12}))
    duel.use("arms_of_the_abyss", check=[7, 9, 3], **{f"initiative:🐙 Ann {n}": [n] for n in (1, 2)})
    assert [who.at for who in duel.fight.combatants if who.name.startswith("🐙")] == [12, 12]


@pytest.mark.parametrize(("faces", "aggravated"), [([6, 2], 0), ([6, 6], 2)])
def test_a_campfire_burns_from_two_successes(faces, aggravated):
    duel = Duel({"lure_of_flames": 3, "willpower": 2}, {}, started=False)
    duel.do(Join("Thug", RULES.form.templates["thug"], "enemies"))
    duel.use("campfire", "Thug", check=faces)
    assert duel["Thug"].sheet.damage.marked == aggravated


def test_telekinesis_holds_for_a_turn_a_success_and_is_paid_once():
    duel = Duel({"movement_of_the_mind": 3, "willpower": 3}, {"willpower": 1})
    duel.use("telekinesis_3", "Bob", check=[6, 6, 6, 6])
    for step in Use("Ann", "telekinesis_3", ("Bob",)), Next():
        while duel.fight.actor.name != "Ann":
            duel.do(Next())
        assert duel["Bob"].has("bound")
        duel.do(step)
    assert (duel["Bob"].has("bound"), duel["Ann"].sheet.blood) == (False, 5)


def test_a_subtle_power_of_an_npc_is_not_named_by_its_effect():
    duel = Duel({"humanity": 5}, {"dementation": 1, "charisma": 2})
    duel.do(Next())
    told = duel.do(Use("Bob", "passion", ("Ann",)), check=[9, 9])
    players, gm = (Audience(Words("en", "vampire"), sees_npcs=each) for each in (False, True))
    assert "passion" in str(board.turn(gm, duel.fight, None, Orders())).lower()
    told += str(board.turn(players, duel.fight, None, Orders()))
    told += str([move.path for move in rulings(RULES, duel.fight, duel["Ann"])])
    told += duel.do(Relieve("Ann", "passion"))
    assert "passion" not in told.lower()
    assert "unseen power" in told


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("path", PATHS)
def test_a_path_that_was_written_as_an_own_trait_gives_its_powers(path, language):
    sheet = Sheet(extras={str(Words(language, "vampire").name(path)).capitalize(): 2})
    assert RULES.powers.held(sheet) == RULES.powers.disciplines[path][:2]
    assert RULES.powers.held(RULES.form.assign(sheet, path, 0)) == ()

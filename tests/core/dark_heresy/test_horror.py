"""Fear, Insanity, Corruption and care, with the dice given in the order in which they fall. A d5 is half a d10."""

from dataclasses import replace

import pytest

from core.chronicle.checks import Check
from core.chronicle.rest import Rest
from core.chronicle.rolls import Roll
from core.dark_heresy.checks import fear, madness
from core.dark_heresy.checks.checks import Checked
from core.dark_heresy.checks.named_checks import FateOnFear, Frighten
from core.dark_heresy.combat.actions import Aim
from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.combat.medicine import ExtendedCare, FirstAid, Staunch
from core.dark_heresy.combat.movement import MoveAction
from core.dark_heresy.combat.options import Options
from core.dark_heresy.sheet.sheet import Sheet
from core.fight.engine import apply, is_legal, new_fight
from core.fight.roster import Join
from core.fight.rulings import Afflict
from core.fight.scene import Scene
from core.fight.turns import Next
from core.rulesets import RULESETS

RULES = RULESETS["dark_heresy"]
DAEMON = Sheet(creature_traits={"fear": 2, "daemonic": 1}, weapons=RULES.form.ready_made["guardsman"].weapons)


class Faces:
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, purpose, sides):
        return self.left.pop(0)


class Table:
    def __init__(self, revision=2, **sheet):
        self.fight = new_fight(RULES, {}, revision)
        self.do(Join("Ione", Sheet(**{"traits": {"willpower": 35}} | sheet), "party"))

    def do(self, step, *faces):
        dice = Faces(*faces)
        played = apply(RULES, self.fight, step, dice)
        assert not dice.left
        self.fight, self.events = played.fight, played.events
        return self

    def meets(self, foe=DAEMON):
        """The foe acts first."""
        return self.do(Join("Foe", foe, "enemies", npc=True)).do(RULES.start(), 1, 10)

    def gains(self, gain, points, *faces):
        scene = Scene(RULES, self.fight, dice := Faces(*faces))
        gain(scene, self.ione, points)
        assert not dice.left
        self.fight, self.events = scene.fight, scene.events
        return self.ione.sheet

    def may(self, step):
        return is_legal(RULES, self.fight, step)

    @property
    def ione(self):
        return self.fight.named("Ione")

    @property
    def effects(self):
        return {each.name: each.modifier for each in self.ione.effects}


def test_a_daemon_freezes_an_acolyte_who_snaps_out_next_turn():
    table = Table().meets().do(Frighten("Foe"), 58, 44, 6)
    assert (table.ione.sheet.insanity, table.ione.sheet.corruption, table.effects) == (3, 2, {"frozen": 0})
    assert not table.may(Frighten("Foe"))
    assert table.do(Next(), 36).fight.actor.name == "Foe"
    assert table.do(Next(), 30).effects == {"in_shock": -10}


@pytest.mark.parametrize(
    ("face", "dice", "effects", "insanity"),
    [
        (20, (), {"half_action": 0}, 0),
        (21, (), {"trembling": -10}, 0),
        (60, (), {"recoiling": -10}, 1),
        (61, (4,), {"frozen": 0}, 2),
        (100, (4,), {"panicked": -20}, 2),
        (101, (4, 4), {"helpless": 0, "in_shock": -10}, 2),
        (130, (4, 4), {"helpless": 0, "half_action": 0}, 2),
        (131, (4,), {"raving": 0}, 2),
        (160, (4, 4), {"sobbing": 0, "prone": 0}, 3),
        (161, (4, 4), {"helpless": 0}, 4),
        (171, (4, 4, 4, 4, 4), {"hallucinating": 0}, 8),
    ],
)
def test_each_row_of_shock(face, dice, effects, insanity):
    table = Table().meets()
    sheet = table.gains(fear.shock, face - 1, 1, *dice)
    assert (table.effects, sheet.insanity, sheet["willpower"]) == (effects, insanity, 31 if face == 171 else 35)


def test_the_panicked_may_run_and_snap_out_only_afterwards():
    table = Table().meets().do(Frighten("Foe"), 26, 90, 1).do(Next())
    assert not table.may(Aim("Ione", full=True))
    assert table.do(MoveAction("Ione", "run")).do(Next(), 35).effects == {}


@pytest.mark.parametrize("spared", [{"talents": ("fearless",)}, {"insanity": 40}, {"revision": 1}])
def test_no_test_is_offered(spared):
    assert not list(RULES.interjections(Table(**spared).meets().fight))


def test_only_the_most_fearsome_is_offered_even_if_it_comes_later():
    table = Table().meets().do(Join("Worse", Sheet(creature_traits={"fear": 3}), "enemies", npc=True), 2)
    assert [each.step for each in RULES.interjections(table.fight)] == [Frighten("Worse")]


def test_talents_against_fear():
    assert Table(talents=("resistance_fear",)).meets().do(Frighten("Foe"), 35).effects == {}
    assert Table(talents=("unshakeable_faith",)).meets().do(Frighten("Foe"), 99, 25).effects == {}
    jaded = Table(talents=("jaded",))
    assert jaded.do(Roll("Ione", Check(("fear",), 0)), 99).ione.sheet.insanity == 0
    assert jaded.do(Roll("Ione", Check(("warp_fear",), 0)), 99, 6).ione.sheet.insanity == 3


def test_fate_takes_shock_back_once():
    table = Table(fate=2).meets().do(Frighten("Foe"), 58, 44, 6).do(FateOnFear("Ione"), 26, 30)
    assert (table.ione.sheet.insanity, table.ione.sheet.corruption, table.effects) == (0, 0, {"trembling": -10})
    assert not table.may(FateOnFear("Ione"))


def test_fate_takes_a_named_check_back_unless_the_sheet_has_moved_on():
    table = Table(fate=2).do(Roll("Ione", Check(("malignancy",), 0)), 60, 27, 6)
    [result] = [each for each in table.events if isinstance(each, Checked)]
    assert RULES.second_chance(replace(table.ione, sheet=replace(table.ione.sheet, insanity=1)), result) is None
    sheet = table.do(RULES.second_chance(table.ione, result).step, 5).ione.sheet
    assert (sheet["intelligence"], sheet.malignancies, sheet.fate_left) == (30, (), 1)


def test_a_trauma_lasts_its_days():
    table = Table(insanity=8)
    assert table.gains(madness.gain_insanity, 3, 67, 55, 4).insanity == 11
    assert RULES.checks.prospect(table.ione, Check(("willpower",), 0)).number == 25
    assert table.do(Rest("Ione", "day")).ione.has("jumpy")
    assert not table.do(Rest("Ione", "day")).ione.effects


def test_a_trauma_waits_for_the_end_of_the_fight():
    table = Table(insanity=8).meets()
    sheet = table.gains(madness.gain_insanity, 3, 67, 55, 4)
    assert not table.effects
    assert [(each.name, each.hours) for each in RULES.after_fight(sheet).effects] == [("jumpy", 48)]


def test_corruption_brings_a_malignancy_and_a_mutation():
    table = Table(corruption=28, traits={"willpower": 35, "strength": 40, "toughness": 35})
    sheet = table.gains(madness.gain_corruption, 4, 60, 27, 6, 12, 77, 50)
    assert (sheet.corruption, sheet["intelligence"], sheet.mutation_tests) == (32, 24, ("strength", "toughness"))
    assert table.events[-1].row == "read_mutations"
    assert table.gains(madness.gain_corruption, 8, 60, 30, 99).malignancies == (27, 99)


def test_talents_against_corruption():
    table = Table(corruption=61, talents=("armour_of_contempt", "dark_soul"))
    assert table.gains(madness.gain_corruption, 3).corruption == 63
    assert RULES.checks.prospect(table.ione, Check(("malignancy",), 0)).number == 25


@pytest.mark.parametrize(("insanity", "prices"), [(0, []), (41, [100]), (40, [])])
def test_xp_removes_insanity_but_no_degree(insanity, prices):
    offers = RULES.experience.offers(Sheet(insanity=insanity))
    assert [each.price for each in offers if each.change.key == "insanity"] == prices


def nursed(**patient):
    medic = Sheet(traits={"intelligence": 42}, skills={"medicae": 0}, medikit=1)
    return Table(wounds=14, **patient).do(Join("Sefa", medic, "party"))


def test_extended_care_doubles_a_week_of_rest():
    table = nursed(wounds_lost=12).do(ExtendedCare("Sefa", ("Ione",)), 40)
    assert not table.may(ExtendedCare("Sefa", ("Ione",)))
    assert table.do(Rest("Ione", "week")).ione.sheet.wounds_lost == 12 - 8


def test_first_aid_needs_training_and_can_kill():
    table = nursed(wounds_lost=14)
    assert not table.may(FirstAid("Ione", "Ione"))
    assert table.do(FirstAid("Sefa", "Ione"), 92, 31).ione.sheet.dead
    assert nursed(wounds_lost=5).do(FirstAid("Sefa", "Ione"), 62).ione.sheet.wounds_lost == 1


def test_a_night_clears_fatigue_and_eight_points_of_damage():
    table = Table(fatigue=12, characteristic_damage={"willpower": 10})
    sheet = table.do(Rest("Ione", "night")).ione.sheet
    assert (sheet.fatigue, sheet["willpower"]) == (0, 33)


def test_pinning_is_easier_to_shake_off_in_a_lull():
    table = Table().meets().do(Afflict("Ione", "pinned"))
    table.do(Attack("Foe", "Ione", "autogun", Options()), 90).do(Next())
    assert table.do(Next(), 65).ione.has("pinned")
    assert not table.do(Next()).do(Next(), 65).ione.has("pinned")


def test_blood_is_harder_to_stop_in_one_who_has_run():
    table = Table(skills={"medicae": 0}).meets().do(Afflict("Foe", "blood_loss")).do(MoveAction("Foe", "run"), 50)
    assert table.do(Staunch("Ione", "Foe"), 20).fight.named("Foe").has("blood_loss")


@pytest.mark.parametrize(("revision", "rounds", "in_the_next_fight"), [(2, None, ["half_action"]), (3, 1, [])])
def test_a_shock_between_fights_keeps_its_rounds(revision, rounds, in_the_next_fight):
    table = Table(revision)
    table.gains(fear.shock, 0, 5)
    assert [(each.name, each.rounds) for each in table.ione.effects] == [("half_action", rounds)]
    assert [each.name for each in table.ione.whole_sheet.for_a_fight().effects] == in_the_next_fight

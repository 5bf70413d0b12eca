"""Holds in both games, and Vampire's chases."""

from dataclasses import replace

import pytest

from core.dark_heresy.combat import actions as acolyte
from core.dark_heresy.combat import grapple as dark_heresy
from core.dark_heresy.combat.attack import Attack as Strike
from core.dark_heresy.combat.decisions import Reaction
from core.dark_heresy.combat.reactions import Decide, React
from core.fight import codec, rulings
from core.fight.engine import is_legal, new_fight, play
from core.fight.grappling import holds
from core.fight.groups import AllAttack, Group
from core.fight.roster import Edit, Join, Remove
from core.fight.rulings import Afflict, Away, Damage
from core.fight.sums import total
from core.fight.turns import Next
from core.rulesets import RULESETS
from core.vampire.combat.actions import Aim, Dodge, Other
from core.vampire.combat.attack import Attack
from core.vampire.combat.blood import Feed
from core.vampire.combat.cover import TakeCover
from core.vampire.combat.flight import Pursue, RunAway
from core.vampire.combat.grapple import Grapple, Grip
from core.vampire.combat.turn import helpless


class Table:
    """The first is of the party, the rest are enemies, and they act in the order given."""

    def __init__(self, game, **sheets):
        self.rules, self.faces = RULESETS[game], []
        self.fight, self.order = new_fight(self.rules, {}), list(sheets)
        for name, sheet in sheets.items():
            self.do(Join(name, codec.read_sheet(self.rules, sheet), "enemies" if self.fight.combatants else "party"))
        self.do(self.rules.start())

    def roll(self, purpose, sides):
        if purpose.startswith("initiative:"):
            return 10 - 4 * self.order.index(purpose.partition(":")[2])
        return self.faces.pop(0)

    def do(self, step, *faces):
        """The step must take exactly these dice."""
        self.faces = list(faces)
        self.fight = play(self.rules, self.fight, [step], self)[-1].fight
        assert not self.faces

    def allows(self, step):
        return is_legal(self.rules, self.fight, step)

    def __getitem__(self, name):
        return self.fight.named(name)


KINDRED = {"traits": {"strength": 3, "brawl": 3, "dexterity": 3, "wits": 2, "athletics": 1}, "blood": 5}
MORTAL = {
    "kind": "mortal",
    "traits": {"strength": 2, "brawl": 2, "dexterity": 2, "wits": 2, "athletics": 1},
    "weapons": ["pistol"],
}
ESCAPE, KISS, PIN = Grapple("Bob", Grip.ESCAPE), Grapple("Ann", Grip.KISS, "Bob"), Grapple("Ann", Grip.PIN, "Bob")


def grabbed(bob=MORTAL, **others):
    table = Table("vampire", Ann=KINDRED, Bob=bob, **others)
    table.do(Grapple("Ann", Grip.GRAB, "Bob"), 8, 3, 5, 2)
    assert holds(table["Ann"], table["Bob"])
    return table


def test_the_worked_example_of_a_grab_a_failed_escape_and_the_kiss():
    table = grabbed()
    table.do(ESCAPE, 5)
    table.do(KISS, 9, 4, 4, 1)
    assert (table["Ann"].sheet.blood, table["Bob"].sheet.damage.lethal) == (8, 1)
    assert (table.fight.round, table.fight.actor.name) == (3, "Ann")


@pytest.mark.parametrize(
    ("step", "lasts"), [(KISS, True), (Feed("Ann", "Bob", 1), True), (Next(), False), (Other("Ann"), False)]
)
def test_the_kiss_lasts_while_the_feeding_does(step, lasts):
    table = grabbed()
    table.do(Next())
    table.do(KISS, 9, 4, 4, 1)
    table.do(step)
    assert helpless(table["Bob"]) == lasts
    assert table.fight.actor.name == ("Ann" if lasts else "Bob")


@pytest.mark.parametrize(("face", "overcome"), [(7, True), (8, False)])
def test_a_vampire_resists_the_kiss_but_loses_the_blood(face, overcome):
    table = grabbed({"traits": MORTAL["traits"] | {"self_control": 1}})
    table.do(Next())
    table.do(KISS, 9, 4, 4, 1, face)
    assert (helpless(table["Bob"]), table["Bob"].sheet.blood) == (overcome, 7)


def test_a_pin_has_to_be_beaten_and_allows_nothing_else():
    table = grabbed()
    table.do(Next())
    table.do(PIN, 8, 2, 2, 2)
    assert not table.allows(Grapple("Bob", Grip.HURT, "Ann"))
    table.do(ESCAPE, 9)
    table.do(Next())
    assert helpless(table["Bob"])
    table.do(ESCAPE, 10, 8)
    assert not helpless(table["Bob"])
    assert not table["Ann"].grappling


def test_hurting_adds_the_weapon_takes_off_armour_and_ends_a_pin():
    table = grabbed(MORTAL | {"armour": ["light_vest"]})
    table.do(Next())
    table.do(PIN, 8, 2, 2, 2)
    table.do(Next())
    table.do(Grapple("Ann", Grip.HURT, "Bob", "fangs"), 8, 9, 2, 2)
    assert table["Bob"].sheet.damage.lethal == 2
    assert not helpless(table["Bob"])


def test_disarming_takes_the_weapon_and_a_pin_from_below_takes_the_hold():
    table = grabbed()
    table.do(Next())
    table.do(Grapple("Ann", Grip.DISARM, "Bob"), 8, 2, 2, 2)
    assert ("pistol" in table["Ann"].sheet.arsenal, table["Bob"].sheet.weapons) == (True, ())
    table.do(Grapple("Bob", Grip.PIN, "Ann"), 8)
    assert holds(table["Bob"], table["Ann"])
    assert not holds(table["Ann"], table["Bob"])


def test_each_further_holder_costs_an_escape_a_die():
    table = Table("vampire", Ann=KINDRED, Bob=MORTAL, Cid=MORTAL)
    table.do(Next())
    table.do(Grapple("Bob", Grip.GRAB, "Ann"), 8, 2)
    table.do(Grapple("Cid", Grip.GRAB, "Ann"), 8, 2, 2)
    table.do(Grapple("Ann", Grip.ESCAPE), 8, 2, 2)
    assert not any(who.grappling for who in table.fight.combatants)


def test_a_grappler_cannot_attack_dodge_or_flee_until_letting_go_for_free():
    table, barred = grabbed(Cid=MORTAL), [Attack("Ann", "Cid", "unarmed"), Dodge("Ann"), RunAway("Ann")]
    barred += [Aim("Ann"), TakeCover("Ann", 1)]
    table.do(Next())
    table.do(Next())
    assert not any(map(table.allows, barred))
    table.do(Grapple("Ann", Grip.RELEASE))
    assert all(map(table.allows, barred))


def test_a_group_attack_leaves_a_held_member_their_turn():
    table = Table("vampire", Ann=KINDRED, Bob=MORTAL, Cid=MORTAL)
    npcs = (replace(who, npc=who.side == "enemies") for who in table.fight.combatants)
    table.fight = replace(table.fight, combatants=tuple(npcs))
    table.do(Group(("Bob", "Cid"), "Men"))
    table.do(Grapple("Ann", Grip.GRAB, "Cid"), 8, 2, 2, 2)
    table.do(AllAttack("Bob", ("Ann",), "unarmed"), 2, 2)
    assert table.fight.actor.name == "Cid"


def test_the_worked_example_of_a_chase():
    table = Table("vampire", Ann=KINDRED, Bob=MORTAL)
    table.do(RunAway("Ann"))
    table.do(Pursue("Bob"), 6, 7, 9, 10, 8, 2, 4)
    assert table["Ann"].fled


@pytest.mark.parametrize(
    ("marked", "faces", "away"),
    [
        (0, (6, 2, 2, 2, 8, 2, 4), True),
        (0, (6, 2, 2, 2, 8, 8, 4), False),
        (3, (6, 6, 6, 8, 2, 4), True),
        (3, (6, 6, 6, 8, 8, 4), False),
        (4, (9, 9, 8, 2, 4), False),
    ],
)
def test_a_tie_escapes_and_wounds_slow_a_runner(marked, faces, away):
    table = Table("vampire", Ann=KINDRED | {"damage": {"lethal": marked}}, Bob=MORTAL)
    table.do(RunAway("Ann"))
    table.do(Pursue("Bob"), *faces)
    assert table["Ann"].fled == away


@pytest.mark.parametrize("step", [Pursue("Bob", chase=False), Remove("Bob"), Away("Bob"), Afflict("Bob", "bound")])
def test_a_runner_whom_nobody_chases_is_gone(step):
    table = Table("vampire", Ann=KINDRED, Bob=MORTAL)
    table.do(RunAway("Ann"))
    assert not table["Ann"].fled
    table.do(step)
    assert table["Ann"].fled


ACOLYTE = {"traits": {"weapon_skill": 40, "strength": 42, "agility": 30}}
CULTIST = {"traits": {"strength": 30, "agility": 30, "toughness": 30, "weapon_skill": 30}, "weapons": ["knife"]}
GRAB, HURT = dark_heresy.Grapple("Ann", dark_heresy.Grip.GRAB, "Bob"), dark_heresy.Grapple("Ann", dark_heresy.Grip.HURT)
BREAK_OUT, AVOID = dark_heresy.Grapple("Bob", dark_heresy.Grip.ESCAPE), React("Bob", Reaction.AVOID)


def held(bob=CULTIST, **others):
    table = Table("dark_heresy", Ann=ACOLYTE, Bob=bob, **others)
    table.do(GRAB, 14)
    table.do(AVOID, 62)
    assert holds(table["Ann"], table["Bob"])
    return table


def test_the_worked_example_of_a_hold_that_hurts():
    table = held()
    table.do(Next())
    table.do(HURT, 18, 55, 8)
    assert (table["Bob"].sheet.wounds_lost, table["Bob"].sheet.fatigue) == (2, 1)


@pytest.mark.parametrize(
    ("move", "weapons", "number"), [("grab", ["knife"], 20), ("grab", [], 40), ("charge", ["knife"], 30)]
)
def test_a_grab_is_harder_against_the_armed(move, weapons, number):
    for face in number, number + 1:
        table = Table("dark_heresy", Ann=ACOLYTE, Bob=CULTIST | {"weapons": weapons})
        table.do(replace(GRAB, move=dark_heresy.Grip(move)), face)
        assert bool(table.fight.question) == (face == number)


def test_only_agility_avoids_a_grab_and_fate_rolls_it_again():
    table = Table("dark_heresy", Ann=ACOLYTE, Bob=CULTIST | {"fate": 1})
    table.do(GRAB, 14)
    assert [choice.key for choice in table.rules.choices(table.fight)] == ["avoid", "be_grabbed"]
    table.do(AVOID, 31)
    table.do(Decide("Bob", "fate"), 30)
    assert not table["Bob"].held


@pytest.mark.parametrize(
    ("more", "face", "free"),
    [
        ({}, 30, True),
        ({}, 31, False),
        ({"skills": {"contortionist": 10}}, 40, True),
        ({"creature_traits": {"sturdy": 1}}, 50, True),
    ],
)
def test_an_escape(more, face, free):
    table = held(CULTIST | more)
    table.do(BREAK_OUT, face, 90)
    assert table["Bob"].held != free


def test_taking_over_turns_the_hold_round():
    table = held()
    table.do(replace(BREAK_OUT, move=dark_heresy.Grip.TAKE_OVER), 10, 90)
    assert holds(table["Bob"], table["Ann"])
    assert not table.allows(HURT)


def test_grapplers_do_nothing_else_and_are_open_to_outsiders():
    table = held(Cid=CULTIST)
    assert not table.allows(Strike("Bob", "Ann", "knife"))
    assert not table.allows(acolyte.Aim("Bob"))
    table.do(Next())
    stab = Strike("Cid", "Ann", "knife")
    assert total(stab.declared(table.fight).terms) == 50
    table.do(stab, 50, 1)
    assert table.fight.question is None


@pytest.mark.parametrize("name", ["Ann", "Bob"])
@pytest.mark.parametrize("begin", [grabbed, held])
def test_a_hold_outlasts_a_new_name_but_not_a_fall_a_flight_or_a_removal(begin, name):
    table = begin()
    table.do(Edit(name, "Eve", table[name].sheet))
    assert holds(*table.fight.combatants)
    fall = (
        Damage(name, 7, "lethal")
        if begin is grabbed
        else codec.read_step(table.rules, {"do": "add_fatigue", "who": name, "levels": 9})
    )
    for step in fall, rulings.Flee(name), Remove(name):
        table = begin()
        table.do(step)
        assert not any(who.grappling for who in table.fight.combatants), step

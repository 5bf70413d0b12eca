"""Menus leave out what could do nothing. A record may still hold it."""

from random import Random

import pytest

from core.dark_heresy.combat import actions as dark_heresy
from core.dice.source import RandomDice
from core.fight import codec
from core.fight.engine import is_legal, new_fight, play
from core.fight.roster import Join
from core.fight.rulings import Afflict, Away, Damage, Flee, Mend
from core.fight.turns import Next
from core.rulesets import RULESETS
from core.vampire.combat import actions as vampire
from core.vampire.combat.banes import Expose, Wake
from core.vampire.combat.blood import Celerity
from core.vampire.events import Deed
from core.vampire.sheet.sheet import Status

VAMPIRE, DARK_HERESY = RULESETS["vampire"], RULESETS["dark_heresy"]
IN_TORPOR = {"torpor": True, "damage": {"lethal": 7}}


def after(rules, anna, boris, steps):
    """Anna is quick enough to go first."""
    sheets = (codec.read_sheet(rules, each) for each in (anna, boris))
    joins = map(Join, ("Anna", "Boris"), sheets, ("party", "enemies"))
    return play(rules, new_fight(rules, {}), [*joins, rules.start(), *steps], RandomDice(Random(1)))[-1].fight


def offered(rules, fight):
    rulings = (move for who in fight.combatants for move in rules.rulings(fight, who))
    return [move.step for move in (*rules.moves(fight, fight.actor), *rulings)]


QUICK = {"traits": {"dexterity": 5, "courage": 5, "celerity": 1}, "weapons": ["pistol"]}
AGILE = {"traits": {"agility": 100}}
AIM, DELAY, DODGE = vampire.Aim("Anna"), vampire.Delay("Anna", "Boris"), vampire.Dodge("Anna")
IDLE = {
    "aim at +3": (VAMPIRE, QUICK, {}, [AIM, Next()] * 3, AIM),
    "aim with bare hands": (VAMPIRE, QUICK | {"weapons": []}, {}, [], AIM),
    "delay after the dead": (VAMPIRE, QUICK, {}, [Damage("Boris", 9, "aggravated")], DELAY),
    "delay after one in torpor": (VAMPIRE, QUICK, IN_TORPOR, [], DELAY),
    "delay after one who fled": (VAMPIRE, QUICK, {}, [Flee("Boris")], DELAY),
    "delay after one who is away": (VAMPIRE, QUICK, {}, [Away("Boris")], DELAY),
    "dodge twice": (VAMPIRE, QUICK, {}, [Celerity("Anna"), DODGE], DODGE),
    "heal the unhurt": (VAMPIRE, QUICK, {}, [], Mend("Boris", 1)),
    "sunlight on a mortal": (VAMPIRE, QUICK, {"kind": "mortal"}, [], Expose("Boris", "sunlight", 1)),
    "set fire to the dead": (VAMPIRE, QUICK, {"dead": True}, [], Expose("Boris", "fire", 1)),
    "wake the staked": (VAMPIRE, QUICK, IN_TORPOR | {"staked": True}, [], Wake("Boris")),
    "wake the starved": (VAMPIRE, QUICK, IN_TORPOR | {"blood": 0}, [], Wake("Boris")),
    "half aim after a full one": (
        DARK_HERESY, AGILE, {}, [dark_heresy.Aim("Anna", full=True), Next()], dark_heresy.Aim("Anna")
    ),
    "feint, helpless": (DARK_HERESY, AGILE, {}, [Afflict("Boris", "helpless")], dark_heresy.Feint("Anna", "Boris")),
    "knock down the unconscious": (DARK_HERESY, AGILE, {"fatigue": 9}, [], dark_heresy.KnockDown("Anna", "Boris")),
}  # fmt: skip


@pytest.mark.parametrize(("rules", "anna", "boris", "steps", "idle"), IDLE.values(), ids=IDLE)
def test_an_idle_move_is_legal_but_not_offered(rules, anna, boris, steps, idle):
    fight = after(rules, anna, boris, steps)
    assert is_legal(rules, fight, idle)
    assert idle not in offered(rules, fight)


def test_the_same_moves_are_offered_where_they_do_something():
    assert {AIM, DELAY, DODGE} <= set(offered(VAMPIRE, after(VAMPIRE, QUICK, {}, [AIM, Next()] * 2)))
    assert {Wake("Boris"), Mend("Boris", 1)} <= set(offered(VAMPIRE, after(VAMPIRE, QUICK, IN_TORPOR, [])))


@pytest.mark.parametrize(("held_by", "rises"), [({}, True), ({"staked": True}, False), ({"blood": 0}, False)])
def test_wake_says_that_they_rise_only_if_they_do(held_by, rises):
    fight = after(VAMPIRE, QUICK, IN_TORPOR | held_by, [])
    (played,) = play(VAMPIRE, fight, [Wake("Boris")], RandomDice(Random(1)))
    assert (played.fight.named("Boris").sheet.status is Status.ACTIVE) == rises
    assert any(getattr(event, "what", None) is Deed.WOKE for event in played.events) == rises

from dataclasses import replace

import pytest

from core.dark_heresy.combat.upkeep import Tire
from core.dark_heresy.combat.wounds import lose
from core.dark_heresy.events import Critical
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.gear import Harm, Location
from core.dark_heresy.sheet.sheet import Sheet
from core.fight import codec
from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.fight.scene import Scene
from core.fight.turns import Next
from core.rulesets import RULESETS
from tests.harness import LoadedDice

RULES = RULESETS["dark_heresy"]
PLACES = (Location.HEAD, Location.LEFT_ARM, Location.BODY, Location.RIGHT_LEG)
# For each place: the first row that always kills, and the row that kills on a failed Toughness test.
DEATH = {
    Harm.ENERGY: ((8, None), (10, 9), (9, None), (10, 9)),
    Harm.IMPACT: ((8, None), (9, 8), (9, None), (9, 8)),
    Harm.EXPLOSIVE: ((6, None), (8, 7), (8, None), (8, 7)),
    Harm.RENDING: ((8, None), (9, 8), (9, 8), (9, 8)),
}
VICTIM = Sheet(wounds=1, wounds_lost=1, weapons=(WEAPONS["sword"],))


class ExtremeDice:
    """All lowest, so that every test passes, or all highest, so that every test fails."""

    def __init__(self, high):
        self.high = high

    def roll(self, purpose, sides):
        return sides if self.high else 1


def started(victim):
    dice = LoadedDice()
    dice.order("Anna", "Boris")
    steps = [Join("Anna", Sheet(), "party"), Join("Boris", victim, "enemies", npc=True), RULES.start()]
    return play(RULES, new_fight(RULES, {}), steps, dice)[-1].fight


@pytest.mark.parametrize("row", range(1, 11))
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("harm", Harm)
def test_every_row_applies(harm, place, row):
    certain, on_a_failure = DEATH[harm][PLACES.index(place)]
    for armour in (), (ARMOUR["guard_flak"],):
        fight = started(replace(VICTIM, armour=armour))
        for fails in False, True:
            scene = Scene(RULES, fight, ExtremeDice(fails))
            lose(scene, fight.named("Boris"), row, harm, place)
            told, *effects = scene.events
            sheet = scene.fight.named("Boris").sheet
            assert isinstance(told, Critical)
            assert (told.harm, told.location, told.row, sheet.critical) == (harm, place, row, row)
            assert sheet.dead == (row >= certain or (fails and row == on_a_failure))
            assert effects or sheet.dead or (row == 1 and (armour or not fails))
            assert codec.load_fight(RULES, codec.dump_fight(RULES, scene.fight)) == scene.fight
            play(RULES, scene.fight, [Next(), Next()], LoadedDice())


@pytest.mark.parametrize("earlier", [[], [Tire("Boris", 4), Next(), Next(), Tire("Boris", -4)]])
def test_fatigue_keeps_someone_out_for_ten_minutes_less_the_toughness_bonus(earlier):
    steps = [*earlier, Tire("Boris", 4), *[Next()] * ((10 - 3) * 60 // 5)]
    *_, before, after = (each.fight.named("Boris").sheet for each in play(RULES, started(VICTIM), steps, LoadedDice()))
    assert (before.status, after.status, after.fatigue) == ("unconscious", "active", 3)

"""Rest and care between fights."""

from dataclasses import replace

import pytest

from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.fight.rulings import Damage
from core.rulesets import RULESETS
from core.vampire.combat.blood import Feed
from core.vampire.sheet.health import Track
from core.vampire.sheet.sheet import Kind, Sheet, Status
from tests.harness import LoadedDice

RULES = RULESETS["vampire"]


def rest(sheet, *spans):
    for span in spans:
        sheet = RULES.downtime.rest(sheet, span)
    return sheet


def cares(sheet):
    return {care.path: care for care in RULES.downtime.care(sheet)}


def mortal(**damage):
    return Sheet(kind=Kind.MORTAL, damage=Track(**damage))


@pytest.mark.parametrize(("span", "left"), [("night", 49), ("day", 49), ("week", 43), ("month", 49)])
def test_waking_costs_a_blood_point_a_night(span, left):
    assert rest(Sheet(generation=4), span).blood == left


def test_a_vampire_who_runs_dry_falls_into_torpor():
    starved = rest(Sheet(blood=3), "week")
    assert (starved.blood, starved.status) == (0, Status.TORPOR)


def test_rest_heals_with_blood_beyond_the_limit_for_a_turn():
    rested = rest(Sheet(damage=Track(2, 3)), "night")
    assert (rested.damage, rested.blood) == (Track(), 10 - 5 - 1)


@pytest.mark.parametrize(("span", "blood", "damage"), [("night", 5, Track(0, 2)), ("week", 10, Track(0, 3))])
def test_rest_heals_bashing_first_and_keeps_enough_to_stay_awake(span, blood, damage):
    rested = rest(Sheet(blood=blood, damage=Track(2, 3)), span)
    assert (rested.damage, rested.blood) == (damage, 1)


@pytest.mark.parametrize(("blood", "aggravated", "left"), [(20, 2, 14), (7, 2, 1), (6, 3, 5)])
def test_a_days_rest_heals_one_aggravated_level_for_five_blood(blood, aggravated, left):
    rested = rest(Sheet(generation=7, blood=blood, damage=Track(aggravated=3)), "day")
    assert (rested.damage.aggravated, rested.blood) == (aggravated, left)


def test_a_week_heals_an_aggravated_level_each_day():
    rested = rest(Sheet(generation=6, damage=Track(aggravated=3)), "week")
    assert (rested.damage, rested.blood) == (Track(), 30 - 15 - 7)


def test_a_further_aggravated_level_takes_the_days_rest_five_blood_and_willpower():
    burnt = Sheet(generation=7, traits={"willpower": 1}, damage=Track(aggravated=3))
    assert ("heal_aggravated",) not in cares(burnt)
    healed = cares(rest(burnt, "day"))["heal_aggravated",].sheet
    assert (healed.damage.aggravated, healed.blood, healed.willpower_left) == (1, 20 - 5 - 1 - 5, 0)
    assert ("heal_aggravated",) not in cares(healed)


def test_the_day_for_further_aggravated_levels_passes_in_torpor_too():
    rested = rest(Sheet(generation=7, traits={"willpower": 3}, damage=Track(aggravated=3)), "day")
    later = rest(replace(rested, staked=True), "week")
    assert ("heal_aggravated",) not in cares(cares(later)["pull_stake",].sheet)


@pytest.mark.parametrize("cause", [{"staked": True}, {"torpor": True}, {"blood": 0}, {"dead": True}])
def test_rest_does_nothing_in_torpor_or_death(cause):
    sheet = Sheet(damage=Track(3, 4), **cause)
    assert rest(sheet, "month") == sheet


@pytest.mark.parametrize("kind", [Kind.MORTAL, Kind.GHOUL])
@pytest.mark.parametrize(
    ("harm", "hours"), [("bashing", (1, 1, 1, 1, 3, 6, 12)), ("lethal", (24, 72, 168, 720, 1440, 2160, 3600))]
)
@pytest.mark.parametrize("box", range(1, 8))
def test_the_living_heal_each_box_in_its_own_time(kind, harm, hours, box):
    sheet = Sheet(kind=kind, damage=Track(**{harm: box}))
    for nights in range(1, sum(hours[:box]) // 8 + 2):
        sheet = rest(sheet, "night")
        assert sheet.damage.marked == sum(sum(hours[at:box]) > 8 * nights for at in range(box))
    assert (sheet.damage, sheet.hours_rested, sheet.blood) == (Track(), 0, sheet.limits.pool)


def test_bashing_heals_first_at_the_rate_of_the_box_it_lies_in():
    # Boxes 7 and 6 take 12 + 6 hours, and the 6 left count towards the lethal box 5.
    rested = rest(mortal(bashing=2, lethal=5), "day")
    assert (rested.damage, rested.hours_rested) == (Track(lethal=5), 6)


def test_time_towards_a_box_that_blood_has_healed_does_not_heal_the_rest():
    ghoul = rest(Sheet(kind=Kind.GHOUL, damage=Track(lethal=4)), "week", "week", "week")
    assert rest(cares(ghoul)["heal", 1].sheet, "night").damage == Track(lethal=3)


@pytest.mark.parametrize("wound", [Damage("Boris", 1, "lethal"), Feed("Anna", "Boris", 3)])
def test_a_new_wound_starts_the_time_afresh(wound):
    dice = LoadedDice()
    dice.order("Anna", "Boris")
    joins = [Join("Anna", Sheet(blood=1), "party"), Join("Boris", rest(mortal(lethal=2), "day"), "party")]
    boris = play(RULES, new_fight(RULES, {}), [*joins, RULES.start(), wound], dice)[-1].fight.named("Boris").sheet
    assert (boris.damage, boris.hours_rested) == (Track(lethal=3), 0)


@pytest.mark.parametrize(("span", "drained"), [("night", 2), ("day", 1), ("week", 0)])
def test_the_living_make_up_a_point_of_blood_a_day(span, drained):
    assert rest(replace(mortal(), drained=2), span).drained == drained


@pytest.mark.parametrize("sheet", [Sheet(), mortal(lethal=3), Sheet(dead=True, blood=0, staked=True)])
def test_no_care_is_offered_where_none_would_help(sheet):
    assert cares(sheet) == {}


def test_care_heals_with_no_limit_for_a_turn_and_leaves_aggravated_alone():
    healed = cares(Sheet(damage=Track(2, 3, 1)))["heal", 5]
    assert (healed.sheet.damage, healed.sheet.blood, healed.risk) == (Track(aggravated=1), 5, None)


@pytest.mark.parametrize(("kind", "risk"), [(Kind.VAMPIRE, "last_blood"), (Kind.GHOUL, None)])
def test_a_vampires_last_blood_point_is_asked_about(kind, risk):
    offered = cares(Sheet(kind=kind, blood=2, damage=Track(lethal=4)))
    assert (offered["heal", 1].risk, offered["heal", 2].risk) == (None, risk)


def test_feeding_never_overfills():
    assert {path: care.sheet.blood for path, care in cares(Sheet(blood=8)).items()} == {("feed", 1): 9, ("feed", 2): 10}


def test_each_cause_of_torpor_has_its_own_end():
    sheet = Sheet(blood=0, staked=True, torpor=True, damage=Track(1, 6))
    assert cares(sheet)["wake",].risk == "gms_word"
    for path in ("feed", 1), ("pull_stake",), ("wake",):
        assert sheet.status is Status.TORPOR
        assert ("heal", 1) not in cares(sheet)
        sheet = cares(sheet)[path].sheet
    assert (sheet.status, sheet.damage.level) == (Status.ACTIVE, "crippled")


def test_willpower_comes_back_by_care_and_not_by_rest():
    spent = rest(Sheet(traits={"willpower": 5}, willpower_spent=2), "week")
    assert (spent.willpower_left, cares(spent)["regain_willpower",].sheet.willpower_left) == (3, 4)

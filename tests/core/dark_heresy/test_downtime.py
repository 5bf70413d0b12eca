"""Rest and care between fights. With Toughness Bonus 3, a loss of up to 6 is light."""

from dataclasses import replace

import pytest

from core.dark_heresy.combat.locations import Location
from core.dark_heresy.sheet.sheet import Injury, Sheet
from core.rulesets import RULESETS

DOWNTIME = RULESETS["dark_heresy"].downtime


def acolyte(**state):
    return Sheet(traits={"toughness": 35}, wounds=14, **state)


def rest(sheet, *spans):
    for span in spans:
        sheet = DOWNTIME.rest(sheet, span)
    return sheet


def cares(sheet):
    return {care.path: care for care in DOWNTIME.care(sheet)}


@pytest.mark.parametrize(
    ("lost", "spans", "left"),
    [
        (6, ["busy_day"], 5),
        (6, ["day"], 3),
        (6, ["night"] * 2, 6),
        (6, ["night"] * 3, 3),
        (6, ["busy_week"], 0),
        (7, ["day"] * 6, 7),
        (7, ["day"] * 7, 4),
        (7, ["week"], 4),
        (7, ["busy_week"], 6),
        (7, ["busy_day"] * 7, 6),
        (7, ["week", "day"], 1),
    ],
)
def test_light_injuries_heal_by_the_day_and_heavy_ones_by_the_week(lost, spans, left):
    assert rest(acolyte(wounds_lost=lost), *spans).wounds_lost == left


@pytest.mark.parametrize(
    ("spans", "left"),
    [
        (["week"], 1),
        (["day"] * 7, 1),
        (["busy_week"], 2),
        (["busy_day"] * 6 + ["day"], 2),
        (["day"] * 6 + ["busy_day", "day"], 1),
    ],
)
def test_critical_damage_heals_a_point_for_a_week_of_care(spans, left):
    rested = rest(acolyte(wounds_lost=14, critical=2), *spans)
    assert (rested.critical, rested.wounds_lost) == (left, 14)


def test_days_towards_a_heavy_injury_do_not_heal_a_light_one():
    bandaged = rest(acolyte(wounds_lost=7), *["day"] * 6).healed(1)
    assert rest(bandaged, "hour").wounds_lost == 6


def test_rest_is_not_saved_up_while_unhurt():
    assert rest(acolyte(wounds_lost=1), "night", "week").hours_rested == 0


def test_bed_rest_heals_with_no_toughness_bonus():
    assert rest(Sheet(traits={"toughness": 5}, wounds_lost=2), "week").wounds_lost == 1


@pytest.mark.parametrize(("span", "fatigue", "fate"), [("hour", 2, 0), ("night", 0, 2)])
def test_an_hour_removes_a_level_of_fatigue_and_anything_longer_restores_fate(span, fatigue, fate):
    rested = rest(acolyte(fatigue=3, fate=2, fate_spent=2), span)
    assert (rested.fatigue, rested.fate_left) == (fatigue, fate)


def test_the_dead_neither_rest_nor_take_care():
    dead = acolyte(wounds_lost=14, critical=9, fatigue=2, dead=True)
    assert (rest(dead, "week"), cares(dead)) == (dead, {})


def test_the_whole_need_no_care():
    assert cares(acolyte()) == {}


def test_care_reloads_and_clears_jams():
    assert cares(acolyte(ammo={"lasgun": 3}, jammed=("autogun",)))["reload_all",].sheet == acolyte()


def test_care_heals_critical_damage_first_and_everything_only_on_the_gms_word():
    offered = cares(acolyte(wounds_lost=14, critical=2))
    assert offered["mend", 1].sheet == acolyte(wounds_lost=14, critical=1)
    assert (offered["mend", "in_full"].sheet, offered["mend", "in_full"].risk) == (acolyte(), "gms_word")


def test_catching_breath_removes_all_fatigue():
    assert cares(acolyte(fatigue=3))["catch_breath",].sheet == acolyte()


def test_a_lasting_injury_outlasts_rest_and_is_struck_off_on_the_gms_word():
    broken, deaf = Injury("broken", Location.LEFT_ARM), Injury("deaf", Location.HEAD)
    sheet = rest(acolyte(injuries=(broken, deaf)), "week")
    struck = cares(sheet)["strike_off", "broken"]
    assert (struck.sheet, struck.risk) == (replace(sheet, injuries=(deaf,)), "gms_word")


def test_fate_can_still_be_burnt_for_someone_whose_fight_ended_before_they_were_asked():
    (care,) = DOWNTIME.care(acolyte(dead=True, fate=2, fate_spent=2, wounds_lost=14, critical=9))
    assert care.sheet == acolyte(fate=1, fate_spent=1, wounds_lost=14)

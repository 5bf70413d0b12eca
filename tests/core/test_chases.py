"""Chases, and contests of several against one."""

from dataclasses import replace

import pytest

from core.chronicle.chases import Trail, is_over
from core.chronicle.checks import Check
from core.chronicle.contests import Edge, decide_each
from core.dice.source import ListedDice
from core.fight.events import Who
from tests.core.test_efforts import DH, ONE, OTHER, VAMPIRE, pool, someone, strength


def trail(gap):
    return Trail(ONE, OTHER, gap, before=gap)


def pace(rules, who, check, *faces):
    result, _ = rules.checks.roll(who, check, ListedDice({"check": faces}))
    return rules.efforts.pace(who, result)


@pytest.mark.parametrize(
    ("gap", "runner", "pursuer", "after", "metres"),
    [(2, 3, 1, 4, 40), (2, 2, 2, 2, 20), (2, 0, 2, 0, 1), (1, 0, 5, 0, 1), (5, 4, 0, 6, 60), (6, 0, 9, 6, 60)],
)
def test_a_gap_changes_by_the_difference_of_the_paces(gap, runner, pursuer, after, metres):
    moved = trail(gap).after(runner, pursuer)
    assert (moved.before, moved.gap, moved.metres) == (gap, after, metres)


@pytest.mark.parametrize(("gaps", "over"), [((1, 5), False), ((6, 5), False), ((6, 6), True), ((0, 5), True)])
def test_one_catch_ends_a_chase_and_an_escape_needs_every_trail_lost(gaps, over):
    assert is_over([trail(each) for each in gaps]) is over


@pytest.mark.parametrize(("marked", "worth"), [(0, 5), (2, 5), (3, 2), (4, 0)])
def test_wounds_slow_a_vampire(marked, worth):
    who = someone(VAMPIRE)
    who = replace(who, sheet=replace(who.sheet, damage=replace(who.sheet.damage, lethal=marked)))
    assert pace(VAMPIRE, who, Check((), 5), 6, 7, 8, 9, 10) == worth


@pytest.mark.parametrize(("face", "worth"), [(41, 0), (100, 0), (40, 1), (31, 1), (30, 2), (9, 4)])
def test_a_pass_is_worth_one_and_its_degrees(face, worth):
    for who in someone(DH, agility=40), someone(DH, agility=40, unnatural_agility=2):
        assert pace(DH, who, Check(("agility",), 0), face) == worth


def test_each_of_several_is_compared_with_the_same_roll():
    third, rival = Who("Third", npc=False), Who("Rival", npc=True)
    decided = decide_each((rival, pool(7)), [(ONE, pool(7, 8, 9)), (OTHER, pool(2)), (third, pool(6))])
    assert [(each.winner, each.loser, each.margin) for each in decided.won] == [(ONE, rival, 2), (rival, OTHER, 1)]
    assert decided.tied == (third,)


def test_the_degrees_against_a_secret_rival_are_hidden():
    decided = decide_each((Who("Rival", npc=True), strength(60, 45)), [(ONE, strength(35, 5))])
    assert (decided.won[0].edge, decided.won[0].margin) == (Edge.DEGREES, 2)
    assert (decided.public().won[0].edge, decided.public().won[0].margin) == (None, 0)

"""Contests and tasks: the rules' worked examples, and their odds against plain counting."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from core.chronicle.checks import Check
from core.chronicle.contests import ContestTied, Edge, chance_to_win, decide, resisted
from core.chronicle.scoring import Effort, Progress
from core.chronicle.tasks import AdvanceTask, BeginTask, chances_to_finish
from core.dice.source import ListedDice
from core.fight.engine import new_fight, play
from core.fight.events import Who
from core.fight.state import PARTY, Combatant
from core.rulesets import RULESETS

VAMPIRE, DH = RULESETS["vampire"], RULESETS["dark_heresy"]
ONE, OTHER = Who("One", npc=False), Who("Other", npc=False)


def someone(rules, **fields):
    sheet = rules.form.blank
    for key, value in fields.items():
        sheet = rules.form.set(sheet, key, value)
    return Combatant.entering(1, "One", PARTY, False, sheet)


def effort(rules, who, check, *faces):
    result, _ = rules.checks.roll(who, check, ListedDice({"check": faces}))
    return rules.efforts.of(who, check, result)


def pool(*faces):
    return effort(VAMPIRE, someone(VAMPIRE), Check((), len(faces)), *faces)


def strength(score, face, **fields):
    return effort(DH, someone(DH, strength=score, **fields), Check(("strength",), 0), face)


def told(rules, step, *faces):
    fight = replace(new_fight(rules, {}), combatants=(someone(rules),), next_id=2)
    dice = ListedDice({"task": faces})
    [event] = play(rules, fight, [step], dice)[-1].events
    dice.require_spent()
    return event


def advanced(rules, progress, made, *faces):
    return told(rules, AdvanceTask("One", progress, made), *faces).after


@pytest.mark.parametrize(
    ("ours", "theirs", "edge", "margin"),
    [
        (pool(8, 7, 6), pool(9, 2), Edge.SUCCESSES, 2),
        (pool(8), pool(1, 1), Edge.SUCCESSES, 1),
        (strength(45, 31), strength(38, 22), Edge.BONUS, 0),
        (strength(20, 20), strength(60, 61), Edge.SUCCESSES, 1),
        (strength(35, 5), strength(60, 45), Edge.DEGREES, 2),
        (strength(41, 25), strength(49, 31), Edge.ROLL, 0),
        (strength(30, 30, unnatural_strength=2), strength(70, 55), Edge.DEGREES, 1),
    ],
)
def test_who_wins_and_by_what(ours, theirs, edge, margin):
    for won in decide((ONE, ours), (OTHER, theirs)), decide((OTHER, theirs), (ONE, ours)):
        assert (won.winner, won.edge, won.margin) == (ONE, edge, margin)


def test_ties():
    assert decide((ONE, pool(7, 2)), (OTHER, pool(10))) == ContestTied(both_failed=False)
    assert decide((ONE, pool(1)), (OTHER, pool(3))) == ContestTied(both_failed=True)
    assert decide((ONE, strength(60, 61)), (OTHER, strength(20, 99))) == ContestTied(both_failed=True)


def test_unnatural_adds_nothing_to_a_skill_or_a_failure():
    brute = someone(DH, strength=40, unnatural_strength=2)
    assert effort(DH, brute, Check(("climb",), 0), 20).degrees == 0
    assert effort(DH, brute, Check(("strength",), 0), 41) == Effort(0)


def test_an_interrogator_wins_an_answer_and_one_for_each_degree():
    who = someone(DH, willpower=45)
    who = replace(who, sheet=replace(who.sheet, skills={"interrogation": 0}))
    asking = effort(DH, who, Check(("interrogation",), 0), 21)
    assert decide((ONE, asking), (OTHER, strength(30, 25))).answers == 3
    assert decide((ONE, asking), (OTHER, strength(60, 1))).answers == 0


def test_a_verdict_keeps_an_npcs_degrees_and_bonus_secret():
    won = decide((ONE, strength(35, 5)), (Who("Cultist", npc=True), strength(60, 45))).public()
    assert (won.winner, won.edge, won.margin) == (ONE, None, 0)


def test_successes_add_up_and_a_botch_erases_them():
    half = advanced(VAMPIRE, Progress(4, 4), pool(7, 8, 2))
    assert half.left == 2
    assert advanced(VAMPIRE, half, pool(6, 9, 3)).left == 0
    assert advanced(VAMPIRE, half, pool(1, 9, 3)) == half
    assert advanced(VAMPIRE, half, pool(1, 2, 3)).left == 4
    assert advanced(VAMPIRE, Progress(4, 4), resisted(pool(8, 7, 6), pool(9, 2))).left == 2
    assert advanced(VAMPIRE, half, resisted(pool(8), pool(9, 9))) == half


def test_three_passes_take_four_intervals():
    progress, left = Progress(3, 3), []
    for face in 22, 71, 5, 38:
        progress = advanced(DH, progress, strength(40, face))
        left.append(progress.left)
    assert left == [2, 2, 1, 0]


def test_an_investigation_counts_hours_down():
    progress = told(DH, BeginTask(complexity="drudging_case")).progress
    who, check = (
        someone(DH, intelligence=38),
        Check(("intelligence",), 0, grade=DH.efforts.complexities["drudging_case"]),
    )
    progress = advanced(DH, progress, effort(DH, who, check, 20), 7)
    assert progress.left == 14
    assert advanced(DH, progress, effort(DH, who, check, 77)) == progress
    progress = advanced(DH, progress, effort(DH, who, check, 81), 4)
    assert progress.left == 18
    assert advanced(DH, progress, effort(DH, who, check, 98)) == Progress(336, 336, "arduous_case")


def test_the_worst_complexity_takes_years_and_is_the_limit():
    years = Progress(3 * 8760, 3 * 8760, "labyrinthine_case")
    assert told(DH, BeginTask(complexity="labyrinthine_case"), 3).progress == years
    assert advanced(DH, Progress(720, 5, "involved_case"), Effort(0, degrees=5), 3) == years


@pytest.mark.parametrize("changes", [{}, {"willpower": True}, {"expert": True, "difficulty": 8}])
def test_a_pools_odds_are_those_of_every_fall(changes):
    who, check = someone(VAMPIRE), Check((), 3, **changes)
    counted = Counter(effort(VAMPIRE, who, check, *faces) for faces in product(range(1, 11), repeat=3))
    odds = {each: chance * 1000 for each, chance in VAMPIRE.efforts.odds(who, check, {}).items() if chance > 1e-9}
    assert odds == pytest.approx(dict(counted))


def test_the_odds_of_contests_and_tasks():
    die = VAMPIRE.efforts.odds(someone(VAMPIRE), Check((), 1), {})
    assert chance_to_win(die, die) == pytest.approx(0.25)
    # Two hits and a plain miss, in either order that ends with a hit; or a botch first.
    third = 2 * 0.25 * 0.4 + 0.1 * 0.25
    finished = chances_to_finish(VAMPIRE.efforts.outcomes, [Progress(2, 2)], {"": die}, 3)
    assert finished == pytest.approx([0, 0.25, 0.25 + third])
    test = DH.efforts.odds(someone(DH), Check((), 40), {})
    assert 2 * chance_to_win(test, test) == pytest.approx(1 - 0.6**2 - 40 / 100**2)

from dataclasses import replace
from itertools import product

import pytest

from core.chronicle.checks import Check, CheckOutcome
from core.dark_heresy.sheet.sheet import Sheet as Acolyte
from core.dice.source import ListedDice
from core.fight.state import PARTY, Combatant
from core.fight.sums import total
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.vampire.sheet.health import Track
from core.vampire.sheet.sheet import Kind, Sheet

VAMPIRE, DARK_HERESY = RULESETS["vampire"].checks, RULESETS["dark_heresy"].checks
HURT = Track(lethal=2)
SHOT = Check(("dexterity", "firearms"), 0)


def kindred(damage=None, blood=10, specialties=None, kind=Kind.VAMPIRE, **traits):
    sheet = Sheet(traits=traits, damage=damage or Track(), blood=blood, specialties=specialties or {}, kind=kind)
    return Combatant(1, "Anna", PARTY, False, sheet)


def acolyte(skills):
    sheet = RULESETS["dark_heresy"].form.set(Acolyte(skills=skills), "fellowship", 42)
    return Combatant(1, "Ione", PARTY, False, RULESETS["dark_heresy"].form.set(sheet, "perception", 35))


def rolled(checks, who, check, *faces):
    dice = ListedDice({"check": faces})
    result, _ = checks.roll(who, check, dice)
    dice.require_spent()
    return result


@pytest.mark.parametrize(
    ("who", "check", "faces", "successes"),
    [
        (kindred(HURT, dexterity=3, firearms=2), SHOT, (9, 7, 6, 1), 2),
        (kindred(law=2, specialties={"law": "courts"}), Check(("wits", "law"), 0, expert=True), (10, 7, 1), 2),
        (kindred(dexterity=3, willpower=3), replace(SHOT, willpower=True), (1, 1, 4), 1),
        (kindred(blood=2, self_control=3, humanity=7), Check(("self_control",), 0), (7, 9), 2),
        (kindred(HURT, dexterity=4, firearms=3, humanity=4), replace(SHOT, by_day=True), (6, 6, 6), 3),
    ],
)
def test_worked_examples_of_pools(who, check, faces, successes):
    assert rolled(VAMPIRE, who, check, *faces).outcome == CheckOutcome(True, successes)


@pytest.mark.parametrize(
    ("who", "traits", "house_rules", "size"),
    [
        (kindred(courage=5, humanity=3), ("courage",), {}, 3),
        (kindred(courage=5, humanity=3), ("wits", "courage"), {}, 6),
        (kindred(blood=1, self_control=5), ("self_control",), {}, 5),
        (kindred(blood=0, kind=Kind.MORTAL, self_control=4, humanity=7), ("self_control",), {}, 4),
        (kindred(HURT, willpower=5), ("willpower",), {}, 4),
        (kindred(HURT, willpower=5), ("willpower",), {"wounds_on_virtues": False}, 5),
        (kindred(HURT, wits=3), ("wits",), {"wounds_on_virtues": False}, 2),
    ],
)
def test_caps_and_wounds(who, traits, house_rules, size):
    assert total(VAMPIRE.odds(who, Check(traits, 0), house_rules).pool) == size


def test_an_empty_pool_fails_unrolled_and_costs_nothing():
    who, check = kindred(HURT, willpower=3), Check(("wits",), 0, willpower=True)
    result, sheet = VAMPIRE.roll(who, check, ListedDice({}))
    assert (result.outcome, sheet) == (CheckOutcome(False, 0), who.sheet)
    assert VAMPIRE.odds(who, check).successes == (0,)


def test_a_specialty_needs_its_rating():
    expert, novice = (kindred(firearms=dots, willpower=2, specialties={"firearms": "pistols"}) for dots in (4, 3))
    assert [(each.willpower, each.expert) for each in VAMPIRE.variants(expert, SHOT)] == [
        (False, False), (True, False), (False, True), (True, True),
    ]  # fmt: skip
    assert not any(each.expert for each in VAMPIRE.variants(novice, SHOT))
    for who, name in (novice, None), (expert, "rifles"):
        with pytest.raises(Refusal):
            VAMPIRE.odds(who, replace(SHOT, expert=True, expert_in=name))


@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_the_odds_of_a_specialty_are_those_of_every_possible_roll(difficulty):
    who, check = kindred(), Check((), 3, difficulty, expert=True)
    outcomes = [rolled(VAMPIRE, who, check, *faces).outcome for faces in product(range(1, 11), repeat=3)]
    odds = VAMPIRE.odds(who, check)
    assert odds.successes == pytest.approx([sum(each.score >= n for each in outcomes) / 1000 for n in range(1, 6)])
    assert odds.botch == pytest.approx(sum(each.botch for each in outcomes) / 1000)


@pytest.mark.parametrize(
    ("check", "roll", "target", "outcome"),
    [
        (Check(("inquiry",), 0, grade="hard"), 11, 32, CheckOutcome(True, 2)),
        (Check(("search",), 0, helpers=1), 40, 45, CheckOutcome(True, 1)),
        (Check(("search",), 0, helpers=2), 55, 55, CheckOutcome(True, 1)),
        (Check(("search",), 0, helpers=1), 66, 45, CheckOutcome(False, 0)),
        (Check(("search",), 50, helpers=2), 95, 95, CheckOutcome(True, 1)),
    ],
)
def test_worked_examples_of_tests(check, roll, target, outcome):
    result = rolled(DARK_HERESY, acolyte({"inquiry": 10, "search": 0}), check, roll)
    assert (total(result.terms), result.outcome) == (target, outcome)


def test_help_adds_no_degree_to_a_failure():
    assert rolled(DARK_HERESY, acolyte({"search": 0}), Check(("search",), 0, helpers=1), 66).degrees == 2


def test_the_odds_of_an_assisted_test_count_its_extra_degree():
    odds = DARK_HERESY.odds(acolyte({"search": 0}), Check(("search",), 0, helpers=1))
    assert (odds.to_pass, odds.degrees) == (0.45, (0.45, 0.35, 0.25, 0.15))

from itertools import product

import pytest

from core.chronicle.checks import CheckOutcome
from core.chronicle.teamwork import Chances, chances_together, together

PASS, FAIL, BOTCH = CheckOutcome(True, 2), CheckOutcome(False, 0), CheckOutcome(False, 0, botch=True)


def test_scores_add_up_unless_anyone_botches():
    assert together([PASS, CheckOutcome(True, 1), FAIL]) == CheckOutcome(True, 3)
    assert together([PASS, BOTCH]) == BOTCH
    assert together([CheckOutcome(True, 0), FAIL]) == CheckOutcome(True, 0)


def test_the_chances_are_those_of_every_way_that_the_rolls_can_fall():
    team = [Chances(0.65, 0.09), Chances(0.3, 0.2)]
    falls = [{PASS: each.to_pass, BOTCH: each.botch, FAIL: 1 - sum(each)} for each in team]
    ways = [(together([one, other]), falls[0][one] * falls[1][other]) for one, other in product(*falls)]
    expected = sum(p for whole, p in ways if whole.passed), sum(p for whole, p in ways if whole.botch)
    assert chances_together(team) == pytest.approx(expected)

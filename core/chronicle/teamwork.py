"""Teamwork: each rolls alone, the scores add up, and any botch ruins everything."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from core.chronicle.checks import CheckOutcome
from core.fight.events import Event


class TeamScored(Event):
    """What the team's rolls come to. It is `final` once nobody is left to roll."""

    passed: bool
    score: int
    botch: bool
    final: bool


class Chances(NamedTuple):
    to_pass: float
    botch: float

    @classmethod
    def settled(cls, outcome: CheckOutcome) -> "Chances":
        return cls(float(outcome.passed), float(outcome.botch))


def together(outcomes: Sequence[CheckOutcome]) -> CheckOutcome:
    if any(each.botch for each in outcomes):
        return CheckOutcome(False, 0, botch=True)
    return CheckOutcome(any(each.passed for each in outcomes), sum(each.score for each in outcomes))


def chances_together(team: Sequence[Chances]) -> Chances:
    no_botch = prod(1 - each.botch for each in team)
    all_merely_fail = prod(max(1 - each.botch - each.to_pass, 0) for each in team)
    return Chances(max(no_botch - all_merely_fail, 0), 1 - no_botch)

"""Worked fights, one rule each. `expect` is part of the outcome, or the step to be refused."""

import json
from pathlib import Path

import pytest

from core.fight.record import BrokenRecord, replay
from core.rulesets import RULESETS

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.json"))


def part_like(expected, actual):
    if isinstance(expected, dict):
        return {key: part_like(value, actual[key]) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(path):
    case = json.loads(path.read_text(encoding="utf-8"))
    try:
        outcome = replay(RULESETS, case).outcome()
    except BrokenRecord as broken:
        outcome = {"step": broken.step, "why": broken.refusal.why.name}
    assert case["expect"].keys() <= outcome.keys(), outcome
    assert part_like(case["expect"], outcome) == case["expect"]

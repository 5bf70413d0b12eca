"""Worked fights, one rule each. `expect` is part of the outcome, or the step to be refused.

Each is played under every revision of the rules. `revised` holds the fields that differ after the first.
"""

import json
from pathlib import Path

import pytest

from core.fight.record import BrokenRecord, replay
from core.fight.revisions import REVISION
from core.rulesets import RULESETS

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.json"))


def part_like(expected, actual):
    if isinstance(expected, dict):
        return {key: part_like(value, actual[key]) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.parametrize("revision", range(1, REVISION + 1))
def test_case(path, revision):
    case = json.loads(path.read_text(encoding="utf-8")) | {"revision": revision}
    revised = case.pop("revised", {})
    if revision > 1:
        case |= revised
    try:
        outcome = replay(RULESETS, case).outcome()
    except BrokenRecord as broken:
        outcome = {"step": broken.step, "why": broken.refusal.why.name}
    assert case["expect"].keys() <= outcome.keys(), outcome
    assert part_like(case["expect"], outcome) == case["expect"]

from collections import Counter
from random import Random

import pytest

from core.auto import tactic
from core.auto.autoplay import wishes
from core.fight.distance import Place
from core.fight.engine import advance, new_fight, play
from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tests.random_play import WildDice, random_step

_METRES = (0, 1, 4, 9, 30, 100)


def _fights(rules, seed):
    """Each fight, and then the same with everybody somewhere else."""
    random, fight, used = Random(seed), new_fight(rules, {}), Counter()
    places = Random(seed)
    for _ in range(120):
        fight = play(rules, fight, [random_step(rules, fight, random, used)], WildDice(random))[-1].fight
        yield fight
        yield advance(
            rules, fight, Place({who.name: places.choice(_METRES) for who in fight.combatants}), WildDice(places)
        )


@pytest.mark.parametrize("game", mostly_long(RULESETS))
def test_a_remembered_ranking_is_the_one_that_would_be_worked_out(game, monkeypatch):
    rules, remembered, asked = RULESETS[game], tactic.remembered, Counter()

    def checked(situation, work_out):
        asked[situation] += 1
        assert remembered(situation, work_out) == work_out()
        return work_out()

    monkeypatch.setattr(f"core.{game}.combat.tactic.remembered", checked)
    for seed in range(3):
        for fight in _fights(rules, seed):
            list(wishes(rules, fight, Random(0)))
    assert max(asked.values()) > 1

"""What is offered in a fight with distances can be played, in both games."""

from collections import Counter
from random import Random

import pytest

from core.auto.autoplay import next_step
from core.fight import declaring, moving
from core.fight.distance import Place
from core.fight.engine import is_legal, new_fight, play
from core.fight.rulings import Afflict
from core.rulesets import RULESETS
from tests.long_runs import mostly_long
from tests.random_play import WildDice, random_step

# Each leaves the actor their turn, and bars some or all of their moves.
HINDRANCES = {"vampire": ("rotschreck", "frenzy", "bound"), "dark_heresy": ("stunned", "prone", "panicked", "pinned")}


def random_fights(rules, seed):
    random, fight, used = Random(seed), new_fight(rules, {}), Counter()
    for _ in range(70):
        luck = random.random()
        if fight.combatants[3:] and (not fight.has_distances or luck < 0.1):
            step = Place({who.name: random.choice((0, 1, 4, 15, 60, 1000)) for who in fight.combatants})
        elif fight.actor and luck < 0.2:
            step = Afflict(fight.actor.name, random.choice(HINDRANCES[rules.id]), 1)
        else:
            step = luck < 0.6 and next_step(rules, fight, random)
        if not step or not is_legal(rules, fight, step):
            step = random_step(rules, fight, random, used)
        fight = play(rules, fight, [step], WildDice(random))[-1].fight
        yield fight


def offered(rules, fight):
    """The buttons that are shown untried. A menu tries each of its moves first, so those that it keeps are played."""
    if fight.question:
        yield from (("answer", choice.step) for choice in rules.choices(fight))
    elif who := fight.actor:
        yield "again", declaring.again(rules, fight, who)
        for other in fight.combatants:
            yield "run_at", moving.run_at(rules, fight, who, other)
            yield "run_up", moving.run_up(rules, fight, who, other)
        moves = (move.step for move in rules.moves(fight, who) if move.at_hand)
        yield from (("menu", step) for step in moves if is_legal(rules, fight, step))


@pytest.mark.parametrize("rules", mostly_long(RULESETS.values()), ids=RULESETS)
def test_every_button_offered_with_distances_can_be_played(rules):
    seen = Counter()
    for seed in range(5):
        for fight in random_fights(rules, seed):
            for kind, step in offered(rules, fight):
                if step and fight.has_distances:
                    play(rules, fight, [step], WildDice(Random(seed)))
                    seen[kind] += 1
    assert all(seen[kind] for kind in ("again", "run_at", "run_up", "menu"))

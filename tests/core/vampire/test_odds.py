import icepool
import pytest

from core.dice.odds import at_least
from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.rulesets import RULESETS
from core.vampire.checks.odds import new_odds, old_odds, soak_odds
from core.vampire.combat.attack import Attack
from core.vampire.sheet.templates import READY_MADE, TEMPLATES
from tests.harness import LoadedDice

# Percent for at least one and two successes on 1 to 10 new dice. The published table truncates.
PUBLISHED = {
    1: [30.00, 51.00, 65.70, 75.99, 83.19, 88.23, 91.76, 94.23, 95.96, 97.17],
    2: [3.00, 13.20, 26.01, 38.94, 50.77, 61.00, 69.52, 76.44, 81.95, 86.27],
}


def exploding(target):
    return icepool.d10.explode(depth=12).map(lambda total: total // 10 + (total % 10 >= target))


def assert_same(ours, theirs):
    for successes in range(12):
        assert at_least(ours, successes) == pytest.approx(float(theirs.probability(">=", successes)), abs=1e-9)


@pytest.mark.parametrize("successes", PUBLISHED)
def test_new_dice_match_the_published_table(successes):
    ours = [100 * at_least(new_odds(pool), successes) for pool in range(1, 11)]
    assert ours == pytest.approx(PUBLISHED[successes], abs=0.02)


@pytest.mark.parametrize("pool", [1, 4, 9])
def test_every_kind_of_roll_matches_icepool(pool):
    assert_same(new_odds(pool), pool @ exploding(8))
    assert_same(soak_odds(pool), pool @ icepool.d10.map(lambda face: int(face >= 6)))
    for difficulty in 2, 6, 10:
        die = icepool.d10.map(lambda face, least=difficulty: (face >= least) - (face == 1))
        assert_same(old_odds(pool, difficulty), (pool @ die).map(lambda net: max(net, 0)))


def test_the_chance_die_matches_icepool():
    assert_same(new_odds(-2), exploding(10))


def test_the_declared_damage_matches_icepool():
    rules, dice = RULESETS["vampire"], LoadedDice()
    dice.order("Nadia", "Neonate")
    steps = [Join("Nadia", READY_MADE["shooter"], "party"), Join("Neonate", TEMPLATES["neonate"], "enemies")]
    fight = play(rules, new_fight(rules, {"halve_bashing": True}), [*steps, rules.start()], dice)[-1].fight
    declared = Attack("Nadia", "Neonate", "heavy_pistol").with_odds(fight)
    damage = (10 @ exploding(8) - 2 @ icepool.d10.map(lambda face: int(face >= 6))).map(lambda net: max(net, 0) // 2)
    assert declared.to_wound == pytest.approx(float(damage.probability(">=", 1)))
    assert declared.mean_damage == pytest.approx(float(damage.mean()))

import pytest
from icepool import d10, d100

from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.combat.options import Mode, Options, Range
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.sheet import Sheet
from core.fight.engine import new_fight, play
from core.fight.roster import Join
from core.rulesets import RULESETS
from tests.harness import LoadedDice

D5 = (d10 + 1) // 2


def declared(weapon, options, armour=(), skill=30):
    """Other characteristics are 30, so every bonus is 3."""
    rules, dice = RULESETS["dark_heresy"], LoadedDice()
    dice.order("Anna", "Boris")
    steps = [
        Join("Anna", Sheet(traits={"ballistic_skill": skill}, weapons=(WEAPONS[weapon],)), "party"),
        Join("Boris", Sheet(armour=tuple(ARMOUR[key] for key in armour)), "enemies", npc=True),
        rules.start(),
    ]
    fight = play(rules, new_fight(rules, {}), steps, dice)[-1].fight
    return Attack("Anna", "Boris", weapon, options).with_odds(fight)


def lost(damage):
    return damage.clip(0, None)


def assert_same(ours, last_hit, loss_by_roll):
    loss = d100.map(lambda roll: loss_by_roll(roll) if roll <= last_hit else 0)
    assert ours.to_hit == pytest.approx(last_hit / 100)
    assert ours.to_wound == pytest.approx(float(loss.probability(">=", 1)))
    assert ours.mean_damage == pytest.approx(float(loss.mean()))


@pytest.mark.parametrize(
    ("weapon", "options", "last_hit", "loss"),
    [
        ("lasgun", Options(), 30, lambda roll: lost(d10 + 3 - 4 - 3)),
        ("lasgun", Options(modifier=-60), 1, lambda roll: lost(d10 + 3 - 4 - 3)),
        ("sword", Options(), 30, lambda roll: lost(d10 + 3 - 8 - 3)),
        ("mono_knife", Options(), 30, lambda roll: lost(D5 + 3 - 2 - 3)),
        ("boltgun", Options(), 30, lambda roll: lost(d10.highest(2, 1) + 5 - 3)),
        ("shotgun", Options(range=Range.LONG), 20, lambda roll: lost(d10 + 4 - 8 - 3)),
        ("shotgun", Options(range=Range.POINT_BLANK), 60, lambda roll: (1 + (60 - roll) // 20) @ lost(d10 - 3)),
        ("hunting_rifle", Options(aim=True), 50, lambda roll: lost((1 + (50 - roll) // 20) @ d10 - 4)),
        (
            "lasgun",
            Options(Mode.SEMI_AUTO, modifier=50),
            90,
            lambda roll: min(1 + (90 - roll) // 20, 3) @ lost(d10 - 4),
        ),
        (
            "heavy_bolter",
            Options(Mode.FULL_AUTO),
            20,
            lambda roll: (1 + (20 - roll) // 10) @ lost(d10.highest(3, 2) - 3),
        ),
    ],
)
def test_the_odds_against_guard_flak_match_icepool(weapon, options, last_hit, loss):
    assert_same(declared(weapon, options, ["guard_flak"]), last_hit, loss)


def test_each_location_has_its_own_armour():
    def loss(roll):
        body = 31 <= roll % 10 * 10 + roll // 10 <= 70
        return lost(d10 + 3 - 6 * body - 3)

    assert_same(declared("lasgun", Options(), ["carapace_chest_plate"]), 30, loss)


@pytest.mark.parametrize(("mode", "chance"), [(Mode.STANDARD, 0.95), (Mode.FULL_AUTO, 0.93)])
def test_a_jam_is_no_hit(mode, chance):
    assert declared("autogun", Options(mode, modifier=60), skill=50).to_hit == chance

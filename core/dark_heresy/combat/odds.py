"""An attack's chances, before any reaction and without Righteous Fury or poison."""

from functools import cache, lru_cache
from math import prod

from core.dark_heresy.combat.damage import soaked
from core.dark_heresy.combat.options import Mode
from core.dark_heresy.combat.shot import Shot
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Location, Quality, Weapon
from core.dice.group import DiceGroup
from core.dice.odds import Odds, at_least, combine, die, mean, repeat
from core.fight.sums import total


@lru_cache(maxsize=64)
def _best_of(dice: int, sides: int) -> Odds:
    """One more die, with the lowest dropped."""
    return DiceGroup(1, dice + 1, sides, keep=dice).odds()


def loss_odds(weapon: Weapon, added: int, extra_dice: int) -> Odds:
    """The wounds that one hit costs. `added` is the bonuses less the soak."""
    tearing = weapon.has(Quality.TEARING)
    own = _best_of(weapon.dice, weapon.sides) if tearing else repeat(die(weapon.sides), weapon.dice)
    dice = combine(own, repeat(die(10), extra_dice))
    return combine(dice, {weapon.plus + added: 1.0}, lambda rolled, fixed: max(rolled + fixed, 0))


def to_hit(shot: Shot) -> float:
    return sum(shot.degrees(roll) is not None for roll in range(1, 101)) / 100


def to_wound_and_mean(shot: Shot) -> tuple[float, float] | tuple[None, None]:
    """Only for an attack that is rolled against one target."""
    weapon, target = shot.weapon, shot.targets[0]
    if not shot.rolled or shot.targets[1:] or weapon.has(Quality.BLAST) or shot.options.mode is Mode.SUPPRESS:
        return None, None

    @cache
    def loss(location: Location, degrees: int) -> tuple[float, float]:
        blow = shot.blow(target, (), degrees)
        if target.sheet.ignores(Hazard.WOUNDS, blow.natures):
            return 0, 0
        added = total(blow.bonus) + total(soaked(target, blow, target.sheet.struck_at(location)))
        odds = loss_odds(weapon, added, blow.extra_dice)
        return at_least(odds, 1), mean(odds)

    wounds = damage = 0.0
    for roll in range(1, 101):
        if (degrees := shot.degrees(roll)) is not None:
            hits = [loss(location, degrees) for location in shot.locations(roll, shot.hits(degrees))]
            wounds += (1 - prod(1 - chance for chance, _ in hits)) / 100
            damage += sum(each for _, each in hits) / 100
    return wounds, damage

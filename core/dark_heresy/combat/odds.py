"""An attack's chances, before any reaction and without Righteous Fury or poison."""

from collections import defaultdict
from functools import cache, lru_cache
from math import prod

from core.dark_heresy.combat.damage import soaked
from core.dark_heresy.combat.options import Mode
from core.dark_heresy.combat.shot import Shot
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Location, Quality, Weapon
from core.dice.odds import Odds, at_least, combine, die, mean, repeat
from core.fight.sums import total


@lru_cache(maxsize=64)
def _best_of(dice: int, sides: int) -> Odds:
    """One more die, with the lowest dropped."""
    sums_and_lowest = {(0, sides): 1.0}
    for _ in range(dice + 1):
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (so_far, lowest), chance in sums_and_lowest.items():
            for face in range(1, sides + 1):
                after[so_far + face, min(lowest, face)] += chance / sides
        sums_and_lowest = after
    kept: defaultdict[int, float] = defaultdict(float)
    for (so_far, lowest), chance in sums_and_lowest.items():
        kept[so_far - lowest] += chance
    return kept


def damage_dice(weapon: Weapon) -> Odds:
    tearing = weapon.has(Quality.TEARING)
    return _best_of(weapon.dice, weapon.sides) if tearing else repeat(die(weapon.sides), weapon.dice)


def to_hit(shot: Shot) -> float:
    return sum(shot.degrees(roll) is not None for roll in range(1, 101)) / 100


def to_wound_and_mean(shot: Shot) -> tuple[float, float] | tuple[None, None]:
    """Only for an attack that is rolled against one target."""
    weapon, target = shot.weapon, shot.targets[0]
    if not shot.rolled or shot.targets[1:] or weapon.has(Quality.BLAST) or shot.options.mode is Mode.SUPPRESS:
        return None, None
    dice = damage_dice(weapon)

    @cache
    def loss(location: Location, degrees: int) -> tuple[float, float]:
        blow = shot.blow(target, (), degrees)
        if target.sheet.ignores(Hazard.WOUNDS, blow.natures):
            return 0, 0
        fixed = weapon.plus + total(blow.bonus) + total(soaked(target, blow, target.sheet.struck_at(location)))
        odds = combine(combine(dice, repeat(die(10), blow.extra_dice)), {fixed: 1.0}, lambda a, b: max(a + b, 0))
        return at_least(odds, 1), mean(odds)

    wounds = damage = 0.0
    for roll in range(1, 101):
        if (degrees := shot.degrees(roll)) is not None:
            hits = [loss(location, degrees) for location in shot.locations(roll, shot.hits(degrees))]
            wounds += (1 - prod(1 - chance for chance, _ in hits)) / 100
            damage += sum(each for _, each in hits) / 100
    return wounds, damage

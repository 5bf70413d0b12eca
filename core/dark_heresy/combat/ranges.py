"""Metres as bands of range."""

from enum import Enum, auto

from core.dark_heresy.combat.options import Range
from core.dark_heresy.sheet.gear import Arms, Quality, Weapon
from core.dark_heresy.sheet.sheet import Sheet

POINT_BLANK = 3
# Metres for each point of Strength Bonus.
THROW = 3
# In multiples of the weapon's range.
FURTHEST = 4


class NoReach(Enum):
    TOO_FAR = auto()
    UNKNOWN = auto()


def bands(sheet: Sheet, weapon: Weapon) -> dict[Range, range]:
    """The metres that each band covers. A gun whose range was never given has none."""
    if weapon.melee:
        return {Range.NORMAL: range(POINT_BLANK + 1)}
    reach = weapon.metres or (max(THROW * sheet.bonus("strength"), 1) if weapon.kind is Arms.THROWN else 0)
    if not reach:
        return {}
    if weapon.has(Quality.FLAME):
        return {Range.NORMAL: range(reach + 1)}
    stops = (POINT_BLANK + 1, (reach + 1) // 2, 2 * reach + 1, 3 * reach, FURTHEST * reach + 1)
    covered, start = {}, 0
    for band, stop in zip(Range, stops, strict=True):
        if stop > start:
            covered[band], start = range(start, stop), stop
    return covered

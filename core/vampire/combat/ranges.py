"""How far a shot or a throw carries, and the dice that the distance costs."""

from core.fight.distance import NoWay, apart
from core.refusal import Refusal
from core.vampire.powers import states
from core.vampire.sheet.gear import Weapon
from core.vampire.sheet.sheet import Fighter

POINT_BLANK = 2
# In multiples of the short range: the dice that a shot from up to so far loses.
PENALTIES = {1: 0, 2: 2, 4: 4}


def short_range(by: Fighter, weapon: Weapon) -> int:
    """Anything but a firearm is thrown."""
    if weapon.firearm:
        return weapon.short_range
    return sum(states.rating(by, trait) for trait in ("strength", "dexterity", "athletics"))


def penalty(by: Fighter, target: Fighter, weapon: Weapon) -> int | None:
    """None if the target is beyond the weapon's range."""
    metres = apart(by, target)
    if not metres:
        return 0
    short = short_range(by, weapon)
    return next((dice for times, dice in PENALTIES.items() if metres <= times * short), None)


def beyond_range(by: Fighter, target: Fighter, key: str) -> Refusal:
    return Refusal(NoWay.BEYOND_RANGE, name=target.name, metres=apart(by, target), key=key)


def is_point_blank(by: Fighter, target: Fighter) -> bool:
    return by.at is not None and apart(by, target) <= POINT_BLANK

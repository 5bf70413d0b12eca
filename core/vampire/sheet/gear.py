"""Weapons and armour. A new one is a row here and its names in `locales`."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from core.value import Count, Name, Value
from core.vampire.sheet.health import Harm

Dots = Annotated[int, Field(ge=0, le=10)]

# A firearm's short range in metres, and those that differ. Stored sheets hold their weapons without it.
USUAL_RANGE = 20
SHORT_RANGES = {"traumatic_pistol": 10, "heavy_pistol": 30, "assault_rifle": 150, "sniper_rifle": 200}


class Arms(StrEnum):
    """A kind of weapon, named for the skill that it uses."""

    BRAWL = auto()
    MELEE = auto()
    FIREARMS = auto()


class Weapon(Value):
    """A firearm's lethal damage is bashing to vampires."""

    id: Name
    skill: Arms
    rating: Dots
    damage: Harm
    # The short range of a firearm of one's own, if it was given.
    metres: Count = 0

    @property
    def firearm(self) -> bool:
        return self.skill is Arms.FIREARMS

    @property
    def short_range(self) -> int:
        return self.metres or SHORT_RANGES.get(self.id, USUAL_RANGE)


class Armour(Value):
    id: Name
    close: Dots
    ranged: Dots
    penalty: Dots = 0


WEAPONS = {
    weapon.id: weapon
    for weapon in (
        Weapon("unarmed", Arms.BRAWL, 0, Harm.BASHING),
        Weapon("brass_knuckles", Arms.BRAWL, 1, Harm.BASHING),
        Weapon("baton", Arms.BRAWL, 1, Harm.BASHING),
        Weapon("bat", Arms.BRAWL, 2, Harm.BASHING),
        Weapon("hammer", Arms.BRAWL, 2, Harm.BASHING),
        Weapon("sledgehammer", Arms.BRAWL, 3, Harm.BASHING),
        Weapon("improvised", Arms.BRAWL, 1, Harm.BASHING),
        Weapon("fangs", Arms.BRAWL, 1, Harm.AGGRAVATED),
        Weapon("claws", Arms.BRAWL, 1, Harm.AGGRAVATED),
        Weapon("knife", Arms.MELEE, 1, Harm.LETHAL),
        Weapon("dagger", Arms.MELEE, 2, Harm.LETHAL),
        Weapon("rapier", Arms.MELEE, 2, Harm.LETHAL),
        Weapon("hatchet", Arms.MELEE, 2, Harm.LETHAL),
        Weapon("sword", Arms.MELEE, 3, Harm.LETHAL),
        Weapon("battle_axe", Arms.MELEE, 4, Harm.LETHAL),
        Weapon("stake", Arms.MELEE, 1, Harm.LETHAL),
        Weapon("traumatic_pistol", Arms.FIREARMS, 1, Harm.LETHAL),
        Weapon("revolver", Arms.FIREARMS, 2, Harm.LETHAL),
        Weapon("pistol", Arms.FIREARMS, 2, Harm.LETHAL),
        Weapon("heavy_pistol", Arms.FIREARMS, 3, Harm.LETHAL),
        Weapon("shotgun", Arms.FIREARMS, 4, Harm.LETHAL),
        Weapon("assault_rifle", Arms.FIREARMS, 4, Harm.LETHAL),
        Weapon("sniper_rifle", Arms.FIREARMS, 5, Harm.LETHAL),
    )
}

PARTS_OF_THE_BODY = ("unarmed", "fangs", "claws")

ARMOUR = {
    armour.id: armour
    for armour in (
        Armour("thick_clothing", 1, 0),
        Armour("light_vest", 1, 2),
        Armour("medium_vest", 2, 3, penalty=1),
        Armour("heavy_vest", 3, 4, penalty=2),
    )
}

NO_ARMOUR = Armour("none", 0, 0)

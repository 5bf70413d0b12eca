"""Creature traits, and the talents that only add to a sum. A new one is a row here and its names in `locales`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from core.dark_heresy.sheet.gear import Arms, Harm, Location, Quality, Weapon


class Hazard(StrEnum):
    """What a creature may be immune to."""

    # Critical effects short of death, and so blood loss too.
    CRITICALS = auto()
    DARKNESS = auto()
    FEAR = auto()
    INSANITY = auto()
    MIND_POWERS = auto()
    PINNED = auto()
    POISON = auto()
    STUNNED = auto()
    WOUNDS = auto()


@dataclass(frozen=True)
class Trait:
    highest: int = 1
    # A sum's name -> what each point of the rating adds to it.
    bonuses: Mapping[str, int] = field(default_factory=dict)
    ignores: tuple[Hazard, ...] = ()
    resists: tuple[Hazard, ...] = ()
    # Weapons' qualities and wielders' traits against which `bonuses` and `resists` do not count.
    weak_to: tuple[str, ...] = ()
    weapon: Weapon | None = None
    # The d10s of poison in each hit of its natural weapons.
    venom: int = 0
    ignores_armour: bool = False
    only_location: Location | None = None
    dies_at_zero: bool = False
    # The wounds that a Toughness test brings back at the start of its turn.
    regenerates: int = 0
    # Once hurt, it has to do harm or test Willpower.
    unstable: bool = False


_BANES = (Quality.PSYCHIC, Quality.FORCE, Quality.HOLY)
NATURAL_WEAPONS = Weapon("natural_weapons", Arms.MELEE, 1, 10, 0, Harm.RENDING, 0, (Quality.PRIMITIVE, Quality.NATURAL))

CREATURE_TRAITS = {
    "brutal_charge": Trait(bonuses={"charge_damage": 3}),
    "daemonic": Trait(bonuses={"toughness_multiplier": 1}, ignores=(Hazard.POISON,), weak_to=(*_BANES, "daemonic")),
    "dark_sight": Trait(ignores=(Hazard.DARKNESS,)),
    "fear": Trait(highest=4),
    "from_beyond": Trait(ignores=(Hazard.FEAR, Hazard.PINNED, Hazard.INSANITY, Hazard.MIND_POWERS)),
    "incorporeal": Trait(
        resists=(Hazard.WOUNDS,),
        weak_to=(Quality.PSYCHIC, Quality.FORCE, "daemonic", "warp_instability", "incorporeal"),
    ),
    "machine": Trait(highest=5, bonuses={"armour": 1, "fire_armour": 1}, ignores=(Hazard.MIND_POWERS,)),
    "natural_armour": Trait(highest=12, bonuses={"armour": 1}),
    "natural_weapons": Trait(weapon=NATURAL_WEAPONS),
    "regeneration": Trait(regenerates=1),
    "strange_physiology": Trait(only_location=Location.BODY, dies_at_zero=True),
    "stuff_of_nightmares": Trait(ignores=(Hazard.POISON,), resists=(Hazard.STUNNED, Hazard.CRITICALS), weak_to=_BANES),
    "sturdy": Trait(bonuses={"resist_grapple": 20}),
    "toxic": Trait(venom=1),
    "warp_instability": Trait(unstable=True),
    "warp_weapon": Trait(ignores_armour=True),
}

TALENT_TRAITS = {
    "crushing_blow": Trait(bonuses={"melee_damage": 2}),
    "mighty_shot": Trait(bonuses={"ranged_damage": 2}),
    "paranoia": Trait(bonuses={"initiative": 2}),
    "wary": Trait(bonuses={"initiative": 1}),
}

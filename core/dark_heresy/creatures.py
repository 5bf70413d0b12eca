"""Creature traits. A new one is a row here and its names in `locales`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from core.dark_heresy.gear import Quality


class Hazard(StrEnum):
    """What a creature may be immune to."""

    BLOOD_LOSS = auto()
    # Critical effects short of death.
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
    # Hazards that it ignores unless the blow is one of `weak_to`: a weapon's quality, or its wielder's trait.
    resists: tuple[Hazard, ...] = ()
    weak_to: tuple[str, ...] = ()


_BANES = (Quality.PSYCHIC, Quality.FORCE, Quality.HOLY)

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
    "natural_weapons": Trait(),
    "regeneration": Trait(),
    "strange_physiology": Trait(),
    "stuff_of_nightmares": Trait(
        ignores=(Hazard.POISON,), resists=(Hazard.STUNNED, Hazard.BLOOD_LOSS, Hazard.CRITICALS), weak_to=_BANES
    ),
    "sturdy": Trait(bonuses={"resist_grapple": 20}),
    "toxic": Trait(),
    "warp_instability": Trait(),
    "warp_weapon": Trait(),
}

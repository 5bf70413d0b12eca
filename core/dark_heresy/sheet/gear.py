"""What a weapon and a piece of armour are."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from core.frozen import replace
from core.value import Count, Modifier, Name, Value

HALF, FULL = 1, 2
MONO_PEN = 2


class Location(StrEnum):
    HEAD = auto()
    RIGHT_ARM = auto()
    LEFT_ARM = auto()
    BODY = auto()
    RIGHT_LEG = auto()
    LEFT_LEG = auto()

    @property
    def part(self) -> str:
        """Head, arm, body or leg."""
        return self.rpartition("_")[2]


class Harm(StrEnum):
    IMPACT = auto()
    ENERGY = auto()
    RENDING = auto()
    EXPLOSIVE = auto()


class Arms(StrEnum):
    MELEE = auto()
    PISTOL = auto()
    BASIC = auto()
    HEAVY = auto()
    THROWN = auto()


class Quality(StrEnum):
    ACCURATE = auto()
    BALANCED = auto()
    BLAST = auto()
    DEFENSIVE = auto()
    FLAME = auto()
    FLEXIBLE = auto()
    FORCE = auto()
    HOLY = auto()
    INACCURATE = auto()
    NATURAL = auto()
    OVERHEATS = auto()
    POWER_FIELD = auto()
    PRIMITIVE = auto()
    # The blow of a psychic power.
    PSYCHIC = auto()
    RECHARGE = auto()
    RELIABLE = auto()
    SCATTER = auto()
    SHOCKING = auto()
    TEARING = auto()
    TOXIC = auto()
    UNBALANCED = auto()
    UNRELIABLE = auto()
    UNWIELDY = auto()


_PARRYING = {Quality.BALANCED: 10, Quality.UNBALANCED: -10, Quality.DEFENSIVE: 15}
Rate = Annotated[int, Field(ge=0, le=20)]


class Weapon(Value):
    """`rate` is the rounds fired by a single shot, a short burst and a long one; 0 where it has no such mode."""

    id: Name
    kind: Arms
    dice: Annotated[int, Field(ge=1, le=10)]
    sides: Literal[5, 10]
    plus: Modifier
    damage: Harm
    pen: Count = 0
    qualities: tuple[Quality, ...] = ()
    metres: Count = 0
    rate: tuple[Rate, Rate, Rate] = (0, 0, 0)
    clip: Count = 0
    # In Half actions.
    reload: Count = 0
    # Of a Blast, in metres, where it was given.
    radius: Count = 0

    @cached_property
    def melee(self) -> bool:
        return self.kind is Arms.MELEE

    def has(self, quality: Quality) -> bool:
        return quality in self.qualities

    @property
    def scarce(self) -> bool:
        """What runs out after a shot or two is kept for when it is asked for."""
        return self.kind is Arms.THROWN or self.has(Quality.FLAME)

    @property
    def mean_damage(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.plus

    @property
    def parry_bonus(self) -> int:
        return sum(_PARRYING.get(quality, 0) for quality in self.qualities)

    def mono(self) -> Self:
        sharper = tuple(quality for quality in self.qualities if quality is not Quality.PRIMITIVE)
        return replace(self, id=f"mono_{self.id}", pen=self.pen + MONO_PEN, qualities=sharper)


class Armour(Value):
    id: Name
    points: Annotated[int, Field(ge=0, le=50)]
    covers: tuple[Literal["head", "arm", "body", "leg"], ...]
    primitive: bool = False
    # Holy or psychoactive: it stops a Warp Weapon.
    holy: bool = False

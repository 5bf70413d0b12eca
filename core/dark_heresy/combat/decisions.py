"""What a Dark Heresy fight can be waiting for."""

from enum import StrEnum, auto
from typing import Literal, Self

from core.dark_heresy.sheet.gear import Location, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.fight import state
from core.fight.events import Who
from core.fight.sums import Sum, open_terms
from core.value import Value

Pace = Literal["half", "full", "run", "disengage"]


class Reaction(StrEnum):
    DODGE = auto()
    PARRY = auto()
    # An Agility test against a grab.
    AVOID = auto()
    NONE = auto()


class Blow(Value):
    """An attack that has hit and not yet done its damage. It needs nothing more from the attacker."""

    by: Who
    by_id: int
    weapon: Weapon
    # None stands for a location that is still to be rolled.
    hits: tuple[Location | None, ...]
    bonus: Sum = ()
    extra_dice: int = 0
    # The number to confirm Righteous Fury against, for those who have it.
    fury: int | None = None
    far: bool = False
    unavoidable: bool = False
    twice: bool = False
    # It takes hold, and does no damage.
    grab: bool = False
    # Each hit adds a level of Fatigue.
    tiring: bool = False
    # The attacker's creature traits.
    creature: tuple[str, ...] = ()

    @classmethod
    def to_the_body(cls, by: Fighter, weapon: Weapon) -> Self:
        """One hit with the attacker's own strength, which no attack roll has placed."""
        strength = open_terms(("strength_bonus", by.sheet.bonus("strength")))
        return cls(Who.of(by), by.id, weapon, (Location.BODY,), strength, creature=tuple(by.sheet.creature_traits))

    @property
    def natures(self) -> tuple[str, ...]:
        """What a creature may be weak to."""
        return (*self.weapon.qualities, *self.creature)


class Asks(StrEnum):
    REACTION = auto()
    # Whether to spend Fate on a failed reaction.
    FATE = auto()
    BURN = auto()
    # Who is caught by a grenade that missed. The GM answers.
    STRAY = auto()
    FREE_ATTACK = auto()
    # Nobody is asked: a move out of melee waits for the free attacks to be over.
    DEPARTURE = auto()


class Departure(Value):
    """A move that has been paid for, towards or away from `other`."""

    who: int
    pace: Pace
    other: int
    towards: bool
    metres: int


class Decision(state.Decision):
    asks: Asks
    blow: Blow | None = None
    failed: Reaction | None = None
    # The defender has already answered once in this volley, with this.
    answered: Reaction | None = None
    caught: tuple[int, ...] = ()
    departure: Departure | None = None

    @property
    def for_the_gm(self) -> bool:
        return self.asks is Asks.STRAY


Fight = state.Fight[Sheet, Decision]

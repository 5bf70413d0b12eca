"""What happens in a Vampire fight, and how much of it players may know."""

from enum import StrEnum, auto
from typing import Self

from core.fight.events import Event, Notice, Who
from core.fight.sums import Sum, public
from core.frozen import replace
from core.value import Value
from core.vampire.checks.dice import PoolRoll
from core.vampire.sheet.health import Harm, Track
from core.vampire.sheet.sheet import Sheet, Status


class Deed(StrEnum):
    AIMED = auto()
    AMBUSHED = auto()
    CAUGHT = auto()
    DISARMED = auto()
    DODGED = auto()
    EXPOSED = auto()
    FED = auto()
    GAVE_BLOOD = auto()
    GAVE_CHASE = auto()
    HEALED = auto()
    KISSED = auto()
    LEFT_COVER = auto()
    LET_RUN = auto()
    MENDED = auto()
    OTHER = auto()
    PINNED = auto()
    PULLED_STAKE = auto()
    QUICKENED = auto()
    RAISED = auto()
    RAN = auto()
    SCORCHED = auto()
    SHELTERED = auto()
    STAKED = auto()
    STIRRED = auto()
    TOOK_COVER = auto()
    WOKE = auto()


class DeedNotice(Notice):
    open_numbers = (Deed.AIMED, Deed.PINNED, Deed.EXPOSED, Deed.SCORCHED)

    what: Deed

    def public(self) -> Self | None:
        return None if self.who.npc and self.what is Deed.RAISED else super().public()


class Health(Value):
    """`looks` is the word for it that anyone can see."""

    looks: str
    track: Track | None
    blood: tuple[int, int] | None
    # Wounds cost no dice.
    frenzied: bool = False

    @classmethod
    def of(cls, sheet: Sheet, *, frenzied: bool = False) -> Self:
        fallen = {Status.TORPOR: "torpor", Status.DEAD: "final_death" if sheet.vampire else "dead"}
        blood = (sheet.blood, sheet.limits.pool) if sheet.limits.pool else None
        return cls(fallen.get(sheet.status, sheet.damage.looks), sheet.damage, blood, frenzied)

    def public(self) -> Self:
        return replace(self, track=None, blood=None)


class Declared(Event):
    """An attack's sum, before the roll and as the heading of its result."""

    by: Who
    target: Who
    weapon: str
    options: tuple[str, ...]
    pool: Sum
    to_hit: float | None = None
    to_wound: float | None = None
    mean_damage: float | None = None
    willpower_left: int | None = None
    # The metres that the attacker first covers.
    closes: int = 0

    def public(self) -> Self:
        shown = replace(self, pool=public(self.pool), willpower_left=None if self.by.npc else self.willpower_left)
        return replace(shown, to_wound=None, mean_damage=None) if self.target.npc else shown


class AttackRolled(Event):
    roll: PoolRoll


class Soaked(Event):
    who: Who
    levels: int
    pool: Sum
    roll: PoolRoll | None

    def public(self) -> Self:
        return replace(self, pool=(), roll=None) if self.who.npc else self


class Wounded(Event):
    who: Who
    levels: int
    harm: Harm
    halved: bool = False


class HealthChanged(Event):
    who: Who
    health: Health

    def public(self) -> Self:
        return replace(self, health=self.health.public()) if self.who.npc else self


class AmbushChecked(Event):
    who: Who
    noticed: bool
    pool: Sum
    roll: PoolRoll | None

    def public(self) -> Self:
        return replace(self, pool=(), roll=None) if self.who.npc else self


EVENTS = (Declared, AttackRolled, Soaked, Wounded, HealthChanged, AmbushChecked)

"""What happens when a psyker reaches for the warp. Of a secret NPC's power, players learn only what they would see."""

from dataclasses import field
from enum import Enum, StrEnum, auto
from typing import Self

from core.dark_heresy.powers.rows import Extra, Power
from core.fight.events import Event, Who
from core.fight.sums import Sum
from core.frozen import replace


class NoPower(Enum):
    CUT_OFF = auto()
    IN_FORCE = auto()
    NEEDS_TARGET = auto()
    NO_RATING = auto()
    NOT_KNOWN = auto()
    NOT_SUSTAINED = auto()
    ONE_A_TURN = auto()
    SUSTAINS_TOO_MANY = auto()
    TOO_MANY_TARGETS = auto()


class Sign(StrEnum):
    GUN_FIRES = auto()
    LETS_GO = auto()
    MINDLESS = auto()
    NOT_REACHED = auto()
    NO_GUN = auto()


class PowerSign(Event):
    """A happening that one short sentence tells. `key` is a power or a weapon."""

    what: Sign
    who: Who
    key: str = ""


class PowerDeclared(Event):
    """The heading of a power. Before the roll it also has the row, the sum and the odds."""

    by: Who
    targets: tuple[Who, ...]
    power: str
    row: Power | None = None
    dice: int = 0
    terms: Sum = ()
    threshold: int = 0
    to_work: float = 0
    to_roll_nine: float = 0

    def public(self) -> "PowerDeclared":
        return PowerDeclared(self.by, self.targets, self.power) if self.by.npc else self


class PowerRolled(Event):
    who: Who
    power: str
    worked: bool
    upkeep: bool = False
    faces: tuple[int, ...] = ()
    terms: Sum = ()
    threshold: int = 0

    def public(self) -> Self:
        return replace(self, faces=(), terms=(), threshold=0) if self.who.npc else self


class PowerWorked(Event):
    """`row` is there when no event follows to tell what the power does."""

    who: Who
    power: str
    row: Power | None = None
    extras: dict[Extra, int] = field(default_factory=dict)

    def public(self) -> Self:
        return replace(self, row=None, extras={}) if self.who.npc else self


class PhenomenaRolled(Event):
    """With two `rolls`, the psyker picks one."""

    who: Who
    rolls: tuple[int, ...]
    perilous: bool

    def public(self) -> Self:
        """A second roll would give away a talent."""
        return replace(self, rolls=(min(self.rolls),)) if self.who.npc else self


class PerilRolled(Event):
    who: Who
    roll: int
    peril: str


EVENTS = (PowerSign, PowerDeclared, PowerRolled, PowerWorked, PhenomenaRolled, PerilRolled)

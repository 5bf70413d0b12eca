"""What happens when a power is used, and how much of it players may know."""

from enum import StrEnum, auto
from typing import Self

from core.fight.events import Event, Who
from core.fight.sums import Sum, public
from core.frozen import replace
from core.vampire.checks.dice import PoolRoll


class PowerDeclared(Event):
    """A power's cost and sum, before the roll and as the heading of its result."""

    by: Who
    # None where onlookers cannot tell.
    power: str | None
    targets: tuple[Who, ...] = ()
    way: str | None = None
    subtle: bool = False
    blood: int = 0
    willpower: int = 0
    turns: int = 1
    pool: Sum = ()
    difficulty: int | None = None
    # The difficulty or the odds would give away an NPC target's number.
    secret_difficulty: bool = False
    secret_odds: bool = False
    touch: bool = False
    resisted: bool = False
    chance: float | None = None

    def public(self) -> Self:
        if self.by.npc:
            return type(self)(self.by, None) if self.subtle else type(self)(self.by, self.power, self.targets, self.way)
        return replace(
            self,
            pool=public(self.pool),
            difficulty=None if self.secret_difficulty else self.difficulty,
            chance=None if self.secret_odds else self.chance,
        )


class Purpose(StrEnum):
    POWER = auto()
    TOUCH = auto()
    RESIST = auto()
    # The resistance of someone who has no sheet, rolled by the user.
    STORY = auto()
    VENOM = auto()
    AVERT = auto()
    DARE = auto()
    DEFY = auto()
    WITNESS = auto()


class PowerRolled(Event):
    """The power's own roll, or one that it brings about."""

    who: Who
    purpose: Purpose
    passed: bool
    pool: Sum
    roll: PoolRoll | None
    # Its difficulty is an NPC's number. The players' copy of the roll has 0 for it.
    secret_difficulty: bool = False

    def public(self) -> Self | None:
        if self.who.npc:
            unseen = self.purpose in (Purpose.POWER, Purpose.RESIST, Purpose.STORY, Purpose.VENOM)
            return None if unseen else replace(self, pool=(), roll=None)
        roll = replace(self.roll, target=0) if self.roll and self.secret_difficulty else self.roll
        return replace(self, pool=public(self.pool), roll=roll)


class PowerResolved(Event):
    by: Who
    power: str
    worked: bool
    # Less any resistance. None for a power that is not rolled.
    successes: int | None = None
    way: str | None = None
    subtle: bool = False
    resisted: bool = False

    def public(self) -> Self | None:
        if not self.by.npc:
            return self
        return None if self.subtle else replace(self, successes=None, resisted=False)


class PowerNote(StrEnum):
    BLOOD_LOST = auto()
    BLOOD_TAKEN = auto()
    DEFIES = auto()
    GATHERING = auto()
    KEPT_UP = auto()
    LOWERED = auto()
    PROGRESS = auto()
    SEEN = auto()
    WILLPOWER_LOST = auto()


class PowerNoted(Event):
    """A consequence that one short sentence tells."""

    what: PowerNote
    who: Who
    n: int | None = 0
    key: str = ""

    def public(self) -> Self | None:
        if not self.who.npc:
            return self
        return replace(self, n=None, key="" if self.what is PowerNote.GATHERING else self.key)


EVENTS = (PowerDeclared, PowerRolled, PowerResolved, PowerNoted)

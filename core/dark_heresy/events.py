"""What happens in a Dark Heresy fight, and how much of it players may know."""

from enum import StrEnum, auto
from typing import Self

from core.dark_heresy.sheet.gear import Harm, Location
from core.dark_heresy.sheet.sheet import Injury, Sheet, Status
from core.fight.events import Event, Notice, Rewound, Who
from core.fight.sums import Sum
from core.frozen import replace
from core.value import Value


class Deed(StrEnum):
    AIMED = auto()
    ARMOUR_DAMAGED = auto()
    ARMOUR_GONE = auto()
    AUTO_REACT_OFF = auto()
    AUTO_REACT_ON = auto()
    BANISHED = auto()
    BLOW_RECALLED = auto()
    BRACED = auto()
    BURNT_FATE = auto()
    CAME_ROUND = auto()
    BLEEDS = auto()
    BURNS = auto()
    STRAINS = auto()
    CLEARED_JAM = auto()
    COVER_WORN = auto()
    DELAYED = auto()
    DISENGAGED = auto()
    DROPPED = auto()
    DUD = auto()
    FATE_RESTORED = auto()
    FATE_SPENT = auto()
    FATED_INITIATIVE = auto()
    FATIGUED = auto()
    FEINTED = auto()
    HEALED = auto()
    HELD_BACK = auto()
    HOLD_STANDS = auto()
    HURLED = auto()
    INTERRUPTED = auto()
    JAMMED = auto()
    LEFT_COVER = auto()
    MISFIRED = auto()
    MOVED = auto()
    NURSED = auto()
    OTHER = auto()
    OVERHEATED = auto()
    PASSED_THROUGH = auto()
    RAN = auto()
    READIED = auto()
    REGENERATED = auto()
    RELOADED = auto()
    RELOADING = auto()
    RESTED = auto()
    SHRUGGED_OFF = auto()
    STOPPED = auto()
    STRAYED = auto()
    SUCCUMBED = auto()
    SURPRISED = auto()
    TOOK_COVER = auto()
    TOOK_HIT = auto()
    TOOK_STANCE = auto()
    TURNED_AWAY = auto()
    VENOM = auto()
    WAVERED = auto()
    WEAPON_DESTROYED = auto()


_OF_THE_SHEET = (Deed.FATIGUED, Deed.HEALED, Deed.RESTED, Deed.FATE_RESTORED, Deed.ARMOUR_DAMAGED, Deed.COVER_WORN)


class DeedNotice(Notice):
    open_numbers = (Deed.AIMED, Deed.BLEEDS, Deed.HURLED, Deed.OVERHEATED, Deed.STRAINS, Deed.STRAYED)

    what: Deed

    def public(self) -> Self | None:
        return None if self.who.npc and self.what in _OF_THE_SHEET else super().public()


class Health(Value):
    """`looks` is the word for it that anyone can see."""

    looks: str
    wounds: tuple[int, int] | None = None
    critical: int = 0
    fatigue: int = 0

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        looks = sheet.severity if sheet.status is Status.ACTIVE else sheet.status.value
        return cls(looks, (sheet.wounds - sheet.wounds_lost, sheet.wounds), sheet.critical, sheet.fatigue)

    def public(self) -> "Health":
        return Health(self.looks)


class Declared(Event):
    """An attack's target number, before the roll and as the heading of its result."""

    by: Who
    targets: tuple[Who, ...]
    weapon: str
    options: tuple[str, ...]
    terms: Sum
    to_hit: float | None = None
    to_wound: float | None = None
    mean_damage: float | None = None
    # The metres that the attacker covers first.
    closes: int = 0

    def public(self) -> Self:
        shown = replace(self, terms=(), to_hit=None) if self.by.npc else self
        secret = self.by.npc or self.targets[0].npc
        return replace(shown, to_wound=None, mean_damage=None) if secret else shown


class Tested(Event):
    """`what` names the test; "attack" follows its `Declared`."""

    who: Who
    what: str
    terms: Sum
    roll: int
    passed: bool
    degrees: int | None
    # Nobody else could tell that it was made.
    unseen: bool = False
    # The step that stands or falls by it, where the name of the test does not say.
    action: str = ""

    def public(self) -> Self | None:
        if self.who.npc and self.unseen:
            return None
        return replace(self, terms=(), degrees=None) if self.who.npc else self


class Hits(Event):
    """How many hits are coming, or how many a reaction has left."""

    who: Who
    count: int


class Struck(Event):
    """One hit. `dice` are the values that count and `dropped` those that Tearing put aside."""

    by: Who | None
    who: Who
    location: Location
    harm: Harm
    damage: int
    dice: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    fury: tuple[int, ...] = ()
    bonus: Sum = ()
    soak: Sum = ()
    loss: int | None = None

    def public(self) -> Self:
        shown = replace(self, dice=(), dropped=(), fury=(), bonus=()) if self.by and self.by.npc else self
        return replace(shown, soak=(), loss=None) if self.who.npc else shown


class Critical(Event):
    who: Who
    harm: Harm
    location: Location
    row: int
    total: int | None

    def public(self) -> Self:
        return replace(self, total=None) if self.who.npc else self


class Injured(Event):
    who: Who
    injury: Injury


class Rolled(Event):
    """Dice that are no test and no damage: a duration, a chance of death."""

    what: str
    faces: tuple[int, ...]


class HealthChanged(Event):
    who: Who
    health: Health

    def public(self) -> Self:
        return replace(self, health=self.health.public()) if self.who.npc else self


EVENTS = (Rewound, Declared, Tested, Hits, Struck, Critical, Injured, Rolled, HealthChanged)

"""What a power is made of. The powers themselves are in `table`."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from pydantic import Field

from core.frozen import replace
from core.sheet.sheet import Lasts
from core.value import Name, Value
from core.vampire.sheet.gear import Dots, Weapon
from core.vampire.sheet.health import Harm

# Stands among a target's traits for the points that they have not spent.
WILLPOWER_LEFT = "willpower_left"


@dataclass(frozen=True)
class Per:
    """So much for each success, each blood point paid, or each dot of one of the user's traits."""

    unit: str
    times: int = 1


Amount = int | Per
SUCCESSES, BLOOD = Per("successes"), Per("blood")


class Mark(StrEnum):
    """What an effect does besides adding to sums."""

    ADDER_SKIN = auto()
    DAZED = auto()
    FLEEING = auto()
    HEARTLESS = auto()
    HIDDEN = auto()
    INTANGIBLE = auto()
    MAJESTIC = auto()
    # Willpower can throw it off.
    PRESENCE = auto()
    # A body has one at a time.
    SHAPE = auto()
    UNARMOURED = auto()


@dataclass(frozen=True, kw_only=True)
class PowerOutcome:
    """One result of a power, for each target or for the user. A power that is not rolled has one success."""

    on_user: bool = False
    least: int = 1
    most: int | None = None
    only: Literal["vampires", "living"] | None = None


@dataclass(frozen=True)
class Wound(PowerOutcome):
    harm: Harm
    levels: Amount = SUCCESSES
    soaked: bool = True
    # It stops at unconsciousness or torpor.
    spares: bool = False


@dataclass(frozen=True)
class Healing(PowerOutcome):
    pass


@dataclass(frozen=True)
class Kill(PowerOutcome):
    pass


@dataclass(frozen=True)
class Drain(PowerOutcome):
    """Take a blood point for each success."""

    drunk: bool = False


@dataclass(frozen=True)
class HalveBlood(PowerOutcome):
    pass


@dataclass(frozen=True)
class Lay(PowerOutcome):
    """Start an effect. Effects of one name have the same marks and weapon."""

    name: str
    # Turns, or longer; by successes from 1 up.
    span: tuple[int | Lasts, ...] = (Lasts.SCENE,)
    modifier: Amount = 0
    bonuses: Mapping[str, Amount] = field(default_factory=dict)
    # Traits that count as this rating while it lasts.
    ratings: Mapping[str, int] = field(default_factory=dict)
    marks: tuple[Mark, ...] = ()
    weapon: Weapon | None = None

    @property
    def evident(self) -> bool:
        """Whether the effect changes what others can do, so that the table has to know of it."""
        return Mark.HIDDEN in self.marks or Mark.DAZED in self.marks or "attacked" in self.bonuses


@dataclass(frozen=True)
class Sap(PowerOutcome):
    """Take Willpower, with a further outcome once none is left."""

    points: Amount = SUCCESSES
    then: Lay | None = None


@dataclass(frozen=True)
class Lower(PowerOutcome):
    """Take a dot of a trait for each success, permanently."""

    trait: str


@dataclass(frozen=True)
class Wear(PowerOutcome):
    """An extended roll. Its goal is one of the target's traits, times a number that the GM chooses."""

    goal: str
    then: Lay
    times: tuple[int, ...] = (1,)


@dataclass(frozen=True)
class Hold(PowerOutcome):
    """A condition that lasts while the user spends actions on it."""

    condition: str
    # It can be kept up for a turn a success, and for the whole scene from this many.
    endless_from: int = 1


@dataclass(frozen=True)
class Ignite(PowerOutcome):
    levels: int
    difficulty: int


@dataclass(frozen=True)
class Provoke(PowerOutcome):
    """A vampire checks against the Beast. With no difficulty, it is loosed unrolled."""

    check: str
    difficulty: int | None = None


@dataclass(frozen=True)
class PassFrenzy(PowerOutcome):
    chosen_from: int


@dataclass(frozen=True)
class Startle(PowerOutcome):
    """Wits + Courage, or suffer the effect."""

    living: int
    vampires: int
    then: Lay


@dataclass(frozen=True)
class Summon(PowerOutcome):
    """Add an NPC for each success, as strong and as quick as the user's dots in a trait."""

    sign: str
    trait: str
    boxes: int
    weapon: Weapon


@dataclass(frozen=True)
class Reveal(PowerOutcome):
    """The user can aim at the hidden target."""


@dataclass(frozen=True)
class Against:
    """A difficulty that is the sum of the target's traits."""

    traits: tuple[str, ...]
    least: int = 2


@dataclass(frozen=True)
class Veil:
    """The difficulty of Auspex against Obfuscate or Chimerstry, when their dots are equal."""

    difficulty: int


class Reach(StrEnum):
    SIGHT = auto()
    TOUCH = auto()
    # The roll is a thrown attack.
    SPIT = auto()
    # In a fight, every foe is a target.
    WITNESSES = auto()
    # The targets are the user's friends.
    COMPANIONS = auto()


@dataclass(frozen=True)
class Power:
    id: str
    pool: tuple[str, ...] = ()
    # Of several numbers one is chosen, the first by default.
    difficulty: int | tuple[int, ...] | Against | Veil = 6
    outcomes: tuple[PowerOutcome, ...] = ()
    _: KW_ONLY
    # The target rolls these at the same difficulty, taken from the user's sheet if it comes from one.
    resisted_by: tuple[str, ...] = ()
    # Of several costs one is chosen. `turns` go with them, in order.
    blood: int | tuple[int, ...] = 0
    turns: tuple[int, ...] = (1,)
    blood_up_to: str | None = None
    willpower: int = 0
    # The most of them: a number, or one of the user's traits.
    targets: int | str = 0
    # How many of the targets it takes hold of, by successes from 1 up; the weakest wills first.
    crowd: tuple[int, ...] = ()
    reach: Reach = Reach.SIGHT
    # The weapon rating of a spit.
    rating: Amount = 0
    # A failure has one "success", or as many as the resistance won by.
    on_failure: tuple[PowerOutcome, ...] = ()
    on_botch: tuple[PowerOutcome, ...] = ()
    # Other fields' values, for each way of using it and for a target who is not a plain mortal.
    ways: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    on_supernaturals: Mapping[str, Any] = field(default_factory=dict)
    # Effects on a target that shut this user out, and one on the user that shows it to be used up.
    wards: tuple[str, ...] = ()
    spent_by: str | None = None
    # It needs eye contact, and fails on a lower generation.
    gaze: bool = False
    mind_control: bool = False
    # Something dear to the ghost makes it easier.
    keepsake: bool = False
    # Onlookers cannot tell what was done.
    subtle: bool = False

    @property
    def is_resisted(self) -> bool:
        """Whether it is announced as resisted. With a `Veil` that depends on dots which may be secret."""
        return bool(self.resisted_by) and not isinstance(self.difficulty, Veil)

    def in_way(self, way: str) -> "Power":
        return replace(self, **self.ways[way])

    def lays(self) -> Iterator[Lay]:
        """Every effect that it can start, in any of its ways."""
        for row in (self, *map(self.in_way, self.ways)):
            for outcome in (*row.outcomes, *row.on_failure, *row.on_botch):
                if isinstance(laid := getattr(outcome, "then", outcome), Lay):
                    yield laid


Traits = Annotated[tuple[Name, ...], Field(max_length=2)]


class OwnPower(Value):
    """A row that someone has typed onto a sheet."""

    id: Name
    pool: Traits = ()
    difficulty: Annotated[int, Field(ge=2, le=10)] = 6
    resisted_by: Traits = ()
    blood: Dots = 0
    willpower: Dots = 0
    # A level or a point for each success.
    outcome: Harm | Literal["heal", "drain"] | None = None

    @property
    def row(self) -> Power:
        outcomes: dict[str | None, PowerOutcome] = {"heal": Healing(), "drain": Drain(drunk=True)}
        outcomes |= {harm: Wound(harm) for harm in Harm}
        return Power(
            self.id,
            self.pool,
            self.difficulty,
            (outcomes[self.outcome],) if self.outcome else (),
            resisted_by=self.resisted_by,
            blood=self.blood,
            willpower=self.willpower,
            targets=1,
            reach=Reach.COMPANIONS if self.outcome == "heal" else Reach.SIGHT,
        )

"""A vampire's, ghoul's or mortal's sheet, and what wounds do to it."""

from dataclasses import field
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from core.fight import state
from core.frozen import replace
from core.sheet import sheet as shared
from core.sheet.form import MAX_ITEMS, as_id, by_id
from core.value import Count, Label, Name, Phrase, Value
from core.vampire.powers.rows import OwnPower
from core.vampire.sheet.gear import ARMOUR, NO_ARMOUR, WEAPONS, Armour, Dots, Weapon
from core.vampire.sheet.health import BOXES, Harm, Track
from core.vampire.sheet.traits import (
    BACKGROUNDS,
    FIRST_PATHS,
    GENERATIONS,
    GHOUL,
    MORTAL,
    PATHS,
    PATHS_OF,
    WHEN_ABSENT,
    Generation,
    trait_named,
)

MAX_COVER = 3
FULL_BOND = 3
MAX_MERIT = 7
# A vampire is hungry with less blood than this, less their Self-Control.
HUNGER = 7
# Stands on the sheet until somebody says what it is.
UNNAMED_DERANGEMENT = "unnamed_derangement"
_FULL = -1

Cover = Annotated[int, Field(ge=0, le=MAX_COVER)]
Priced = Annotated[dict[Name, Annotated[int, Field(ge=1, le=MAX_MERIT)]], Field(max_length=MAX_ITEMS)]


class Kind(StrEnum):
    VAMPIRE = auto()
    GHOUL = auto()
    MORTAL = auto()


class Status(StrEnum):
    ACTIVE = auto()
    INCAPACITATED = auto()
    TORPOR = auto()
    DEAD = auto()


class Bane(Value):
    source: str
    levels: int
    difficulty: int


class Subdued(Value):
    """Helpless in a grapple, for as long as the holder only holds or feeds."""

    by: int
    # The successes of a pin, which an Escape has to beat.
    pin: int = 0
    # The last round in which the Kiss held them.
    kissed: int = 0


class Struggle(Value):
    """The Beast, held back: the check to make again, the successes so far, and the turns until then."""

    difficulty: int | None
    circumstance: str | None
    modifier: int
    successes: int
    turns: int


class PowerInProgress(Value):
    """A power that takes more than a turn to pay for or to finish, and how far it had got by `round`."""

    power: str
    options: dict[str, state.Setting]
    paid: int
    turns: int
    round: int


class Focus(Value):
    """A condition that a power holds on someone."""

    power: str
    target: int
    condition: str
    # How many more turns it can be kept up, if there is an end to it.
    turns: int | None
    # An action has gone on it this turn.
    kept: bool = True


class Stance(Value):
    """What lasts no longer than the fight."""

    # This turn, and until the next.
    actions: int = 0
    blood_spent: int = 0
    celerity_spent: int = 0
    willed: bool = False
    dodging: bool = False
    all_out: bool = False
    # The free metres that are spent. A Run spends them all.
    walked: int = 0
    ran: bool = False
    # This round.
    attacked_by: tuple[int, ...] = ()
    aim: int = 0
    raised: dict[str, int] = field(default_factory=dict)
    banes: tuple[Bane, ...] = ()
    work: PowerInProgress | None = None
    focus: Focus | None = None
    # By the name of the check.
    struggles: dict[str, Struggle] = field(default_factory=dict)
    # The difficulty at which the Beast got loose, and whether it obeys this turn. None until that is tried.
    provoked_at: int = 6
    in_control: bool | None = None
    subdued: Subdued | None = None
    # Running, while the others decide whether to give chase.
    fleeing: bool = False


class Sheet(shared.Sheet, kw_only=True):
    kind: Kind = Kind.VAMPIRE
    generation: Annotated[int, Field(ge=min(GENERATIONS), le=max(GENERATIONS))] = 13
    # One of `CLANS`, or any text.
    clan: Label = ""
    # Each is one of `ARCHETYPES`, or any text.
    nature: Label = ""
    demeanor: Label = ""
    concept: Phrase = ""
    sire: Label = ""
    # The Path followed in place of Humanity. Its rating is the trait `humanity`.
    path: Label = ""
    # Name -> points.
    merits: Priced = field(default_factory=dict)
    flaws: Priced = field(default_factory=dict)
    belongings: Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)] = ()
    traits: dict[str, Dots] = field(default_factory=dict)
    # Trait -> what its owner is best at.
    specialties: dict[str, Name] = field(default_factory=dict)
    blood: Count = _FULL
    willpower_spent: Dots = 0
    damage: Track = field(default_factory=Track)
    weapons: Annotated[tuple[Annotated[Weapon, by_id(WEAPONS), as_id(WEAPONS)], ...], Field(max_length=MAX_ITEMS)] = ()
    armour: Annotated[tuple[Annotated[Armour, by_id(ARMOUR), as_id(ARMOUR)], ...], Field(max_length=1)] = ()
    powers: Annotated[tuple[OwnPower, ...], Field(max_length=MAX_ITEMS)] = ()
    # A conjured thing is destroyed when this many boxes are marked.
    boxes: Annotated[int, Field(ge=1, le=BOXES)] | None = None
    staked: bool = False
    # Torpor from wounds. A stake and an empty blood pool are its other causes.
    torpor: bool = False
    dead: bool = False
    # Blood that one of the living has lost to feeding.
    drained: Dots = 0
    # A day's rest has healed an aggravated level, so more can be bought with Willpower.
    mending: bool = False
    derangements: Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)] = ()
    # The donor's name -> the step of the bond.
    bonds: Annotated[dict[Name, Annotated[int, Field(ge=1, le=FULL_BOND)]], Field(max_length=MAX_ITEMS)] = field(
        default_factory=dict
    )
    # The donors whose bond has already deepened tonight.
    drank_from: Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)] = ()
    cover: Cover = 0
    stance: Stance = field(default_factory=Stance)

    def __post_init__(self) -> None:
        if self.blood == _FULL:
            object.__setattr__(self, "blood", self.limits.pool)

    def written(self, trait: str) -> int:
        if dots := self.traits.get(trait):
            return dots
        if (trait in BACKGROUNDS or trait in PATHS) and (name := self.aliases.get(trait)):
            return self.extras[name]
        if school := FIRST_PATHS.get(trait):
            held = (self.traits.get(path) or path in self.aliases for path in PATHS_OF[school])
            if not any(held):
                return self.written(school)
        return self.traits.get(trait, WHEN_ABSENT.get(trait, 0))

    @property
    def aliases(self) -> dict[str, str]:
        """For each Background or path with no dots, the name in `extras` that stands for it: "Herd (students)"."""
        named = ((trait_named(name), name) for name in reversed(self.extras))
        return {key: name for key, name in named if key and not self.traits.get(key)}

    @property
    def other_traits(self) -> dict[str, int]:
        """The `extras` that stand for no Background and no path."""
        aliases = self.aliases.values()
        return {name: dots for name, dots in self.extras.items() if name not in aliases}

    def __getitem__(self, trait: str) -> int:
        return self.written(trait) + self.stance.raised.get(trait, 0)

    @property
    def vampire(self) -> bool:
        return self.kind is Kind.VAMPIRE

    def with_other_renamed(self, old: str, new: str) -> Self:
        def now(name: str) -> str:
            return new if name.casefold() == old.casefold() else name

        bonds = {now(name): step for name, step in self.bonds.items()}
        return replace(self, bonds=bonds, drank_from=tuple(map(now, self.drank_from)))

    def of_clan(self, clan: str) -> bool:
        """Whether this is a vampire of that clan. A ghoul has none of the clan's weakness."""
        return self.vampire and self.clan == clan

    def rolled(self, trait: str) -> int:
        """The dice that a trait gives a check."""
        return 0 if trait == "appearance" and self.of_clan("nosferatu") else self.extras.get(trait, self[trait])

    @property
    def rides_the_beast(self) -> bool:
        return self["instinct"] > self["self_control"]

    @property
    def hungry(self) -> bool:
        """Whether the vampire is low enough on blood to be hungry. A sheet with neither Virtue never is."""
        restraint = max(self["self_control"], self["instinct"])
        return self.vampire and restraint > 0 and self.blood < HUNGER - restraint

    def risk_of_spending(self, blood: int) -> str | None:
        """The last of a vampire's blood brings torpor, so spending it is confirmed first."""
        return "last_blood" if self.vampire and blood == self.blood else None

    @property
    def limits(self) -> Generation:
        return GENERATIONS[self.generation] if self.vampire else GHOUL if self.kind is Kind.GHOUL else MORTAL

    @cached_property
    def status(self) -> Status:
        if self.dead or self.damage.aggravated >= BOXES or (self.boxes and self.damage.marked >= self.boxes):
            return Status.DEAD
        if self.vampire and (self.torpor or self.staked or self.blood == 0):
            return Status.TORPOR
        return Status.INCAPACITATED if self.damage.full else Status.ACTIVE

    @property
    def worn(self) -> Armour:
        return self.armour[0] if self.armour else NO_ARMOUR

    @cached_property
    def arsenal(self) -> dict[str, Weapon]:
        """What is carried, and then what everyone of this kind has."""
        natural = ("unarmed", "fangs") if self.vampire else ("unarmed",)
        carried = {weapon.id: weapon for weapon in self.weapons}
        return carried | {key: WEAPONS[key] for key in natural if key not in carried}

    @property
    def defense(self) -> int:
        """Full Defense, as at the start of a round."""
        return max(min(self["dexterity"], self["wits"]) - self.worn.penalty, 0)

    @property
    def willpower_left(self) -> int:
        return max(self["willpower"] - self.willpower_spent, 0)

    @property
    def can_rise(self) -> bool:
        """Whether only wounds keep the vampire in torpor, and not a stake or an empty blood pool."""
        return self.torpor and self.risen().status is Status.ACTIVE

    def risen(self) -> Self:
        """The sheet after rising, Crippled, from a torpor of wounds."""
        return replace(self, torpor=False, damage=self.damage.healed(int(self.damage.full)))

    def marks(self, harm: Harm) -> Harm:
        return Harm.LETHAL if harm is Harm.AGGRAVATED and not self.vampire else harm

    def wounded(self, harm: Harm, levels: int) -> Self:
        sheet, harm = self, self.marks(harm)
        while levels > 0 and sheet.status is not Status.DEAD:
            if marked := min(levels, max((sheet.boxes or BOXES) - sheet.damage.marked, 0)):
                sheet = replace(sheet, damage=sheet.damage.plus(harm, marked))
            else:
                sheet = sheet._past_the_track(harm)
            levels -= marked or 1
        return sheet

    def _past_the_track(self, harm: Harm) -> Self:
        """The sheet after one more level of damage when every box is marked."""
        track = self.damage
        if self.vampire and harm is not Harm.AGGRAVATED:
            return replace(self, torpor=True, damage=track.worsened() if harm is Harm.LETHAL else track)
        if harm is Harm.BASHING and track.bashing:
            return replace(self, damage=track.worsened())
        return replace(self, dead=True)


class FreeAttack(state.Decision):
    """An ambusher's one attack, on any of those who noticed nothing."""

    unaware: tuple[int, ...]


class Pursuit(state.Decision):
    """Whether to give chase."""

    runner: int


Decision = FreeAttack | Pursuit
Fighter = state.Combatant[Sheet]
Fight = state.Fight[Sheet, Decision]

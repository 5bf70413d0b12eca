"""An acolyte's or an NPC's sheet."""

from collections.abc import Collection
from dataclasses import field
from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from core.dark_heresy.checks.insanity_scales import LOST, Reprieve
from core.dark_heresy.powers.rows import MAX_PSY_RATING, POWERS, Power
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.careers import MAX_ADVANCES
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS, TALENT_TRAITS, Trait
from core.dark_heresy.sheet.gear import Armour, Arms, Location, Quality, Weapon
from core.dark_heresy.sheet.home_worlds import HOME_WORLDS, HomeWorld
from core.dark_heresy.sheet.traits import WHEN_ABSENT
from core.fight import state
from core.frozen import replace
from core.sheet import sheet as shared
from core.sheet.form import MAX_ITEMS, as_id, by_id
from core.value import MAX_COUNT, Count, Label, Name, Phrase, Value

COVERS = (4, 8, 12, 16, 32)
MAX_WOUNDS = 200
MAX_FATE = 10
MAX_SKILLS = 100
_NO_HOME = HomeWorld()


class Status(StrEnum):
    ACTIVE = auto()
    UNCONSCIOUS = auto()
    DEAD = auto()


class Footing(StrEnum):
    """Lasts until one's own next turn."""

    ALL_OUT = auto()
    GUARDED = auto()
    DEFENSIVE_STANCE = auto()
    RUNNING = auto()


class Injury(Value):
    """A note left by a critical effect, for the table to play out. `n` is whatever was rolled for it."""

    kind: Name
    location: Location
    n: Count = 0


class ChosenRange(Value):
    """How far apart two combatants were said to be. Unless they were typed, the metres are the band's lowest."""

    band: str
    metres: int
    typed: bool


class Stance(Value):
    """What lasts no longer than the fight."""

    # This turn: Half actions left, the kinds of action taken, and the rest of a series of attacks.
    halves: int = 0
    taken: tuple[str, ...] = ()
    attacks_left: int = 0
    # This round: the Reaction, and the talents that stand in for it.
    reactions_spent: tuple[str, ...] = ()
    footing: Footing | None = None
    delayed: bool = False
    aim: int = 0
    feinted: int | None = None
    braced: bool = False
    metres: int = 0
    # By the other's id. With distances, whom they are in melee with; with none, the range last chosen between them.
    melee: tuple[int, ...] = ()
    ranges: dict[int, ChosenRange] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    # Weapon -> Half actions spent on its reload so far; weapon -> the first round in which it can fire.
    reloading: dict[str, int] = field(default_factory=dict)
    cooling: dict[str, int] = field(default_factory=dict)
    armour_lost: dict[Location, int] = field(default_factory=dict)
    turns_unconscious: int = 0
    # By burning Fate.
    knocked_out: bool = False
    fated_initiative: bool = False
    # A sustained power -> the round in which it was used.
    sustained_since: dict[str, int] = field(default_factory=dict)
    # Warp Instability: it has been hurt, and has done no harm since.
    wavering: bool = False
    # Since their last turn ended.
    shot_at: bool = False
    # The highest Fear rating tested against, a failed test that Fate may still re-roll, and Traumas yet to set in.
    fear_faced: int = 0
    fear_test: Reprieve | None = None
    traumas: tuple[shared.Effect, ...] = ()


class Sheet(shared.Sheet, kw_only=True):
    traits: dict[str, Annotated[int, Field(ge=0, le=100)]] = field(default_factory=dict)
    unnatural: dict[str, Annotated[int, Field(ge=1, le=5)]] = field(default_factory=dict)
    skills: Annotated[dict[Name, Literal[0, 10, 20]], Field(max_length=MAX_SKILLS)] = field(default_factory=dict)
    talents: Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)] = ()
    # One of `CREATURE_TRAITS` -> its rating, 1 where it has none.
    creature_traits: dict[str, Annotated[int, Field(ge=1)]] = field(default_factory=dict)
    size: str = "average"
    # One of `HOME_WORLDS`, or any text.
    home_world: Label = ""
    divination: Phrase = ""
    belongings: Annotated[tuple[Name, ...], Field(max_length=MAX_ITEMS)] = ()
    # One of `CAREERS`, or none.
    career: str = ""
    # Characteristic -> the advances bought. `traits` already include them.
    advances: dict[str, Annotated[int, Field(ge=0, le=MAX_ADVANCES)]] = field(default_factory=dict)
    wounds: Annotated[int, Field(ge=1, le=MAX_WOUNDS)] = 10
    fate: Annotated[int, Field(ge=0, le=MAX_FATE)] = 0
    weapons: Annotated[tuple[Annotated[Weapon, by_id(WEAPONS), as_id(WEAPONS)], ...], Field(max_length=MAX_ITEMS)] = ()
    armour: Annotated[tuple[Annotated[Armour, by_id(ARMOUR), as_id(ARMOUR)], ...], Field(max_length=MAX_ITEMS)] = ()
    psy_rating: Annotated[int, Field(ge=0, le=MAX_PSY_RATING)] = 0
    powers: Annotated[tuple[Annotated[Power, by_id(POWERS), as_id(POWERS)], ...], Field(max_length=MAX_ITEMS)] = ()
    wounds_lost: Count = 0
    critical: Count = 0
    fatigue: Count = 0
    fate_spent: Count = 0
    insanity: Annotated[int, Field(ge=0, le=LOST)] = 0
    corruption: Annotated[int, Field(ge=0, le=LOST)] = 0
    # Rolls on the table of Malignancies, and the characteristics that have been tested against mutation.
    malignancies: Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], Field(max_length=MAX_ITEMS)] = ()
    mutation_tests: Annotated[tuple[str, ...], Field(max_length=MAX_ITEMS)] = ()
    # Points that a characteristic has lost for a time. `traits` do not include them.
    characteristic_damage: dict[str, Annotated[int, Field(ge=0, le=100)]] = field(default_factory=dict)
    # Rounds left; a weapon that is not listed is fully loaded.
    ammo: dict[str, Count] = field(default_factory=dict)
    jammed: tuple[str, ...] = ()
    injuries: tuple[Injury, ...] = ()
    # First aid has been tried since the last wound.
    treated: bool = False
    # Extended care has been given for the next day or week of healing, and the degrees of its test if that passed.
    nursed: bool = False
    care_degrees: Count | None = None
    medikit: Annotated[int, Field(ge=0, le=1)] = 0
    dead: bool = False
    auto_react: bool = False
    cover: Count = 0
    stance: Stance = field(default_factory=Stance)

    def __getitem__(self, characteristic: str) -> int:
        return max(self.rating(characteristic) - self.characteristic_damage.get(characteristic, 0), 0)

    def rating(self, characteristic: str) -> int:
        """A characteristic before any damage to it."""
        return self.traits.get(characteristic, WHEN_ABSENT)

    def bonus(self, characteristic: str) -> int:
        return self[characteristic] // 10 * self.unnatural.get(characteristic, 1)

    @property
    def nature(self) -> list[Trait]:
        return [CREATURE_TRAITS[key] for key in self.creature_traits]

    @property
    def home(self) -> HomeWorld:
        return HOME_WORLDS.get(self.home_world, _NO_HOME)

    def bonuses(self, name: str, natures: Collection[str] = ()) -> list[tuple[str, int]]:
        """What each talent and creature trait adds to the sum of this name, against a blow of these `natures`."""
        if not self.talents and not self.creature_traits:
            return []
        talents = ((key, row, 1) for key, row in TALENT_TRAITS.items() if key in self.talents)
        traits = ((key, CREATURE_TRAITS[key], rating) for key, rating in self.creature_traits.items())
        return [
            (key, rating * row.bonuses[name])
            for key, row, rating in (*talents, *traits)
            if name in row.bonuses and not set(natures) & set(row.weak_to)
        ]

    def ignores(self, hazard: str, natures: Collection[str] = ()) -> bool:
        """`hazard` is a `Hazard`, and `natures` are those of the blow that brings it."""
        return bool(self.creature_traits) and any(
            hazard in trait.ignores or (hazard in trait.resists and not set(natures) & set(trait.weak_to))
            for trait in self.nature
        )

    @cached_property
    def status(self) -> Status:
        if self.dead:
            return Status.DEAD
        out = self.stance.knocked_out or (self.fatigue and self.fatigue > self.bonus("toughness"))
        return Status.UNCONSCIOUS if out else Status.ACTIVE

    @property
    def severity(self) -> str:
        if self.critical:
            return "critically_wounded"
        if self.wounds_lost > 2 * self.bonus("toughness"):
            return "heavily_wounded"
        return "lightly_wounded" if self.wounds_lost else "unhurt"

    @property
    def hurt(self) -> bool:
        return bool(self.wounds_lost or self.critical)

    @property
    def can_be_healed(self) -> bool:
        return self.hurt and not self.dead

    @property
    def fate_left(self) -> int:
        return max(self.fate - self.fate_spent, 0)

    @cached_property
    def arsenal(self) -> dict[str, Weapon]:
        """Natural weapons that the sheet lists stand in for the usual ones."""
        unlisted = self.creature_traits and not any(weapon.has(Quality.NATURAL) for weapon in self.weapons)
        natural = [trait.weapon for trait in self.nature if trait.weapon] if unlisted else ()
        return {weapon.id: weapon for weapon in (*self.weapons, *natural, WEAPONS["unarmed"])}

    @property
    def armed(self) -> bool:
        held = (weapon for weapon in self.arsenal.values() if weapon.id not in ("unarmed", *self.stance.dropped))
        return any(weapon.kind is not Arms.THROWN for weapon in held)

    @property
    def natural_armour(self) -> int:
        return sum(points for _, points in self.bonuses("armour"))

    def struck_at(self, aimed: Location) -> Location:
        return next((trait.only_location for trait in self.nature if trait.only_location), aimed)

    def copies(self, weapon: str) -> int:
        return sum(each.id == weapon for each in self.weapons)

    def capacity(self, weapon: Weapon) -> int:
        return self.copies(weapon.id) if weapon.kind is Arms.THROWN else weapon.clip

    def rounds(self, weapon: Weapon) -> int:
        return min(self.ammo.get(weapon.id, MAX_COUNT), self.capacity(weapon))

    def loaded(self, weapon: Weapon, rounds: int) -> Self:
        others = {key: left for key, left in self.ammo.items() if key != weapon.id}
        return replace(self, ammo=others | ({weapon.id: rounds} if rounds < self.capacity(weapon) else {}))

    def without_weapon(self, key: str) -> Self:
        """The sheet with one copy fewer of this weapon."""
        at = next((at for at, each in enumerate(self.weapons) if each.id == key), len(self.weapons))
        sheet = replace(self, weapons=self.weapons[:at] + self.weapons[at + 1 :])
        ammo = {each: left for each, left in self.ammo.items() if sheet.copies(each)}
        return replace(sheet, ammo=ammo, jammed=tuple(each for each in self.jammed if sheet.copies(each)))

    def armour_at(self, location: Location, weapon: Weapon | None = None) -> int:
        """The best piece there, as it counts against this weapon."""

        def worth(piece: Armour) -> int:
            points = max(piece.points - self.stance.armour_lost.get(location, 0), 0)
            if weapon is None or weapon.has(Quality.PRIMITIVE) == piece.primitive:
                return points
            return (points + 1) // 2 if piece.primitive else points * 2

        return max((worth(piece) for piece in self.armour if location.part in piece.covers), default=0)

    def with_fate_burnt(self) -> Self:
        """The sheet after burning Fate to survive: alive, with no wounds left."""
        fate = self.fate - 1
        spent = min(self.fate_spent, fate)
        return replace(self, dead=False, fate=fate, fate_spent=spent, wounds_lost=self.wounds, critical=0)

    def healed(self, amount: int) -> Self:
        """Critical Damage heals first."""
        critical = min(amount, self.critical)
        lost = max(self.wounds_lost - (amount - critical), 0)
        return replace(self, critical=self.critical - critical, wounds_lost=lost)


Fighter = state.Combatant[Sheet]

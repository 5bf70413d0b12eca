"""What every game's sheet holds, and the effects that a character can be under."""

from collections.abc import Iterable
from dataclasses import field
from enum import StrEnum
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field

from core.frozen import replace
from core.value import MAX_NAME, Modifier, Name, Value

MAX_EFFECTS = 12
MAX_XP = 30_000
MAX_NOTES = 1000
MAX_SAVED_ROLLS = 12
MAX_ROLL_TEXT = 200
MAX_COUNTERS = 12
MAX_COUNTER = 999_999_999
# The `field` of an unrevealed effect.
EFFECTS = "effects"

RollText = Annotated[str, Field(min_length=1, max_length=MAX_ROLL_TEXT)]
CounterValue = Annotated[int, Field(ge=0, le=MAX_COUNTER)]
Rounds = Annotated[int, Field(ge=1, le=999)]


class Lasts(StrEnum):
    SCENE = "scene"
    NIGHT = "night"
    UNTIL_ENDED = "until_ended"


class Effect(Value):
    """One of the game's conditions, or anything that the GM names. `rounds` counts the holder's turns."""

    name: Name
    rounds: Rounds | None = None
    modifier: Modifier = 0
    # Gained after the holder had acted, so the turn in progress does not count.
    fresh: bool = False
    # With none, it goes when its holder leaves the fight.
    lasts: Lasts | None = None
    # The name of whoever laid it.
    source: Annotated[str, Field(max_length=MAX_NAME)] = ""
    # `modifier` changes every roll. Each of these changes only the sums that ask for it by name.
    bonuses: Annotated[dict[Name, Modifier], Field(max_length=MAX_EFFECTS)] = field(default_factory=dict)
    # It ends once this many have passed.
    hours: Rounds | None = None
    # Left by an NPC's power that nobody noticed. Its name is for the GM alone.
    secret: bool = False
    # How much of the first of its `hours` has passed.
    minutes_gone: Annotated[int, Field(ge=0, le=59)] = 0

    def bonus_to(self, names: Iterable[str]) -> int:
        return sum(self.bonuses.get(name, 0) for name in names)

    def after_rounds(self, rounds: int) -> Self | None:
        """None once it has run out."""
        if not self.rounds:
            return self
        return replace(self, rounds=self.rounds - rounds) if rounds < self.rounds else None

    def after_minutes(self, minutes: int) -> Self | None:
        if not self.hours:
            return self
        hours, gone = divmod(self.minutes_gone + minutes, 60)
        return replace(self, hours=self.hours - hours, minutes_gone=gone) if hours < self.hours else None


class Unrevealed(Value):
    """One thing that a secret check has left on a sheet: a change of a number, an item of a list, or an effect."""

    # The secret check's entry in the journal.
    entry: int
    field: Name
    item: str | int = ""
    by: int = 1


class Sheet(Value, kw_only=True):
    """A character apart from any fight. Each game adds its own numbers."""

    extras: dict[Name, Annotated[int, Field(ge=0, le=100)]] = field(default_factory=dict)
    # Saved rolls by name, each as it would be typed.
    rolls: Annotated[dict[Name, RollText], Field(max_length=MAX_SAVED_ROLLS)] = field(default_factory=dict)
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    # Money, boons and whatever else is counted, by name.
    counters: Annotated[dict[Name, CounterValue], Field(max_length=MAX_COUNTERS)] = field(default_factory=dict)
    # Experience that is left to spend, and all that has been spent.
    xp: Annotated[int, Field(ge=0, le=MAX_XP)] = 0
    xp_spent: Annotated[int, Field(ge=0, le=MAX_XP)] = 0
    # Rest that has not yet been enough to heal anything.
    hours_rested: Annotated[int, Field(ge=0, le=10_000)] = 0
    # Those that last. In a fight the combatant holds them, and this is empty.
    effects: Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)] = ()
    # The game's working notes during a fight. They follow from its steps, so no file holds them.
    stance: Any = None
    # It counts under the rules, but the table does not see it until the GM reveals it.
    unrevealed: tuple[Unrevealed, ...] = ()

    def hides(self, effect: str) -> bool:
        return any(each.field == EFFECTS and each.item == effect for each in self.unrevealed)

    def unrevealed_in(self, key: str) -> int:
        """How much of this number the table does not know of."""
        return sum([each.by for each in self.unrevealed if each.field == key])

    def without_secret_effects(self) -> Self:
        return replace(self, effects=tuple(each for each in self.effects if not each.secret))

    def with_other_renamed(self, old: str, new: str) -> Self:
        """The sheet once somebody whom it may name is called otherwise."""
        return self

    def for_a_fight(self) -> Self:
        """Nobody counts turns between fights, so an effect that was to last for a few is over when a fight opens."""
        return replace(self, effects=tuple(each for each in self.effects if not each.rounds))


S = TypeVar("S", bound=Sheet)

"""Everyday rolls outside the order of turns, which each game makes in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from core.dice.source import Dice
from core.fight.events import Event
from core.fight.state import Combatant, Setting
from core.sheet.sheet import S

if TYPE_CHECKING:
    from core.fight.scene import Scene

INITIATIVE = "initiative"

# The house rules that a table has set. Any other is by the book.
Settings = Mapping[str, Setting]
UNCHANGED: Settings = MappingProxyType({})


@dataclass(frozen=True)
class Check:
    """A roll under a game's rules.

    With traits, `number` is a modifier; with none, it is the pool or the target number.
    """

    traits: tuple[str, ...]
    number: int
    difficulty: int | None = None
    willpower: bool = False
    # A difficulty by name.
    grade: str | None = None
    # What stands in brackets after the trait: Common Lore (War), Soak (lethal), Frenzy (taunt).
    subtype: str | None = None
    # A skill that needs training is tried without.
    untrained: bool = False
    # The skill's entry on the roller's sheet, where that is not simply its key.
    entry: str | None = None
    # The roller uses a specialty in one of the traits: any, or only the one of this name.
    expert: bool = False
    expert_in: str | None = None
    by_day: bool = False
    # How many assist, and the names of those who were named.
    helpers: int = 0
    helped_by: tuple[str, ...] = ()
    # The number after a named check that takes one: "fear 2".
    rating: int | None = None
    # The free-named traits that a named check asks for: each one's key, and its name on the roller's sheet.
    entries: tuple[tuple[str, str], ...] = ()


class CheckOutcome(NamedTuple):
    """A check's result, in a form that is the same for every game."""

    passed: bool
    # Successes, or degrees of success. A failure has none.
    score: int
    botch: bool = False


class Prospect(NamedTuple):
    """A check's number and chances before it is rolled, in a form that is the same for every game."""

    # The pool, or the target number.
    number: int
    to_pass: float
    botch: float = 0.0


class CheckResult(Event):
    """Base of each game's result of a check."""

    @property
    def outcome(self) -> CheckOutcome:
        raise NotImplementedError


class Checks(ABC, Generic[S]):
    # Traits add up to a pool of d10s, rolled against a number, and Willpower can be spent on it.
    pools = False
    # Difficulties by name, and the modifier of each.
    grades: Mapping[str, int] = MappingProxyType({})
    most_helpers = 0
    # Checks that are rolled by a name of their own, and have a consequence. They are among the `traits`.
    named: tuple[str, ...]
    # Those of them that take a rating after their name, and the ratings that each can have.
    rated: Mapping[str, range]

    def name_of(self, check: object) -> str | None:
        """Which named check this roll is, if any. The name always comes first."""
        return check.traits[0] if isinstance(check, Check) and check.traits and check.traits[0] in self.named else None

    @abstractmethod
    def traits(self, sheet: S) -> Collection[str]:
        """The traits that can be rolled from this sheet."""

    @abstractmethod
    def numbers(self, sheet: S, house_rules: Settings = UNCHANGED) -> Mapping[str, int]:
        """The sheet's values that can be added to plain dice, by name."""

    def variants(self, who: Combatant[S], check: Check, house_rules: Settings = UNCHANGED) -> list[Check]:
        """The check itself, then each variant that the roller may choose, such as with Willpower."""
        return [check]

    @abstractmethod
    def roll(
        self, who: Combatant[S], check: Check, dice: Dice, house_rules: Settings = UNCHANGED
    ) -> tuple[CheckResult, S]:
        """Roll the check. Returns the result, and the sheet after any points are spent."""

    def make(self, scene: "Scene[S, Any]", who: Combatant[S], check: Check) -> None:
        """Roll the check and add its result to the scene. A game adds the consequences of its named checks."""
        result, sheet = self.roll(who, check, scene.dice, scene.fight.house_rules)
        scene.tell(result)
        scene.write(who, sheet)

    @abstractmethod
    def odds(self, who: Combatant[S], check: Check, house_rules: Settings = UNCHANGED) -> Event: ...

    @abstractmethod
    def prospect(self, who: Combatant[S], check: Check, house_rules: Settings = UNCHANGED) -> Prospect: ...

"""How a game makes a starting character, one step at a time, so that one wizard serves every game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from core.dice.source import Dice
from core.sheet.form import Rating
from core.sheet.sheet import S
from core.value import Value

T = TypeVar("T")


class Draft(Value):
    """A half-made character: what has been chosen or rolled at each step. Only its game knows the keys."""

    picks: dict[str, dict[str, Rating]] = field(default_factory=dict)

    def at(self, step: str) -> dict[str, Rating]:
        return dict(self.picks.get(step, {}))

    def with_picks(self, step: str, picks: Mapping[str, Rating]) -> Self:
        return type(self)({**self.picks, step: dict(picks)})


@dataclass(frozen=True)
class Option:
    """One button of a step. Its key and its group are glossary ids."""

    key: str
    # The rating that it stands at, if it has one.
    value: Rating | None = None
    # What taking it costs, where that differs within the step. A negative price is a refund.
    price: int | None = None
    # Something of it was taken at this step.
    taken: bool = False
    # A long step shows one group at a time.
    group: str = ""
    # What its button calls it, where the name is too long.
    short: str = ""


@dataclass(frozen=True)
class Throw:
    """The dice of one thing, to be shown face by face. Its key is a glossary id."""

    key: str
    faces: tuple[int, ...]
    # What came of them: their sum with `plus`, or what a table gives.
    result: Rating
    plus: int = 0
    # The faces that a re-roll has replaced.
    replaced: tuple[int, ...] = ()


@dataclass(frozen=True)
class CreationStep:
    """A step as it stands in a draft. The glossary has its title as `step_KEY` and its hint as `step_KEY_about`."""

    options: tuple[Option, ...]
    # It needs nothing more for the character to be legal.
    done: bool
    # What is left to spend, by glossary id.
    left: Mapping[str, int] = field(default_factory=dict)
    # What has been rolled or follows from the choices, by glossary id. A text is a glossary id too.
    facts: Mapping[str, Rating] = field(default_factory=dict)
    # One option is the whole answer, so taking it leads on to the next step.
    single: bool = False
    # `drop` gives back what was taken.
    refunds: bool = False
    # Its dice have been rolled, and they stand: `fill` would change nothing.
    settled: bool = False
    throws: tuple[Throw, ...] = ()
    # What the step gives with no choice: items by glossary id, under a glossary id.
    granted: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


class Creation(ABC, Generic[S]):
    """Steps may be taken in any order. A change to one takes back whatever it makes illegal in the others."""

    @abstractmethod
    def steps(self, draft: Draft) -> Sequence[str]:
        """The keys of the creation steps, in order. They may depend on what has been chosen."""

    @abstractmethod
    def stage(self, draft: Draft, step: str) -> CreationStep: ...

    @abstractmethod
    def take(self, draft: Draft, step: str, key: str, dice: Dice) -> Draft:
        """Choose, raise, buy or re-roll one of the stage's options, or refuse."""

    @abstractmethod
    def drop(self, draft: Draft, step: str, key: str) -> Draft:
        """Give back one `take` of an option, or refuse."""

    @abstractmethod
    def fill(self, draft: Draft, step: str, dice: Dice) -> Draft:
        """Do the rest of a step at random. One that has nothing left is done afresh, unless it is settled."""

    @abstractmethod
    def sheet(self, draft: Draft) -> S:
        """The character so far: a legal one, once every step is done."""

    @abstractmethod
    def over(self, sheet: S) -> int:
        """How many points any sheet is over a legal start, allowing for the XP that it has spent."""

    def unfinished(self, draft: Draft) -> list[str]:
        return [step for step in self.steps(draft) if not self.stage(draft, step).done]

    def finished(self, draft: Draft, dice: Dice) -> Draft:
        """With the rest done at random."""
        while steps := self.unfinished(draft):
            draft = self.fill(draft, steps[0], dice)
        return draft

    def random(self, dice: Dice) -> Draft:
        """Fill every step in order. Which steps there are depends on what the earlier ones gave."""
        draft, place = Draft(), 0
        while place < len(steps := self.steps(draft)):
            draft = self.fill(draft, steps[place], dice)
            place += 1
        return draft


def any_of(items: Sequence[T], dice: Dice) -> T:
    return items[dice.roll("creation", len(items)) - 1]

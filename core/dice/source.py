"""Where dice come from. Every die is asked for by purpose, so a record can list them."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol, TypeVar

from core.refusal import Why, require

T = TypeVar("T")
Faces = dict[str, list[int]]


class Dice(Protocol):
    def roll(self, purpose: str, sides: int) -> int: ...


def pick(dice: Dice, purpose: str, items: Sequence[T]) -> T:
    """One of the items at random. No die is rolled for a choice of one."""
    return items[dice.roll(purpose, len(items)) - 1] if len(items) > 1 else items[0]


class RandomDice:
    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, purpose: str, sides: int) -> int:
        return self._random.randrange(sides) + 1


class ListedDice:
    """The dice that a record lists for one step."""

    def __init__(self, faces: Mapping[str, Sequence[int]]) -> None:
        self._left = {purpose: deque(listed) for purpose, listed in faces.items()}

    def roll(self, purpose: str, sides: int) -> int:
        require(self._left.get(purpose), Why.TOO_FEW_DICE, purpose=purpose)
        face = self._left[purpose].popleft()
        require(1 <= face <= sides, Why.IMPOSSIBLE_DIE, purpose=purpose, face=face, sides=sides)
        return face

    def require_spent(self) -> None:
        for purpose, left in self._left.items():
            require(not left, Why.TOO_MANY_DICE, purpose=purpose)


class KeptDice:
    """Gives back the dice that a rewind has kept, before asking its source for new ones. It notes all it gives."""

    def __init__(self, source: Dice, kept: Faces) -> None:
        self._source = source
        self.given: Faces = {}
        self.keep(kept)

    def keep(self, kept: Faces) -> None:
        self.left = {purpose: list(faces) for purpose, faces in kept.items()}

    def roll(self, purpose: str, sides: int) -> int:
        kept = self.left.get(purpose)
        face = kept.pop(0) if kept and kept[0] <= sides else self._source.roll(purpose, sides)
        self.given.setdefault(purpose, []).append(face)
        return face


class ExtremeDice:
    """Every die shows its highest face, or its lowest: for finding out what a step could do before it is rolled."""

    def __init__(self, *, highest: bool) -> None:
        self._highest = highest

    def roll(self, purpose: str, sides: int) -> int:
        return sides if self._highest else 1

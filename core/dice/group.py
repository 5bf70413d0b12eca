"""Like dice rolled together, and what is done with their faces: `4d6kh3`, `7d10!`, `7d10>=6f1`."""

from collections import defaultdict
from dataclasses import dataclass
from math import comb

from core.dice.odds import Odds, combine
from core.dice.source import Dice
from core.refusal import Why, require

# Steps of arithmetic that exact odds may take.
MAX_WORK = 500_000
# An exploding die is followed until going on is rarer than this.
_RARE = 1e-9

Rolled = tuple[int, ...]


@dataclass(frozen=True)
class DiceGroup:
    """With no `sides` it is the plain number `count`, which a sheet supplies if there is a `trait`."""

    sign: int
    count: int
    sides: int | None = None
    trait: str | None = None
    # The highest face adds a die.
    explodes: bool = False
    # Only this many of the highest dice count, or of the lowest.
    keep: int | None = None
    lowest: bool = False
    # Dice are counted, not added: one for each at `target` or over, less one for each at `failure` or under.
    target: int | None = None
    failure: int | None = None

    @property
    def plain(self) -> bool:
        return not self.explodes and self.keep is None and self.target is None

    def roll(self, dice: Dice, spare: int) -> Rolled:
        """Explosions add no more than `spare` dice."""
        if self.sides is None:
            return (self.count,)
        faces = [dice.roll("roll", self.sides) for _ in range(self.count)]
        while self.explodes and len(faces) - self.count < min(faces.count(self.sides), spare):
            faces.append(dice.roll("roll", self.sides))
        return tuple(faces)

    def cut_short(self, faces: Rolled) -> bool:
        """Whether a die should have exploded, and the limit on dice stopped it."""
        return self.explodes and len(faces) - self.count < faces.count(self.sides or 0)

    def split(self, faces: Rolled) -> tuple[Rolled, Rolled]:
        """The dice that are kept, and those that are dropped."""
        if self.keep is None:
            return faces, ()
        ranked = tuple(sorted(faces, reverse=not self.lowest))
        return ranked[: self.keep], ranked[self.keep :]

    def worth(self, face: int) -> int:
        return face if self.target is None else (face >= self.target) - (face <= (self.failure or 0))

    def total(self, faces: Rolled) -> int:
        return self.sign * sum(map(self.worth, self.split(faces)[0]))

    def odds(self) -> Odds:
        if self.sides is None:
            return {self.sign * self.count: 1.0}
        if self.keep is None:
            one, work = self._one_die(self.sides), 0
            chances: Odds = {0: 1.0}
            for _ in range(self.count):
                work += len(chances) * len(one)
                require(work <= MAX_WORK, Why.ODDS_TOO_LARGE)
                chances = combine(chances, one)
        else:
            chances = self._kept(self.sides, self.keep)
        return {self.sign * result: chance for result, chance in chances.items()}

    def _one_die(self, sides: int) -> Odds:
        chances: defaultdict[int, float] = defaultdict(float)
        so_far, reached = 0, 1.0
        while reached > _RARE:
            for face in range(1, sides + (not self.explodes)):
                chances[so_far + self.worth(face)] += reached / sides
            so_far, reached = so_far + self.worth(sides), reached / sides * self.explodes
        return chances

    def _kept(self, sides: int, keep: int) -> Odds:
        """Goes through the faces from the best, deciding how many dice show each."""
        require(not self.explodes and (sides * self.count) ** 2 * keep <= 4 * MAX_WORK, Why.ODDS_TOO_LARGE)
        states = {(0, 0): 1.0}
        for face in sorted(range(1, sides + 1), reverse=not self.lowest):
            after: defaultdict[tuple[int, int], float] = defaultdict(float)
            for (placed, total), chance in states.items():
                for more in range(self.count - placed + 1):
                    gain = self.worth(face) * min(more, max(keep - placed, 0))
                    after[placed + more, total + gain] += chance * comb(self.count - placed, more) * sides**-more
            states = after
        return {total: chance for (placed, total), chance in states.items() if placed == self.count}

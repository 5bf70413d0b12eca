"""Plain dice: `4d8 + 16 - 2d4`, `(2d6 + 3) * 2`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from core.dice.group import MAX_WORK, DiceGroup, Rolled
from core.dice.odds import Odds, combine
from core.dice.source import Dice
from core.frozen import replace
from core.refusal import Why, require

MAX_DICE = 200
MAX_SIDES = 1000
# Brackets and groups that explode, keep or count: the odds of each may take all the work that is allowed.
_MOST_UNUSUAL = 4


@dataclass(frozen=True)
class Bracket:
    """A sum within a sum, which may be multiplied."""

    sign: int
    inner: "Formula"
    times: int = 1

    def odds(self) -> Odds:
        return {self.sign * self.times * result: chance for result, chance in self.inner.odds().items()}


@dataclass(frozen=True)
class Formula:
    groups: tuple[DiceGroup | Bracket, ...]

    def __post_init__(self) -> None:
        dice = [(group.count, group.sides) for group in self.flat() if group.sides is not None]
        require(all(count for count, _ in dice), Why.DICE_COUNT, limit=MAX_DICE)
        require(self.dice <= MAX_DICE, Why.DICE_COUNT, limit=MAX_DICE)
        require(all(2 <= sides <= MAX_SIDES for _, sides in dice), Why.DICE_SIDES, limit=MAX_SIDES)

    def flat(self) -> Iterator[DiceGroup]:
        """Every group as it is written, from left to right."""
        for each in self.groups:
            yield from each.inner.flat() if isinstance(each, Bracket) else (each,)

    @property
    def dice(self) -> int:
        return sum(group.count for group in self.flat() if group.sides is not None)

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(group.trait for group in self.flat() if group.trait)

    def filled(self, numbers: Mapping[str, int]) -> "Formula":
        """With each trait's number from a sheet."""

        def one(each: DiceGroup | Bracket) -> DiceGroup | Bracket:
            if isinstance(each, Bracket):
                return replace(each, inner=each.inner.filled(numbers))
            require(each.trait is None or each.trait in numbers, Why.BAD_OPTION, key=each.trait or "")
            return replace(each, count=numbers[each.trait]) if each.trait else each

        return Formula(tuple(map(one, self.groups)))

    def roll(self, dice: Dice, most: int = MAX_DICE) -> list[Rolled]:
        """Each group's faces; a plain number is its own single face. Explosions stop at `most` dice in all."""
        faces, spare = [], most - self.dice
        for group in self.flat():
            faces.append(group.roll(dice, spare))
            spare -= len(faces[-1]) - group.count if group.sides else 0
        return faces

    def total(self, faces: list[Rolled]) -> int:
        return self._total(iter(faces))

    def _total(self, faces: Iterator[Rolled]) -> int:
        return sum(
            each.sign * each.times * each.inner._total(faces) if isinstance(each, Bracket) else each.total(next(faces))
            for each in self.groups
        )

    def odds(self) -> Odds:
        # With more dice than this, the limit could cut explosions short, which the odds do not allow for.
        require(self.dice <= MAX_DICE // 4 or not any(each.explodes for each in self.flat()), Why.ODDS_TOO_LARGE)
        plain = [each for each in self.groups if isinstance(each, DiceGroup) and each.plain]
        others = [each for each in self.groups if each not in plain]
        require(len(others) <= _MOST_UNUSUAL, Why.ODDS_TOO_LARGE)
        chances = _plain_odds(plain)
        for each in others:
            more = each.odds()
            require(len(chances) * len(more) <= MAX_WORK, Why.ODDS_TOO_LARGE)
            chances = combine(chances, more)
        return dict(sorted(chances.items()))


def _plain_odds(groups: list[DiceGroup]) -> Odds:
    each_die = [group.sides for group in groups if group.sides for _ in range(group.count)]
    require(len(each_die) * sum(each_die) <= MAX_WORK, Why.ODDS_TOO_LARGE)
    lowest = sum(group.count * (1 if group.sign > 0 else -(group.sides or 1)) for group in groups)
    # A die spreads the totals alike whether it is added or taken away.
    chances = [1.0]
    for sides in each_die:
        running = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
        chances = [(high - low) / sides for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(chances, lowest))

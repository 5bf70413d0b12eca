"""Plain dice: `4d8 + 16 - 2d4`."""

from dataclasses import dataclass
from itertools import accumulate

from core.dice.odds import Odds
from core.dice.source import Dice
from core.refusal import Why, require

MAX_DICE = 200
MAX_SIDES = 1000
# Dice times possible totals: the work that exact odds take, during which nobody else is served.
_MAX_WORK = 500_000


@dataclass(frozen=True)
class Group:
    """With no `sides` it is the plain number `count`."""

    sign: int
    count: int
    sides: int | None = None


@dataclass(frozen=True)
class Formula:
    groups: tuple[Group, ...]

    def __post_init__(self) -> None:
        dice = [(group.count, group.sides) for group in self.groups if group.sides is not None]
        require(all(count for count, _ in dice), Why.DICE_COUNT, limit=MAX_DICE)
        require(sum(count for count, _ in dice) <= MAX_DICE, Why.DICE_COUNT, limit=MAX_DICE)
        require(all(2 <= sides <= MAX_SIDES for _, sides in dice), Why.DICE_SIDES, limit=MAX_SIDES)

    def roll(self, dice: Dice) -> list[tuple[int, ...]]:
        """Each group's faces; a plain number is its own single face."""
        return [
            tuple(dice.roll("roll", group.sides) for _ in range(group.count)) if group.sides else (group.count,)
            for group in self.groups
        ]

    def total(self, faces: list[tuple[int, ...]]) -> int:
        return sum(group.sign * sum(rolled) for group, rolled in zip(self.groups, faces, strict=True))

    def odds(self) -> Odds:
        each_die = [group.sides for group in self.groups if group.sides for _ in range(group.count)]
        require(len(each_die) * sum(each_die) <= _MAX_WORK, Why.ODDS_TOO_LARGE)
        lowest = sum(group.count * (1 if group.sign > 0 else -(group.sides or 1)) for group in self.groups)
        # A die spreads the totals alike whether it is added or taken away.
        chances = [1.0]
        for sides in each_die:
            running = [0.0] * sides + list(accumulate(chances + [0.0] * (sides - 1)))
            chances = [(high - low) / sides for low, high in zip(running, running[sides:], strict=False)]
        return dict(enumerate(chances, lowest))

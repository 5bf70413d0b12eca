"""Exact chances, as a map from each result to its probability."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from operator import add
from typing import TypeVar

T = TypeVar("T")
Odds = Mapping[int, float]

# Exploding dice have endless tails; results rarer than this are dropped.
_NEGLIGIBLE = 1e-15


def die(sides: int) -> Odds:
    return dict.fromkeys(range(1, sides + 1), 1 / sides)


def combine(first: Mapping[T, float], second: Mapping[T, float], how: Callable[[T, T], T] = add) -> Mapping[T, float]:
    result: defaultdict[T, float] = defaultdict(float)
    for one, one_chance in first.items():
        for other, other_chance in second.items():
            result[how(one, other)] += one_chance * other_chance
    return {value: chance for value, chance in result.items() if chance > _NEGLIGIBLE}


def repeat(one: Odds, times: int) -> Odds:
    """The sum of that many independent results."""
    result: Odds = {0: 1.0}
    for _ in range(times):
        result = combine(result, one)
    return result


def at_least(odds: Odds, value: int) -> float:
    return sum(chance for result, chance in odds.items() if result >= value)


def mean(odds: Odds) -> float:
    return sum(result * chance for result, chance in odds.items())

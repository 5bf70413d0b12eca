"""The chance of each number of successes."""

from functools import lru_cache

from core.dice.odds import Odds, combine, repeat
from core.vampire.checks.dice import DIFFICULTY, NEW_TARGET

_LONGEST_CHAIN = 16


def _exploding_die(target: int) -> Odds:
    plain, failure = (10 - target) / 10, (target - 1) / 10
    chains = {n: 0.1 ** (n - 1) * plain + 0.1**n * failure for n in range(1, _LONGEST_CHAIN)}
    return {0: failure, **chains}


@lru_cache(maxsize=256)
def new_odds(pool: int) -> Odds:
    return repeat(_exploding_die(NEW_TARGET), pool) if pool > 0 else _exploding_die(10)


@lru_cache(maxsize=256)
def old_odds(pool: int, difficulty: int = DIFFICULTY, *, tens_twice: bool = False) -> Odds:
    die = {-1: 0.1, 0: (difficulty - 2) / 10, 1: (11 - difficulty - tens_twice) / 10} | ({2: 0.1} if tens_twice else {})
    return combine(repeat(die, pool), {0: 1.0}, max)


@lru_cache(maxsize=64)
def soak_odds(pool: int, difficulty: int = DIFFICULTY) -> Odds:
    return repeat({0: (difficulty - 1) / 10, 1: (11 - difficulty) / 10}, pool)

from dataclasses import FrozenInstanceError, dataclass
from functools import cached_property

import pytest

from core.frozen import replace


@dataclass(frozen=True)
class Pool:
    dice: int
    sides: int = 10

    def __post_init__(self):
        if self.dice < 0:
            raise ValueError(self.dice)

    @cached_property
    def highest(self):
        return self.dice * self.sides


def test_a_copy_is_a_frozen_value_of_its_own():
    pool = Pool(2, 6)
    copy = replace(pool, dice=3)
    assert (pool, copy, hash(copy)) == (Pool(2, 6), Pool(3, 6), hash(Pool(3, 6)))
    with pytest.raises(FrozenInstanceError):
        copy.dice = 4


def test_a_copy_works_out_its_cached_properties_again():
    pool = Pool(2)
    assert (pool.highest, replace(pool, dice=3).highest) == (20, 30)


def test_a_copy_is_checked_like_a_new_value():
    with pytest.raises(ValueError, match="-1"):
        replace(Pool(2), dice=-1)
    with pytest.raises(TypeError, match="die"):
        replace(Pool(2), die=1)

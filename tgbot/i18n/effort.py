"""How much work reading a text has taken, counted in names compared. Its length says little about that."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# What one update may read on the loop: about 60 ms for the costliest text, on a slow machine.
_ALLOWANCE = 8_000

_left = ContextVar("effort_left", default=_ALLOWANCE)
_counting = ContextVar("counting_effort", default=False)


class Exhausted(Exception):
    pass


def renew() -> None:
    _left.set(_ALLOWANCE)


@contextmanager
def counted() -> Iterator[None]:
    token = _counting.set(True)
    try:
        yield
    finally:
        _counting.reset(token)


def spend(names: int) -> None:
    if _counting.get():
        _left.set(_left.get() - names)
        if _left.get() < 0:
            raise Exhausted

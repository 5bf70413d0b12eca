"""How big a file may be, and what becomes of one that a library cannot open."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.refusal import Refusal
from tgbot.parsing.unreadable import Unreadable

MAX_BYTES = 1_000_000
MAX_PACKED = 10_000_000
MAX_UNPACKED = 20_000_000
MAX_PAGES = 30


@contextmanager
def refusing_damage() -> Iterator[None]:
    """On a damaged file the libraries raise nearly anything."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(Unreadable.DAMAGED) from error

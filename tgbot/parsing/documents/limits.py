"""How big a file may be, and what becomes of one that a library cannot open."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.refusal import Refusal
from tgbot.parsing.unreadable import Unreadable

MAX_BYTES = 1_000_000
MAX_PACKED = 10_000_000
MAX_UNPACKED = 20_000_000
MAX_PAGES = 30
# A small file can be slow to read: a PDF's drawing commands in bytes and its fields, and a DOCX's markup.
MAX_DRAWN = 2_000_000
MAX_FIELDS = 5000
MAX_PARAGRAPHS = 5000
MAX_RUNS = 20_000
MAX_TAGS = 500_000
# On one page of a form, where each label, field or row of boxes is compared with the others.
MAX_LETTERS = 20_000
MAX_PIECES = 1000


@contextmanager
def refusing_damage() -> Iterator[None]:
    """On a damaged file the libraries raise nearly anything."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(Unreadable.DAMAGED) from error

"""What a paper sheet holds, as plain text and marks. Each game fills one in, and `paper` draws it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

# A row of marks is a string of these, and of the "/", "X" and "*" that are written in a box.
DOT, NO_DOT, TICK, NO_TICK = "●○■□"
MAX_DOTS = 10


@dataclass(frozen=True)
class Caption:
    text: str


@dataclass(frozen=True)
class Labelled:
    label: str
    text: str = ""


@dataclass(frozen=True)
class Rating:
    """A name on the left; a value and a few marks on the right."""

    label: str
    marks: str = ""
    value: str = ""


@dataclass(frozen=True)
class Boxes:
    """Large marks, ten to a row."""

    marks: str


@dataclass(frozen=True)
class Figure:
    """A large number in a frame."""

    label: str
    value: str
    marks: str


Cell = Caption | Labelled | Rating | Boxes | Figure
# Columns of equal width. A page never breaks inside a band, so a list of any length is a `grid`.
Band = Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Section:
    """A titled part of the sheet. One with no bands is left out."""

    title: str
    bands: Sequence[Band]


@dataclass(frozen=True)
class Page:
    game: str
    name: str
    portrait: bytes | None
    # Beside the portrait.
    about: Sequence[Labelled]
    sections: Sequence[Section]
    # The footnote for when the font lacks some letters.
    about_gaps: str


def grid(cells: Iterable[Cell], columns: int) -> list[Band]:
    rows = zip_longest(*[iter(cells)] * columns)
    return [[[cell] if cell else [] for cell in row] for row in rows]


def dots(filled: int, of: int) -> str:
    return (DOT * filled).ljust(of, NO_DOT)


def ticks(filled: int, of: int) -> str:
    return (TICK * filled).ljust(of, NO_TICK)


def rated(label: str, rating: int) -> Rating:
    return Rating(label, dots(rating, 5)) if rating <= MAX_DOTS else Rating(label, value=str(rating))


def listed(label: str, items: Iterable[str]) -> list[Band]:
    text = ", ".join(items)
    return grid([Labelled(label, text)] if text else [], 1)

"""What came of reading a sheet, and what the person should check before keeping it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any


class Doubtful(StrEnum):
    # Two different values, or dots and digits that disagree. Neither is used.
    CONFLICT = auto()
    # Not used.
    OUT_OF_RANGE = auto()
    # Named, but with no certain value. Not used.
    UNCLEAR = auto()
    # `text` was read as `key` by a rough name.
    GUESSED = auto()
    # An unknown melee weapon's printed damage was taken to include the Strength Bonus.
    INCLUDES_STRENGTH = auto()
    # A known weapon or armour was printed with other numbers.
    CATALOGUE_WINS = auto()
    # An unknown weapon or armour with no usable numbers. It is kept in the notes.
    NO_NUMBERS = auto()


@dataclass(frozen=True)
class Doubt:
    """`key` is a glossary key or the person's own word; `text` is the values or the line concerned."""

    kind: Doubtful
    key: str
    text: str


@dataclass(frozen=True)
class Imported:
    """`name` is empty if none was found. `unread` lists the lines and items that were not used."""

    ruleset: str
    name: str
    sheet: Any
    unread: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

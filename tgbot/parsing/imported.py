"""What came of reading a sheet, and what the person should check before keeping it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from tgbot.parsing.edits.edit import TypedEdit


class Doubtful(StrEnum):
    # Two different values, or dots and digits that disagree. Neither is used.
    CONFLICT = auto()
    # Not used.
    OUT_OF_RANGE = auto()
    # Named, but with no certain value. Not used.
    UNCLEAR = auto()
    # `text` was read as `key` by a rough name.
    GUESSED = auto()
    # `text` is near `key`, but may be a trait of the person's own. Not used.
    LOOKALIKE = auto()
    # An unknown melee weapon's printed damage was taken to include the Strength Bonus.
    INCLUDES_STRENGTH = auto()
    # A known weapon or armour was printed with other numbers.
    CATALOGUE_WINS = auto()
    # An unknown weapon or armour with no usable numbers. It is kept in the notes.
    NO_NUMBERS = auto()


@dataclass(frozen=True)
class Doubt:
    """`key` is a glossary key or the person's own word; `text` is the values or the line concerned.

    Each of `options` settles it, and the sheet holds none of them until one is chosen.
    """

    kind: Doubtful
    key: str
    text: str
    options: tuple[TypedEdit, ...] = ()

    @property
    def leaves_out(self) -> bool:
        """Whether the doubtful value was left off the sheet. Otherwise the doubt only says how it was read."""
        unused = (Doubtful.CONFLICT, Doubtful.OUT_OF_RANGE, Doubtful.UNCLEAR, Doubtful.LOOKALIKE)
        return bool(self.options) or self.kind in unused

    def is_about(self, key: str) -> bool:
        return key.casefold() in (each.casefold() for each in (self.key, *(option.key for option in self.options)))


@dataclass(frozen=True)
class Imported:
    """One character. `name` is empty if none was found. `unread` lists the lines and items that were not used."""

    ruleset: str
    name: str
    sheet: Any
    unread: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # Those of `unread` that name a trait.
    unread_traits: tuple[str, ...] = ()
    # The keys of the core ratings that were not found, and so are as on a blank sheet.
    defaults: tuple[str, ...] = ()

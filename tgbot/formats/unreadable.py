"""Ways in which what a person typed or sent can fail to make sense."""

from enum import Enum, auto


class Unreadable(Enum):
    AMOUNT = auto()
    EDIT = auto()
    EDIT_UNCLEAR = auto()
    WHO_AND_AMOUNT = auto()

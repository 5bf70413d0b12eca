"""Ways in which what a person typed or sent can fail to make sense."""

from enum import Enum, auto


class Unreadable(Enum):
    AMOUNT = auto()
    EDIT = auto()
    EFFECT = auto()
    EDIT_UNCLEAR = auto()
    ROLL = auto()
    TOO_LONG = auto()
    WHO_AND_AMOUNT = auto()
    CUSTOM_ITEM = auto()
    NO_SHEET = auto()
    NOT_TEXT = auto()
    OTHER_KIND = auto()
    TOO_BIG = auto()

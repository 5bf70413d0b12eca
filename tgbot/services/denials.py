"""Refusals that come from the table rather than from a game's rules."""

from enum import Enum, auto


class Denied(Enum):
    ALREADY_IN = auto()
    ALREADY_FIGHTING = auto()
    GM_ONLY = auto()
    GROUP_ONLY = auto()
    HAS_LEFT = auto()
    IN_ANOTHER_FIGHT = auto()
    LAST_GM = auto()
    MOVED_ON = auto()
    NO_CHARACTER = auto()
    NO_FIGHT = auto()
    NO_GM = auto()
    NO_PARTY = auto()
    NO_SUCH_SHEET = auto()
    NOT_AN_ADMINISTRATOR = auto()
    NOT_IN = auto()
    NOT_YOUR_BUTTON = auto()
    NOT_YOUR_CHARACTER = auto()
    NOTHING_TO_UNDO = auto()
    NPC_ACTS = auto()
    OLD_BUTTON = auto()
    OLD_FIGHT_BUTTON = auto()
    SET_IN_THE_GROUP = auto()
    SHEET_IN_FIGHT = auto()
    TOO_MANY_SHEETS = auto()

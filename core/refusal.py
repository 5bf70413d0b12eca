"""How the rules say no."""

from enum import Enum, auto


class Refusal(Exception):
    """Something that may not be done. The views turn `why` and its details into a sentence.

    A detail called `key` is the id of a trait, weapon or the like, and is shown by its translated name.
    """

    def __init__(self, why: Enum, **details: str | int) -> None:
        super().__init__(why, details)
        self.why = why
        self.details = details


class Why(Enum):
    """Refusals that every game shares."""

    ALREADY_STARTED = auto()
    ANSWER_FIRST = auto()
    BAD_FIELD = auto()
    BAD_NAME = auto()
    BAD_OPTION = auto()
    CANNOT_ACT = auto()
    COUNTER_BOUND = auto()
    DICE_COUNT = auto()
    DICE_SIDES = auto()
    ENDED = auto()
    HAS_ONE = auto()
    IMPOSSIBLE_DIE = auto()
    NAME_TAKEN = auto()
    NEWER_FORMAT = auto()
    NO_RETRY = auto()
    NOBODY_CAN_ACT = auto()
    NOBODY_IN = auto()
    NONE_TO_GIVE = auto()
    NOT_CARRIED = auto()
    NOT_JSON = auto()
    NOT_STARTED = auto()
    NOTHING_TO_CHANGE = auto()
    ODDS_TOO_LARGE = auto()
    OUT_OF_RANGE = auto()
    OUT_OF_TURN = auto()
    PAST_A_BOUND = auto()
    SELF_TARGET = auto()
    TARGET_GONE = auto()
    TOO_FEW_DICE = auto()
    TOO_LITTLE_XP = auto()
    TOO_MANY_COMBATANTS = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_ITEMS = auto()
    UNKNOWN_COMBATANT = auto()
    UNSEEN = auto()


def require(condition: object, why: Enum, **details: str | int) -> None:
    if not condition:
        raise Refusal(why, **details)

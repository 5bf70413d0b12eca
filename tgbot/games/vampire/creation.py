"""Why a dot cannot be had at creation."""

from enum import Enum

from core.vampire.creation.character import NoDot
from tgbot.i18n.language import Phrase, phrase

REFUSALS: dict[Enum, Phrase] = {
    NoDot.AT_THE_TOP: phrase("{key}: no higher than {limit} at this step."),
    NoDot.NONE_LEFT: phrase("{key}: no dots are left for it. ➖ takes one back from another trait."),
    NoDot.NOT_TAKEN: phrase("{key}: nothing was spent on it at this step."),
    NoDot.OTHER_VIRTUE: phrase("These two Virtues exclude each other. First take the dots back from: {key}."),
    NoDot.TOO_DEAR: phrase("{key}: it costs {price}, and you have {left} left."),
    NoDot.TOO_MANY_FLAWS: phrase("Flaws give back at most {limit} points."),
}

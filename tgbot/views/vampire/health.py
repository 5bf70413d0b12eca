"""Health and blood, in full or as a word."""

from markupsafe import Markup

from core.vampire.events import Health
from core.vampire.health import BOXES, Track
from tgbot.views.markup import code, dotted, spaced
from tgbot.words.language import Words, minus

_FALLEN = {"incapacitated": "", "torpor": "⚰️", "dead": "💀", "final_death": "💀"}


def boxes(track: Track) -> str:
    return ("*" * track.aggravated + "X" * track.lethal + "/" * track.bashing).ljust(BOXES, "·")


def health(_: Words, shown: Health) -> Markup:
    word = spaced(_FALLEN.get(shown.looks), _.name(shown.looks))
    if shown.track is None:
        return word
    track = shown.track
    level = spaced(_.name(track.level), minus(-track.penalty) if track.penalty else None)
    blood = "🩸{}/{}".format(*shown.blood) if shown.blood else None
    return dotted(spaced(code(boxes(track)), word if shown.looks in _FALLEN else level), blood)

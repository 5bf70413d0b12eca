"""Health and blood, in full or as a word."""

from markupsafe import Markup

from core.vampire.events import Health
from core.vampire.sheet.health import BOXES, Track
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import code, dotted, spaced

_FALLEN = {"incapacitated": "", "torpor": "⚰️", "dead": "💀", "final_death": "💀"}
MARKS = {"aggravated": "*", "lethal": "X", "bashing": "/"}


def boxes(track: Track) -> str:
    return "".join(mark * getattr(track, kind) for kind, mark in MARKS.items()).ljust(BOXES, "·")


def legend(_: Words, track: Track) -> list[Markup]:
    """What the marks on this track mean. An empty one needs no line."""
    marked = [spaced(code(mark), _.name(kind)) for kind, mark in MARKS.items() if getattr(track, kind)]
    return [dotted(*marked)] if marked else []


def health(_: Words, shown: Health, *, briefly: bool = False) -> Markup:
    """The brief form is for the card, where a line has no room for both the level's name and its penalty."""
    word = spaced(_FALLEN.get(shown.looks), _.name(shown.looks))
    track = shown.track
    if track is None:
        return word
    marks = code(boxes(track)) if track.marked or not briefly else None
    penalty = f"{minus(-track.penalty)}🎲" if track.penalty and not shown.frenzied else None
    if shown.looks in _FALLEN or not track.marked:
        level = word
    else:
        level = spaced(None if briefly and penalty else _.name(track.level), penalty)
    blood = "🩸{}/{}".format(*shown.blood) if shown.blood else None
    return spaced(marks, level, blood)

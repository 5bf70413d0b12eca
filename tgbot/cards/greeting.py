"""The greeting, on which features offer their ways in."""

from enum import IntEnum, auto

from tgbot.i18n.markup import BLANK
from tgbot.kit import Empty, Feature, Screen, View
from tgbot.kit.guards import anyone

feature = Feature()


class Row(IntEnum):
    CHARACTER = auto()
    GROUP = auto()
    PARTIES = auto()
    GAMES = auto()
    LANGUAGES = auto()


def _draw(view: View, draft: Empty) -> Screen:
    _ = view.words
    if view.private:
        lines = [
            _("I run tabletop games in group chats, and here I keep your character sheets."),
            BLANK,
            _("Make a character, add me to your group, or try a fight right here, playing both sides."),
        ]
    else:
        lines = [
            _("I run your game: rolls, clues, experience and fights, with every die shown."),
            _("An attack takes two taps, and the GM can undo anything."),
            _("Open a chronicle, or go straight to a fight. Whoever does so first is the GM."),
        ]
    return Screen(lines, GREETING.rows(view, draft))


GREETING = feature.state("greeting", Empty, who=anyone, draw=_draw)

"""The greeting, on which features offer their ways in."""

from enum import IntEnum, auto

from markupsafe import Markup

from tgbot.i18n.language import Words
from tgbot.i18n.markup import BLANK
from tgbot.kit import Empty, Feature, Screen, View
from tgbot.kit.guards import anyone

feature = Feature()

# The commands that lead the greeting and /help.
FIRST_FOR_PLAYERS = ("new", "join", "roll", "attack", "sheet")
FIRST_FOR_THE_GM = ("party", "ask", "secret", "fight", "undo")
FIRST_IN_PRIVATE = ("new", "import", "sheets", "roll", "journal")


class Row(IntEnum):
    CHARACTER = auto()
    GROUP = auto()
    PARTIES = auto()
    GAMES = auto()
    LANGUAGES = auto()


def _listed(commands: tuple[str, ...]) -> str:
    return " ".join(f"/{name}" for name in commands)


def gm_commands(_: Words) -> Markup:
    return _("The GM: {commands}", commands=_listed(FIRST_FOR_THE_GM))


def _draw(view: View, draft: Empty) -> Screen:
    _ = view.words
    if view.private:
        lines = [
            _("I run tabletop games in group chats, and here I keep your character sheets."),
            BLANK,
            _("Make a character, add me to your group, or try a fight right here, playing both sides."),
            BLANK,
            _("Here: {commands}", commands=_listed(FIRST_IN_PRIVATE)),
            _("Everything else: /help"),
        ]
    else:
        lines = [
            _("I run your game: rolls, clues, experience and fights, with every die shown."),
            BLANK,
            _("Players: {commands}", commands=_listed(FIRST_FOR_PLAYERS)),
            gm_commands(_),
            _("Everything else: /help"),
            BLANK,
            _("Tap 🔎 to begin a chronicle, or ⚔️ to go straight to a fight. Whoever taps first is the GM."),
        ]
    return Screen(lines, GREETING.rows(view, draft))


GREETING = feature.state("greeting", Empty, who=anyone, draw=_draw)

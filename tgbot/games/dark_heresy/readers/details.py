"""An acolyte's home world, career and divination."""

from core.dark_heresy.sheet.careers import CAREERS
from core.dark_heresy.sheet.home_worlds import HOME_WORLDS
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text.details import Details

MEDIKIT = Lexicon(["medikit"], "dark_heresy")
CAREER_NAMES = Lexicon((f"career_{key}" for key in CAREERS), "dark_heresy")
_WORDED = {"home_world": Lexicon(HOME_WORLDS, "dark_heresy"), "career": CAREER_NAMES}


class DarkHeresyDetails(Details):
    labels = Lexicon((*_WORDED, "divination"), "dark_heresy")
    worded = _WORDED

"""The games, as the bot shows and reads them. Their rules are listed in `core/rulesets.py`."""

from tgbot.games.contract import Game
from tgbot.games.dark_heresy.game import DarkHeresy
from tgbot.games.dark_heresy.skills import Skills
from tgbot.games.rolls import RollWords
from tgbot.games.vampire.game import Vampire
from tgbot.games.vampire.rolls import Soaking

GAMES: dict[str, Game] = {"vampire": Vampire(), "dark_heresy": DarkHeresy()}
# What a game adds to typed rolls, beyond the names of its traits.
ROLL_WORDS: dict[str, RollWords] = dict.fromkeys(GAMES, RollWords()) | {"vampire": Soaking(), "dark_heresy": Skills()}

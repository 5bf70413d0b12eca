"""The games, as the bot shows and reads them. Their rules are listed in `core/rulesets.py`."""

from tgbot.games.contract import Game
from tgbot.games.dark_heresy.game import DarkHeresy
from tgbot.games.vampire.game import Vampire

GAMES: dict[str, Game] = {"vampire": Vampire(), "dark_heresy": DarkHeresy()}

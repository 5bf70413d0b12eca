"""The games, as the bot shows and reads them. Their rules are listed in `core/rulesets.py`."""

from tgbot.games.contract import Game
from tgbot.games.dark_heresy.game import DarkHeresyGame
from tgbot.games.vampire.game import VampireGame

GAMES: dict[str, Game] = {"vampire": VampireGame(), "dark_heresy": DarkHeresyGame()}

"""What can be read for each game besides our own export. A game that is not here does without."""

from collections.abc import Callable
from typing import Any

from tgbot.games.dark_heresy.readers import custom
from tgbot.games.dark_heresy.readers.text import DarkHeresyReader
from tgbot.games.vampire.readers import gear
from tgbot.games.vampire.readers.text import VampireReader

TEXT_READERS = (VampireReader, DarkHeresyReader)
# Each takes a sheet, a rack and the typed item, and returns the new sheet or None.
CUSTOM_ITEMS: dict[str, Callable[[Any, str, str], Any]] = {"vampire": gear.add, "dark_heresy": custom.add}

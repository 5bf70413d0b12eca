"""What can be read for each game besides our own export. A game that is not here does without."""

from collections.abc import Callable
from typing import Any

from tgbot.formats.dark_heresy import custom
from tgbot.formats.dark_heresy.text import DarkHeresyReader
from tgbot.formats.vampire import gear
from tgbot.formats.vampire.text import VampireReader

TEXT_READERS = (VampireReader, DarkHeresyReader)
# Each takes a sheet, a rack and the typed item, and returns the new sheet or None.
CUSTOM_ITEMS: dict[str, Callable[[Any, str, str], Any]] = {"vampire": gear.add, "dark_heresy": custom.add}

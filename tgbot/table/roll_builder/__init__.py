"""A command's missing roll, by buttons: a saved or recent one, or traits and a difficulty.

The card ends by running the command again with the roll written out, so it can do nothing that typing cannot.
"""

from tgbot.table.roll_builder.draft import Building
from tgbot.table.roll_builder.wizard import USUAL, feature, offer, recent

__all__ = ["USUAL", "Building", "feature", "offer", "recent"]

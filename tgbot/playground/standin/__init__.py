"""A Bot API server on loopback that refuses what Telegram refuses.

One in-memory `World` has two sides: `People` act on it directly, and the bot reaches it over HTTP.
"""

from tgbot.playground.standin.server import StandIn

__all__ = ["StandIn"]

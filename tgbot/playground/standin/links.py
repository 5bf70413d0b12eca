"""Deep links into the private chat with the bot."""

import re

from tgbot.playground.standin.users import BOT

_START_LINK = re.compile(rf"(?:https?://)?t\.me/{BOT.username}\?start=([A-Za-z0-9_-]{{1,64}})")


def start_payload(url: str) -> str | None:
    """What follows `/start` when the link is opened, or None if Telegram would not honour it."""
    link = _START_LINK.fullmatch(url)
    return link[1] if link else None

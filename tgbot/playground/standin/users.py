"""Telegram accounts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class User:
    id: int
    first_name: str
    language_code: str | None = None
    username: str | None = None
    is_bot: bool = False


BOT = User(7_000_000_001, "Roundkeeper", username="roundkeeper_bot", is_bot=True)
# Who is named as the sender of a message written as a channel, and of a channel's post in its discussion group.
CHANNEL = User(136_817_688, "Channel", username="Channel_Bot", is_bot=True)
TELEGRAM = User(777_000, "Telegram")
ANONYMOUS_ADMIN = User(1_087_968_824, "Group", username="GroupAnonymousBot", is_bot=True)

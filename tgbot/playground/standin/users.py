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
ANONYMOUS_ADMIN = User(1_087_968_824, "Group", username="GroupAnonymousBot", is_bot=True)

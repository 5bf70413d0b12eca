"""The stand-in's time."""

from tgbot import clock


class Clock:
    """Telegram's time. It can be moved ahead of the bot's, so that a message grows old at once."""

    def __init__(self) -> None:
        self._skipped = 0.0

    def now(self) -> float:
        return clock.now() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds

"""The stand-in's time."""

from time import time


class Clock:
    """Real time that can be moved ahead, so that nobody waits two days for a message to grow old."""

    def __init__(self) -> None:
        self._skipped = 0.0

    def now(self) -> float:
        return time() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds

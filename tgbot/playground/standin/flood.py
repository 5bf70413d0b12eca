"""Telegram's limits on how fast a bot may send and edit."""

import math
from collections import defaultdict, deque

from tgbot.playground.standin.chats import Chat
from tgbot.playground.standin.refusals import Refusal

OVERALL_PER_SECOND = 30
GROUP_PER_MINUTE = 20
# How far a chat may run ahead of one write a second. Telegram says only "short bursts".
CHAT_BURST = 5


class _Window:
    def __init__(self, writes: int, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=writes)

    def opens_at(self) -> float:
        return self._times[0] + self._seconds if len(self._times) == self._times.maxlen else 0

    def record(self, now: float) -> None:
        self._times.append(now)


class _Bucket:
    def __init__(self) -> None:
        self._refilled_at = 0.0

    def opens_at(self) -> float:
        return self._refilled_at - (CHAT_BURST - 1)

    def record(self, now: float) -> None:
        self._refilled_at = max(self._refilled_at, now) + 1


class FloodControl:
    def __init__(self) -> None:
        self._overall = _Window(OVERALL_PER_SECOND, 1)
        self._groups: dict[int, _Window] = defaultdict(lambda: _Window(GROUP_PER_MINUTE, 60))
        self._chats: dict[int, _Bucket] = defaultdict(_Bucket)

    def admit(self, chat: Chat, now: float) -> None:
        limits: list[_Window | _Bucket] = [self._overall, self._chats[chat.id]]
        if chat.type != "private":
            limits.append(self._groups[chat.id])
        wait = math.ceil(max(limit.opens_at() for limit in limits) - now)
        if wait > 0:
            raise Refusal(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
        for limit in limits:
            limit.record(now)

"""Spacing writes so that Telegram has no reason to answer 429."""

import asyncio
import time
from collections import deque

# (writes, seconds), each a little inside Telegram's limit.
_IN_A_GROUP = (20, 61.0)
_IN_A_CHAT = (3, 3.1)
_OVERALL = (25, 1.1)


def _delay(writes: deque[float], limit: tuple[int, float]) -> float:
    count, seconds = limit
    return writes[-count] + seconds - time.monotonic() if len(writes) >= count else 0


class Pacer:
    def __init__(self) -> None:
        self._overall: deque[float] = deque(maxlen=_OVERALL[0])
        # Ordered by last write, so that quiet chats can be forgotten from the front.
        self._chats: dict[int, deque[float]] = {}

    async def turn(self, chat_id: int) -> None:
        writes = self._chats.get(chat_id, deque(maxlen=_IN_A_GROUP[0]))
        limits = (_IN_A_CHAT, _IN_A_GROUP) if chat_id < 0 else (_IN_A_CHAT,)
        while (delay := max(_delay(self._overall, _OVERALL), *(_delay(writes, each) for each in limits))) > 0:
            await asyncio.sleep(delay)
        now = time.monotonic()
        self._overall.append(now)
        writes.append(now)
        self._chats.pop(chat_id, None)
        self._chats[chat_id] = writes
        while self._chats[quietest := next(iter(self._chats))][-1] < now - _IN_A_GROUP[1]:
            del self._chats[quietest]

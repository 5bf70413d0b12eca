"""Spacing writes so that Telegram has no reason to answer 429, and a busy table never freezes."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence

# (writes, seconds), each a little inside Telegram's limit.
_IN_A_GROUP = (20, 61.0)
_IN_A_CHAT = (4, 4.1)
_OVERALL = (25, 1.1)
# A group's budget is never spent so fast that a later write would have to wait longer than this.
# At 4 seconds, a quiet group still gets five writes at once.
_LONGEST_GAP = 4.0
# More cannot go at one moment within the limits.
MOST_AT_ONCE = 3


def _free_at(writes: Sequence[float], limit: tuple[int, float], count: int) -> float:
    """When the limit has room for `count` more writes."""
    most, seconds = limit
    return writes[count - most - 1] + seconds if len(writes) + count > most else 0


def _sustainable_at(writes: Sequence[float], count: int) -> float:
    """When `count` writes can go to a group and leave room for another after each `_LONGEST_GAP`."""
    later = range(_IN_A_GROUP[0] - count + 1)
    return max(_free_at(writes, _IN_A_GROUP, count + more) - more * _LONGEST_GAP for more in later)


class Pacer:
    def __init__(self) -> None:
        self._overall: deque[float] = deque(maxlen=_OVERALL[0])
        # Ordered by last write, so that quiet chats can be forgotten from the front.
        self._chats: dict[int, deque[float]] = {}

    def delay(self, chat_id: int, count: int) -> float:
        """Seconds until `count` writes may go together."""
        writes = self._chats.get(chat_id, ())
        in_a_group = _sustainable_at(writes, count) if chat_id < 0 else 0
        free_at = max(_free_at(self._overall, _OVERALL, count), _free_at(writes, _IN_A_CHAT, count), in_a_group)
        return max(free_at - time.monotonic(), 0)

    async def wait(self, chat_id: int, count: int) -> bool:
        """Returns whether there was anything to wait for."""
        if delay := self.delay(chat_id, count):
            await asyncio.sleep(delay)
        return bool(delay)

    def charge(self, chat_id: int) -> None:
        now = time.monotonic()
        writes = self._chats.pop(chat_id, deque(maxlen=_IN_A_GROUP[0]))
        writes.append(now)
        self._overall.append(now)
        self._chats[chat_id] = writes
        while self._chats[quietest := next(iter(self._chats))][-1] < now - _IN_A_GROUP[1]:
            del self._chats[quietest]

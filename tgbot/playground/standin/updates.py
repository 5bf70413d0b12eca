"""Updates waiting for the bot, each delivered until it is confirmed."""

import asyncio
import math
import random
from contextlib import suppress
from dataclasses import dataclass

from tgbot.playground.standin.clock import Clock
from tgbot.playground.standin.payloads import Json
from tgbot.playground.standin.refusals import conflict

MESSAGE_LIFETIME = 24 * 3600
QUERY_LIFETIME = 150
IDS_RESTART_AFTER = 7 * 24 * 3600


@dataclass(frozen=True)
class _Pending:
    id: int
    expires: float
    body: Json


class Updates:
    def __init__(self, clock: Clock) -> None:
        # Empty means every kind but `chat_member`.
        self.allowed: list[str] = []
        self.webhook_active = False
        self._clock = clock
        self._pending: list[_Pending] = []
        self._next_id = 0
        self._last_push = -math.inf
        self._poller: asyncio.Future[None] | None = None
        self._drained = asyncio.Event()
        self._arrived = asyncio.Event()

    @property
    def waiting(self) -> int:
        return len(self._pending)

    def push(self, kind: str, content: Json, lifetime: float = MESSAGE_LIFETIME) -> None:
        if kind not in self.allowed and (self.allowed or kind == "chat_member"):
            return
        now = self._clock.now()
        if now - self._last_push > IDS_RESTART_AFTER:
            self._next_id = random.randrange(1, 1_000_000_000)
        self._last_push = now
        body = {"update_id": self._next_id, kind: content}
        self._pending.append(_Pending(self._next_id, now + lifetime, body))
        self._next_id += 1
        self._arrived.set()
        self.release_poller()

    async def poll(self, offset: int, limit: int, timeout: float) -> list[Json]:
        if self.webhook_active:
            raise conflict("can't use getUpdates method while webhook is active")
        # The newcomer wins, so a poller that died unnoticed holds nobody up.
        if self._poller and not self._poller.done():
            self._poller.set_exception(conflict("terminated by other getUpdates request"))
        self._confirm(offset)
        if not self._pending and timeout > 0:
            self._poller = asyncio.get_running_loop().create_future()
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await self._poller
        return [update.body for update in self._pending[:limit]]

    async def oldest(self) -> Json:
        """For a webhook, which takes one at a time."""
        self._confirm(0)
        while not self._pending:
            self._arrived.clear()
            await self._arrived.wait()
        return self._pending[0].body

    def delivered(self, body: Json) -> None:
        self._keep([update for update in self._pending if update.body is not body])

    def release_poller(self) -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(None)

    def drop_pending(self) -> None:
        self._keep([])

    async def confirmed(self) -> None:
        while self._pending:
            self._drained.clear()
            await self._drained.wait()

    def _confirm(self, offset: int) -> None:
        now = self._clock.now()
        live = [update for update in self._pending if update.expires > now]
        if offset < 0:
            live = live[offset:]
        # An offset beyond every id dates from before the ids restarted, and confirms nothing.
        elif offset <= self._next_id:
            live = [update for update in live if update.id >= offset]
        self._keep(live)

    def _keep(self, updates: list[_Pending]) -> None:
        self._pending = updates
        if not updates:
            self._drained.set()

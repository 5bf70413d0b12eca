"""The stored updates that wait: a queue for each person, taken in order."""

import asyncio
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from telegram import Update

from tgbot.delivery.jobs import Answers, Work
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.i18n.language import Reason, phrase
from tgbot.storage.models import Job

MOST_WAITING, MOST_LONG = 40, 2
_A_BURST = 5


class Busy(Reason):
    TOO_MANY_JOBS = phrase("I am still working on what you sent earlier. Wait for the answers, then send this again.")


@dataclass
class Waiting:
    row: Job
    update: Update
    # None if the update is just to be handled when its turn comes.
    work: Work[object] | None = None
    answers: Answers = ()


def _sender(update: Update) -> int:
    return update.effective_user.id if update.effective_user else 0


def _queue_for(update: Update, work: Work[object] | None) -> tuple[int, bool]:
    return _sender(update), bool(work and work.long)


def _in_private(update: Update) -> bool:
    return bool(update.effective_chat and update.effective_chat.id > 0)


class Backlog:
    def __init__(self, tasks: BackgroundTasks, attend: Callable[[Waiting], Awaitable[bool]]) -> None:
        """`attend` takes an update one step on, and says whether it has more to wait for."""
        self._tasks = tasks
        self._attend = attend
        self._queues: dict[tuple[int, bool], deque[Waiting]] = {}
        self._bursting: set[int] = set()
        self._between_polls = asyncio.Event()
        self._between_polls.set()

    @contextmanager
    def arriving(self, updates: Iterable[Update]) -> Iterator[None]:
        """A pile of forwarded messages comes in one poll, and is queued so that the next poll need not wait for it."""
        counts = Counter(_sender(each) for each in updates if _in_private(each))
        self._bursting = {person for person, count in counts.items() if count >= _A_BURST}
        self._between_polls.clear()
        try:
            yield
        finally:
            self._bursting = set()
            self._between_polls.set()

    @property
    def has_quick_updates(self) -> bool:
        """Long work, such as a forecast, changes nothing at a table."""
        return any(not is_long for _person, is_long in self._queues)

    def holds_back(self, update: Update) -> bool:
        """A private chat is one conversation: the last piece of a paste, or a tap on Save, must not overtake."""
        earlier = self._queues.get(_queue_for(update, None), ())
        waits = _sender(update) in self._bursting or any(_in_private(each.update) for each in earlier)
        return _in_private(update) and waits

    def has_room(self, update: Update, work: Work[object] | None) -> bool:
        queue = self._queues.get(_queue_for(update, work), ())
        # A burst of quick updates is the throttle's to limit.
        is_slow = work or any(each.work for each in queue)
        return not is_slow or len(queue) < (MOST_LONG if work and work.long else MOST_WAITING)

    def add(self, waiting: Waiting) -> None:
        key = _queue_for(waiting.update, waiting.work)
        if key not in self._queues:
            self._queues[key] = deque()
            self._tasks.start(self._work_off(key))
        self._queues[key].append(waiting)

    async def _work_off(self, key: tuple[int, bool]) -> None:
        queue = self._queues[key]
        try:
            while queue:
                await self._between_polls.wait()
                if not await self._attend(queue[0]):
                    queue.popleft()
                elif _queue_for(queue[0].update, queue[0].work) != key:
                    self.add(queue.popleft())
        finally:
            del self._queues[key]

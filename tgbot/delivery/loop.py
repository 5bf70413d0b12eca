"""The update loop: one update at a time, in one transaction, confirmed only after it commits."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from telegram import Bot, Update
from telegram.error import TelegramError

from tgbot.delivery.courier import Courier
from tgbot.delivery.jobs import Answer, Pending, Work
from tgbot.delivery.retries import STORAGE_FAILURES, retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.delivery.throttle import Flooding, Throttle, Verdict
from tgbot.storage.models import Job, db
from tgbot.storage.updates import first_sight

log = logging.getLogger(__name__)

# Edited messages are left out on purpose: editing a command must not run it again.
WANTED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY, Update.MY_CHAT_MEMBER)
_POLL_SECONDS = 30

# A toast or the like: sent at once after the commit, and never again.
Response = Callable[[], Awaitable[object]] | None


class Dispatcher(Protocol):
    async def handle(self, update: Update, answer: Answer | None) -> Response:
        """`answer` is that of the update's job, once it is done."""

    def explain(self, update: Update, error: Exception) -> Response:
        """Tell the person why nothing happened."""


class UpdateLoop:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, courier: Courier, tasks: BackgroundTasks, throttle: Throttle | None
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._courier = courier
        self._tasks = tasks
        self._throttle = throttle
        # When Telegram last answered a poll and all of it was stored. The health check reads this.
        self.polled_at = time.monotonic()

    def resume(self) -> None:
        """Take up whatever the last run left unfinished."""
        self._courier.wake()
        for job in list(Job.select()):
            # Handled again, the update asks for its work anew.
            self._tasks.start(self._finish(job, None))

    async def poll(self) -> None:
        offset = None
        while True:
            fetch = partial(self._bot.get_updates, offset, timeout=_POLL_SECONDS, allowed_updates=WANTED_UPDATES)
            updates = await retry(fetch)
            for update in updates:
                await retry(partial(self.take, update))
            # An offset is used once: after a quiet week the ids may start again below it.
            offset = updates[-1].update_id + 1 if updates else None
            self.polled_at = time.monotonic()

    async def take(self, update: Update) -> None:
        """Once this returns, the update may be confirmed."""
        verdict = self._throttle.judge(update) if self._throttle else Verdict.ADMIT
        if verdict is not Verdict.DROP:
            await self._handle(update, None, partial(first_sight, update.update_id), flooding=verdict is Verdict.WARN)
        # Let its replies set off before the next update, or the next poll, takes the processor.
        await asyncio.sleep(0)

    async def _handle(
        self, update: Update, answer: Answer | None, claim: Callable[[], object], *, flooding: bool = False
    ) -> None:
        response: Response = None
        try:
            # Handlers never really wait, so nothing else runs while the transaction is open.
            with db.atomic():
                if claim():
                    if flooding:
                        raise Flooding
                    response = await self._dispatcher.handle(update, answer)
        except STORAGE_FAILURES:
            raise
        except Pending as pending:
            with db.atomic():
                claim()
                job = Job.create(telegram_update=update.to_dict())
            self._tasks.start(self._run_job(job, pending.work))
        except Exception as error:
            response = self._explain(update, error, claim)
        if response:
            self._tasks.start(_respond(response))
        self._courier.wake()

    def _explain(self, update: Update, error: Exception, claim: Callable[[], object]) -> Response:
        with db.atomic():
            claim()
            try:
                with db.atomic():
                    return self._dispatcher.explain(update, error)
            except STORAGE_FAILURES:
                raise
            except Exception:
                log.exception("Update %d could not even be apologised for", update.update_id)
                return None

    async def _run_job(self, job: Job, work: Work[object]) -> None:
        try:
            answer = Answer(await retry(partial(work, self._bot)))
        except Exception as error:
            answer = Answer(error=error)
        await self._finish(job, answer)

    async def _finish(self, job: Job, answer: Answer | None) -> None:
        update = Update.de_json(job.telegram_update, self._bot)
        await retry(partial(self._handle, update, answer, job.delete_instance))


async def _respond(response: Callable[[], Awaitable[object]]) -> None:
    # A toast that comes too late is not worth a second try, and the action stands without it.
    with suppress(TelegramError):
        await response()

"""The update loop: one update at a time, in one transaction, confirmed only after it commits."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from telegram import Bot, Update
from telegram.error import TelegramError

from core.refusal import Refusal
from tgbot import clock
from tgbot.delivery import alarm, receiving
from tgbot.delivery.backlog import Backlog, Busy, Waiting
from tgbot.delivery.courier import Courier
from tgbot.delivery.jobs import Answer, Answers, Pending, Work
from tgbot.delivery.membership import Membership
from tgbot.delivery.retries import STORAGE_FAILURES, retry
from tgbot.delivery.tasks import BackgroundTasks
from tgbot.delivery.throttle import Flooding, Throttle, Verdict
from tgbot.i18n import effort
from tgbot.storage import timers
from tgbot.storage.models import Job, db
from tgbot.storage.updates import first_sight

log = logging.getLogger(__name__)

# Editing a command never runs it again. An edit is wanted only to say so of a note.
WANTED_UPDATES = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.CHAT_MEMBER,
)
_LONGEST_REST = 0.1
# How long timers give way to updates that are on their way, and how often Telegram is asked about those.
_CATCHING_UP = 60.0
_ASKING_EVERY = 0.25

# A toast or the like: sent at once after the commit, and never again.
Response = Callable[[], Awaitable[object]] | None


class Handled(NamedTuple):
    response: Response = None
    # An update to be stored with this one's changes, and handled next.
    sequel: Update | None = None
    # Whether it may have set a timer.
    timed: bool = False


class Dispatcher(Protocol):
    async def handle(self, update: Update, answers: Answers) -> Handled:
        """`answers` are those of the work that the update has waited for."""

    def explain(self, update: Update, error: Exception, answers: Answers) -> Response:
        """Tell the person why nothing happened."""


class UpdateLoop:
    def __init__(
        self,
        bot: Bot,
        dispatcher: Dispatcher,
        courier: Courier,
        membership: Membership,
        tasks: BackgroundTasks,
        throttle: Throttle | None,
    ) -> None:
        self._bot = bot
        self._dispatcher = dispatcher
        self._courier = courier
        self._membership = membership
        membership.report = self._take_news
        self._tasks = tasks
        self._throttle = throttle
        self._backlog = Backlog(tasks, self._attend)
        # When Telegram last answered a poll and all of it was stored. The health check reads this.
        self.polled_at = time.monotonic()

    def resume(self) -> None:
        """Take up whatever the last run left unfinished."""
        self._courier.resume()
        for job in list(Job.select().order_by(Job.id)):
            # Handled again, the update asks for its work anew.
            self._backlog.add(Waiting(job, receiving.read_update(job.telegram_update, self._bot)))

    async def poll(self) -> None:
        offset = None
        while True:
            updates = await retry(partial(receiving.poll, self._bot, offset, WANTED_UPDATES))
            with self._backlog.arriving(updates):
                for update in updates:
                    await retry(partial(self.take, update))
            # An offset is used once: after a quiet week the ids may start again below it.
            offset = updates[-1].update_id + 1 if updates else None
            self.polled_at = time.monotonic()
            # aiohttp writes a request's body one turn of the loop later, and the next poll would overtake the reply.
            await asyncio.sleep(0)

    async def take(self, update: Update) -> None:
        """Once this returns, the update may be confirmed."""
        self._membership.hear(update)
        verdict = self._throttle.judge(update) if self._throttle else Verdict.ADMIT
        if verdict is not Verdict.DROP:
            await self._admit(update, Flooding() if verdict is Verdict.WARN else None)
        self._courier.hear(update)
        # Let its replies set off before the next update, or the next poll, takes the processor.
        await asyncio.sleep(0)

    async def keep_time(self) -> None:
        """Serve each stored timer when it is due, until cancelled."""
        while True:
            if await retry(self._courier.alarm.wait):
                await self._catch_up()
                await retry(self.serve_timers)

    async def _catch_up(self) -> None:
        """What was said while the bot was down or cut off may have ended a wait, so it goes first."""
        with suppress(TelegramError):
            for _ in range(int(_CATCHING_UP / _ASKING_EVERY)):
                info = await retry(self._bot.get_webhook_info)
                if not info.pending_update_count and not self._backlog.has_quick_updates:
                    return
                await asyncio.sleep(_ASKING_EVERY)

    async def serve_timers(self) -> None:
        """All that are due, each in a transaction of its own."""
        while (timer := timers.earliest()) and timer.due_at <= clock.now():
            # They may have left the group without the bot's hearing of it.
            await self._membership.check_reader(timer.person_id)
            started = time.monotonic()
            await self._handle(alarm.ringing(timer.id, self._bot), (), partial(timers.claim, timer.id))
            await _rest(started)

    async def _take_news(self, update: Update) -> None:
        """What the bot has found out by itself. If a crash loses it, it is found out again."""
        await self._handle(update, (), lambda: True)

    async def _admit(self, update: Update, refusal: Exception | None) -> None:
        claim, work = partial(first_sight, update.update_id), None
        if refusal or not self._backlog.holds_back(update):
            work = await self._handle(update, (), claim, refusal)
            if work is None:
                return
        if not self._backlog.has_room(update, work):
            await self._handle(update, (), claim, Refusal(Busy.TOO_MANY_JOBS))
            return
        with db.atomic():
            job = Job.create(telegram_update=update.to_dict()) if claim() else None
        if job:
            self._backlog.add(Waiting(job, update, work))

    async def _attend(self, waiting: Waiting) -> bool:
        if work := waiting.work:
            try:
                answer = Answer(work, await retry(partial(work.run, self._bot, *work.args)))
            except Exception as error:
                answer = Answer(work, error=error)
            waiting.answers += (answer,)
        started = time.monotonic()
        waiting.work = await retry(partial(self._handle, waiting.update, waiting.answers, waiting.row.delete_instance))
        await _rest(started)
        return waiting.work is not None

    async def _handle(
        self, update: Update, answers: Answers, claim: Callable[[], object], refusal: Exception | None = None
    ) -> Work[object] | None:
        """If the update has to wait for some work, that is returned and nothing is stored."""
        # Before any handler, so that none can forget it and no die has been rolled yet.
        refusal = refusal or self._membership.failure_among(answers)
        if not refusal and (check := self._membership.needed_for(update)):
            return check
        response: Response = None
        following = None
        effort.renew()
        try:
            try:
                # Handlers never really wait, so nothing else runs while the transaction is open.
                with db.atomic():
                    if claim():
                        if refusal:
                            raise refusal
                        response, sequel, timed = await self._dispatcher.handle(update, answers)
                        if timed:
                            self._courier.alarm.reset()
                        following = Waiting(Job.create(telegram_update=sequel.to_dict()), sequel) if sequel else None
            except (Pending, *STORAGE_FAILURES):
                raise
            except Exception as error:
                response, following = self._explain(update, error, answers, claim), None
        except Pending as pending:
            return pending.work
        if following:
            self._backlog.add(following)
        if response:
            self._tasks.start(_respond(response))
        self._courier.wake(update.effective_user.id if update.effective_user else None)
        return None

    def _explain(self, update: Update, error: Exception, answers: Answers, claim: Callable[[], object]) -> Response:
        with db.atomic():
            claim()
            try:
                with db.atomic():
                    return self._dispatcher.explain(update, error, answers)
            except (Pending, *STORAGE_FAILURES):
                raise
            except Exception:
                log.exception("Update %d could not even be apologised for", update.update_id)
                return None


async def _rest(started: float) -> None:
    """A long queue may have a third of the loop's time, and no more."""
    await asyncio.sleep(min(2 * (time.monotonic() - started), _LONGEST_REST))


async def _respond(response: Callable[[], Awaitable[object]]) -> None:
    # A toast that comes too late is not worth a second try, and the action stands without it.
    with suppress(TelegramError):
        await response()

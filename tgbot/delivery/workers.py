"""The worker processes, as the bot sees them. They start when needed and end when idle."""

import asyncio
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, ClassVar

from peewee import OperationalError

from core.refusal import Refusal, require
from tgbot.delivery import worker
from tgbot.delivery.worker import Report
from tgbot.i18n.language import Reason, phrase
from tgbot.storage.store import Store

log = logging.getLogger(__name__)

IDLE_SECONDS = 120.0
_ATTEMPTS = 3
# For a worker to start and import what the job needs, which does not count towards the job's own time.
_STARTING_SECONDS = 60
_GLANCE = 0.05


class Overrun(Reason):
    TOO_SLOW = phrase("That took more than {limit} s, so I gave it up. Nothing has changed. Try something smaller.")


class JobFailed(Exception):
    """The function raised, or its process died."""


class _Worker:
    def __init__(self, niceness: int) -> None:
        # A forked copy of the bot would share its connections and its lock on the database.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=worker.serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()
        if hasattr(os, "setpriority") and self._process.pid:
            os.setpriority(os.PRIO_PROCESS, self._process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)

    def run(self, job: tuple[Any, ...], seconds: float, cancelled: threading.Event) -> tuple[Report, Any]:
        try:
            self._pipe.send((*job, seconds))
            if not self._reports_within(_STARTING_SECONDS, cancelled):
                raise JobFailed("The worker did not start.")
            report, value = self._pipe.recv()
            if report is Report.STARTED:
                require(self._reports_within(seconds, cancelled), Overrun.TOO_SLOW, limit=round(seconds))
                report, value = self._pipe.recv()
        except (EOFError, OSError):
            raise JobFailed("The worker died.") from None
        if report is Report.FAILED:
            raise JobFailed(value)
        return report, value

    def _reports_within(self, seconds: float, cancelled: threading.Event) -> bool:
        deadline = time.monotonic() + seconds
        while not self._pipe.poll(_GLANCE):
            if cancelled.is_set():
                raise CancelledError
            if time.monotonic() > deadline:
                return False
        return True

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


class Pool:
    """Jobs are taken in the order they come. A thread attends each, so the loop never waits on a pipe."""

    # How a worker finds the database. Like the bot's own connection, it is one for the whole process.
    store: ClassVar[Callable[[], Store]]

    def __init__(self, size: int, niceness: int) -> None:
        self._threads = ThreadPoolExecutor(size)
        self._niceness = niceness
        self._idle: dict[_Worker, threading.Timer] = {}

    async def run(self, function: Callable[..., object], args: tuple[object, ...], seconds: float) -> Any:
        cancelled, job = threading.Event(), (Pool.store, function, args)
        try:
            report, value = await asyncio.wrap_future(self._threads.submit(self._insist, job, seconds, cancelled))
        finally:
            cancelled.set()
        if report is Report.REFUSED:
            why, details = value
            raise Refusal(why, **details)
        if report is Report.NO_DATABASE:
            raise OperationalError(value)
        return value

    def _insist(self, job: tuple[Any, ...], seconds: float, cancelled: threading.Event) -> tuple[Report, Any]:
        for _ in range(_ATTEMPTS - 1):
            try:
                return self._attempt(job, seconds, cancelled)
            except JobFailed as failure:
                log.warning("A job will be run again. %s", failure)
        return self._attempt(job, seconds, cancelled)

    def _attempt(self, job: tuple[Any, ...], seconds: float, cancelled: threading.Event) -> tuple[Report, Any]:
        hired = self._hire()
        try:
            outcome = hired.run(job, seconds, cancelled)
        except BaseException:
            hired.end()
            raise
        self._idle[hired] = timer = threading.Timer(IDLE_SECONDS, self._dismiss, [hired])
        timer.daemon = True
        timer.start()
        return outcome

    def _hire(self) -> _Worker:
        # Whichever thread takes a worker out of the dictionary has it, so there is no need for a lock.
        try:
            hired, timer = self._idle.popitem()
        except KeyError:
            return _Worker(self._niceness)
        timer.cancel()
        return hired

    def _dismiss(self, idle: _Worker) -> None:
        if self._idle.pop(idle, None):
            idle.end()


CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# A person has one job running at a time, so with two workers nobody can keep the others waiting.
SHORT = Pool(2, niceness=10)
LONG = Pool(CORES, niceness=19)

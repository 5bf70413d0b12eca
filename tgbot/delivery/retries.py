"""Trying again when the network or the database fails."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from peewee import InterfaceError, OperationalError
from telegram.error import BadRequest, Conflict, NetworkError, RetryAfter

log = logging.getLogger(__name__)
T = TypeVar("T")

# Without this the library gives `retry_after` as a number, with a warning each time.
os.environ["PTB_TIMEDELTA"] = "1"

# peewee does not wrap what fails in mid-read.
STORAGE_FAILURES = (OperationalError, InterfaceError, sqlite3.DatabaseError)
FIRST_PAUSE = 0.25
LONGEST_PAUSE = 15.0


async def retry(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeat until it works, or fails for a reason that waiting will not cure."""
    pause = FIRST_PAUSE
    while True:
        try:
            return await attempt()
        except RetryAfter as flood:
            assert isinstance(flood.retry_after, timedelta)
            await asyncio.sleep(flood.retry_after.total_seconds())
        except BadRequest:  # a kind of NetworkError, but final
            raise
        except (NetworkError, Conflict, *STORAGE_FAILURES) as error:
            log.warning("%s: %s; trying again in %g s", type(error).__name__, error, pause)
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)

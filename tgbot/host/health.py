"""The running bot's report on itself, in a file. A bot that is stuck stops renewing it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from tgbot import clock
from tgbot.delivery.loop import UpdateLoop
from tgbot.delivery.webhook import delivery_fault
from tgbot.storage import updates
from tgbot.storage.store import Store, UnusableDatabase, explained

log = logging.getLogger(__name__)

REPORT_EVERY = 15.0
# Long enough for a poll that times out and the one after it.
PATIENCE = 90.0
_WELL = "ok"

# Returns what is wrong, if anything is.
Probe = Callable[[], Awaitable[str | None]]


def fault(store: Store) -> str | None:
    """Asked from another process."""
    report = _report(store)
    try:
        age, verdict = clock.now() - report.stat().st_mtime, report.read_text(encoding="utf-8")
    except FileNotFoundError:
        return "The bot is not running, or has not reached Telegram yet."
    except OSError as error:
        return f"{report} cannot be read: {error.strerror}."
    if age > PATIENCE:
        return f"The bot has not reported for {age:.0f} seconds: it is stuck or dead, or its disk is full."
    return _damage(store) or (None if verdict == _WELL else verdict)


def _damage(store: Store) -> str | None:
    """Reading every page would hold up the bot, so whoever asks does it."""
    try:
        with explained(f"{store.name} cannot be read"):
            store.verify()
    except UnusableDatabase as error:
        return str(error)
    return None


def forget(store: Store) -> None:
    with suppress(OSError):
        _report(store).unlink()


async def keep_reporting(store: Store, probe: Probe) -> NoReturn:
    last = _WELL
    while True:
        verdict = _database_fault() or await probe() or _WELL
        if verdict not in (last, _WELL):
            log.warning("Unhealthy: %s", verdict)
        last = verdict
        _write(_report(store), verdict)
        await asyncio.sleep(REPORT_EVERY)


async def polling_fault(loop: UpdateLoop) -> str | None:
    if time.monotonic() - loop.polled_at > PATIENCE:
        return "Polling has stalled: Telegram cannot be reached, or an update cannot be stored."
    return None


async def webhook_fault(bot: Bot, url: str) -> str | None:
    try:
        return delivery_fault(await bot.get_webhook_info(), url, since=clock.now() - PATIENCE)
    except InvalidToken:
        raise
    except TelegramError as error:
        return f"Telegram cannot be reached: {error.message}."


def _database_fault() -> str | None:
    """This also has an idle bot connect again, and take its lock back, after PostgreSQL restarts."""
    try:
        with explained("The database cannot be written to"):
            updates.forget_old()
    except UnusableDatabase as error:
        return str(error)
    return None


def _report(store: Store) -> Path:
    return store.beside(".health")


def _write(report: Path, verdict: str) -> None:
    draft = Path(f"{report}.new")
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(verdict, encoding="utf-8")
        draft.replace(report)
    except OSError as error:
        log.warning("%s cannot be written: %s", report, error.strerror)

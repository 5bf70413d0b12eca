"""Files too large for the bot's memory or a row. A worker writes one beside the database, and a message names it."""

from contextlib import suppress
from pathlib import Path

from tgbot import clock
from tgbot.delivery.workers import Pool
from tgbot.storage.models import Message

# Until then a file may still be on its way from the worker to the outbox.
_UNCLAIMED_SECONDS = 900


def folder() -> Path:
    return Pool.store().beside("-outbox")


def sweep(sent: str | None = None) -> None:
    """Delete the files that no message waits to send."""
    waiting = set(Message.select(Message.spooled).where(Message.spooled.is_null(False)).scalars())
    for file in folder().glob("*"):
        with suppress(FileNotFoundError):
            is_unclaimed = file.name == sent or clock.now() - file.stat().st_mtime > _UNCLAIMED_SECONDS
            if is_unclaimed and file.name not in waiting:
                file.unlink()

"""Reading updates one by one, so that one which the library cannot parse takes no other with it."""

import json
import logging
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from telegram import Bot, Update

log = logging.getLogger(__name__)

_POLL_SECONDS = 30


def read_update(data: dict[str, Any], bot: Bot) -> Update:
    """An unreadable one comes back empty, to be confirmed like any other that asks for nothing."""
    try:
        update = Update.de_json(data, bot)
        if update.message and not (update.message.chat and update.message.date):
            raise ValueError
    except Exception as error:  # the library checks nothing, and so may fail in any way
        # The error's text may quote what somebody wrote.
        log.warning("Update %d cannot be read (%s), and is skipped", data["update_id"], type(error).__name__)
        update = Update(data["update_id"])
        update.set_bot(bot)
    return update


async def poll(bot: Bot, offset: int | None, kinds: Sequence[str]) -> list[Update]:
    """`Bot.get_updates` would raise for the whole batch, and log all that it says."""
    query = urlencode({"offset": offset or 0, "timeout": _POLL_SECONDS, "allowed_updates": json.dumps(kinds)})
    patience = _POLL_SECONDS + (bot.request.read_timeout or 0)
    batch: Any = await bot.request.post(f"{bot.base_url}/getUpdates?{query}", read_timeout=patience)
    return [read_update(each, bot) for each in batch]

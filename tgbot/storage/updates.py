"""Which updates have been handled."""

import time

from tgbot.storage import sql
from tgbot.storage.models import SeenUpdate

# Telegram keeps an unconfirmed update for a day.
_REMEMBERED_SECONDS = 2 * 24 * 3600
_PRUNE_EVERY = 500


def first_sight(update_id: int) -> bool:
    now = int(time.time())
    if update_id % _PRUNE_EVERY == 0:
        SeenUpdate.delete().where(SeenUpdate.seen_at < now - _REMEMBERED_SECONDS).execute()
    return bool(sql.run("INSERT INTO seen_update VALUES (?, ?) ON CONFLICT DO NOTHING", update_id, now).rowcount)

"""Which updates have been handled."""

from tgbot import clock
from tgbot.storage import sql
from tgbot.storage.models import db

# Telegram keeps an unconfirmed update for a day.
_REMEMBERED_SECONDS = 2 * 24 * 3600
_NO_UPDATE = -1


def first_sight(update_id: int) -> bool:
    now = int(clock.now())
    return bool(sql.run("INSERT INTO seen_update VALUES (?, ?) ON CONFLICT DO NOTHING", update_id, now).rowcount)


def forget_old() -> None:
    """It always has a row to forget, so it fails whenever storing an update would."""
    with db.atomic():
        sql.run("INSERT INTO seen_update VALUES (?, 0)", _NO_UPDATE)
        sql.run("DELETE FROM seen_update WHERE seen_at <= ?", int(clock.now()) - _REMEMBERED_SECONDS)

"""Stored timers, as the update loop and the courier see them."""

from math import ceil

from tgbot import clock
from tgbot.storage import sql
from tgbot.storage.models import Timer


def earliest() -> Timer | None:
    return sql.first(Timer, "SELECT * FROM timer WHERE due_at IS NOT NULL ORDER BY due_at, id LIMIT 1")


def claim(timer_id: int) -> bool:
    """Stop a timer that is due. Returns whether it was."""
    query = "UPDATE timer SET due_at = NULL WHERE id = ? AND due_at <= ?"
    return bool(sql.run(query, timer_id, int(clock.now())).rowcount)


def count_from_now(timer_id: int) -> None:
    """Its message has only now been sent, which may be days after it was queued."""
    period = "SELECT remind_after FROM game_table WHERE game_table.id = table_id"
    query = f"UPDATE timer SET due_at = CAST(? AS BIGINT) + ({period}) WHERE id = ? AND due_at IS NOT NULL"
    sql.run(query, ceil(clock.now()), timer_id)


def ring_again(timer_id: int) -> None:
    """Its message has been refused, so that ring does not count."""
    sql.run("UPDATE timer SET rung = rung - 1, due_at = ? WHERE id = ? AND rung > 0", int(clock.now()), timer_id)

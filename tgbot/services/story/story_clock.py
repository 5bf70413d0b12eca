"""The time of day in a chronicle, in seconds since midnight. There is none until a GM sets it.

It is read afresh each time, since any of the chronicle's tables and fights may have moved it.
"""

from core.chronicle.rest import ClockMoved
from core.sheet.downtime import SECONDS_A_DAY
from tgbot.storage import sql
from tgbot.storage.models import Table


def read(table: Table) -> int | None:
    clock: int | None = sql.scalar("SELECT clock FROM game_table WHERE id = ?", table.first_id)
    return clock


def set_to(table: Table, clock: int | None) -> None:
    sql.run("UPDATE game_table SET clock = ? WHERE id = ?", clock, table.first_id)


def after(table: Table, seconds: int) -> int | None:
    clock = read(table)
    return None if clock is None else (clock + seconds) % SECONDS_A_DAY


def move(table: Table, seconds: int) -> None:
    if (clock := after(table, seconds)) is not None:
        set_to(table, clock)


def take_back(table: Table, moved: ClockMoved) -> None:
    """What other tables have added since is kept."""
    if moved.now is None:
        return
    if moved.was is None:
        set_to(table, None)
    else:
        move(table, moved.was - moved.now)

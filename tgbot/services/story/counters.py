"""The chronicle's counters. The hidden ones have names and a limit of their own, so the group cannot run into them."""

from dataclasses import asdict

from core.chronicle.things import Tally
from core.refusal import Why, require
from core.sheet.sheet import MAX_COUNTER
from core.value import MAX_NAME
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.word_forms import named
from tgbot.storage.models import Counter, Table

_MOST = 10


class NoCount(Reason):
    PAST_THE_TOP = phrase("{name}: it must be from 0 to {top}, so nothing has changed.")
    TAKEN = phrase("There is already a counter called “{name}”. Remove that one first.")
    MOVED_ON = phrase("This cannot be undone: the counter “{name}” has changed since.")


def _rows(table: Table) -> dict[Tally, Counter]:
    rows = Counter.select().where(Counter.table == table.first_id).order_by(Counter.id)
    return {Tally(each.name, each.value, each.top, each.hidden): each for each in rows}


def of(table: Table, *, with_hidden: bool) -> list[Tally]:
    return [each for each in _rows(table) if with_hidden or not each.hidden]


def change(table: Table, old: Tally | None, new: Tally | None) -> None:
    """Undo passes the two the other way round."""
    rows = _rows(table)
    if old:
        require(old in rows, NoCount.MOVED_ON, name=old.name)
    row = rows.pop(old) if old else Counter(table=table.first_id)
    if new is None:
        row.delete_instance()
        return
    others, top = [each.name for each in rows if each.hidden == new.hidden], new.top or MAX_COUNTER
    require(len(new.name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    require(0 <= new.value <= top, NoCount.PAST_THE_TOP, name=new.name, top=top)
    require(not named(new.name, others), NoCount.TAKEN, name=new.name)
    require(len(others) < _MOST, Why.TOO_MANY_ITEMS, limit=_MOST)
    for field, value in asdict(new).items():
        setattr(row, field, value)
    row.save()

"""A sheet as the table knows it, without what secret checks have left on it."""

from collections.abc import Iterator
from typing import Any

from core.frozen import replace
from core.sheet.form import Form
from core.sheet.sheet import S, Unrevealed


def left_by(form: Form[S], entry: int, old: S, new: S) -> Iterator[Unrevealed]:
    """The numbers and items that a secret check has changed. Points and wounds are always public."""
    new = replace(new, **{name: getattr(old, name) for name in form.vitals})
    for change in form.changes(old, new):
        if change.key in form.fields and isinstance(change.old, int) and isinstance(change.new, int):
            yield Unrevealed(entry, change.key, by=change.new - change.old)
    for name in form.scars:
        had, has = getattr(old, name), getattr(new, name)
        for item in dict.fromkeys((*had, *has)):
            if gained := has.count(item) - had.count(item):
                yield Unrevealed(entry, name, item, gained)


def _without(form: Form[S], sheet: S, hidden: Unrevealed) -> S:
    if hidden.field in form.scars:
        items = list(getattr(sheet, hidden.field))
        for _ in range(min(hidden.by, items.count(hidden.item))):
            items.remove(hidden.item)
        changed: dict[str, Any] = {hidden.field: tuple(items)}
        return replace(sheet, **changed)
    if hidden.field in form.fields and isinstance(number := form.value(sheet, hidden.field), int):
        return form.assign(sheet, hidden.field, max(number - hidden.by, 0))
    return sheet


def as_known(form: Form[S], sheet: S) -> S:
    if not sheet.unrevealed:
        return sheet
    known = replace(sheet, effects=tuple(each for each in sheet.effects if not sheet.hides(each.name)), unrevealed=())
    for hidden in reversed(sheet.unrevealed):
        known = _without(form, known, hidden)
    return known


def after_an_edit(form: Form[S], old: S, new: S) -> S:
    """A number that is put back by hand to what the table knows has nothing left to hide."""
    known = as_known(form, old)
    restored = {
        change.key
        for change in form.changes(old, new)
        if old.unrevealed_in(change.key) and change.new == form.value(known, change.key)
    }
    return replace(new, unrevealed=tuple(each for each in new.unrevealed if each.field not in restored))

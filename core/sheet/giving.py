"""Moving a thing from one sheet to another. Nothing is doubled or lost on the way."""

from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import COUNTERS, MAX_ITEMS, Form
from core.sheet.sheet import MAX_COUNTER, MAX_COUNTERS, S
from core.value import MAX_NAME, Value

BELONGINGS = "belongings"
KIT = "kit"
RACKS = ("weapons", "armour")


class Thing(Value):
    # One of the racks, belongings, kit or counters.
    kind: str
    key: str


def carried(form: Form[S], sheet: S) -> list[Thing]:
    return [
        *(Thing(rack, key) for rack in RACKS for key in dict.fromkeys(form.held(sheet, rack))),
        *(Thing(KIT, key) for key in form.kit if form.value(sheet, key)),
        *(Thing(BELONGINGS, name) for name in form.listed(sheet, BELONGINGS)),
        *(Thing(COUNTERS, name) for name, number in sheet.counters.items() if number),
    ]


def catalogue(form: Form[S]) -> list[Thing]:
    return [*(Thing(rack, key) for rack in RACKS for key in form.racks[rack]), *(Thing(KIT, key) for key in form.kit)]


def with_counter(sheet: S, name: str, number: int | None) -> S:
    """None removes it."""
    require(0 < len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    require(0 <= (number or 0) <= MAX_COUNTER, Why.COUNTER_BOUND, name=name, n=sheet.counters.get(name, 0))
    counters = {each: n for each, n in {**sheet.counters, name: number}.items() if n is not None}
    require(len(counters) <= MAX_COUNTERS, Why.TOO_MANY_ITEMS, limit=MAX_COUNTERS)
    return replace(sheet, counters=counters)


def holding(form: Form[S], thing: Thing, amount: int) -> S:
    """A blank sheet with the thing on it: the giver of what comes from nowhere."""
    sheet = form.blank
    if thing.kind == COUNTERS:
        return with_counter(sheet, thing.key, amount)
    if thing.kind == BELONGINGS:
        return form.set_listed(sheet, BELONGINGS, thing.key, 1)
    if thing.kind == KIT:
        return form.set(sheet, thing.key, 1)
    require(amount <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    for _ in range(amount):
        sheet = form.give(sheet, thing.kind, thing.key)
    return sheet


def hand_over(form: Form[S], giver: S, taker: S, thing: Thing) -> tuple[S, S]:
    """Both sheets after one item has changed hands."""
    key = thing.key
    require(thing in carried(form, giver), Why.NONE_TO_GIVE, key=key)
    has_one = any(each.kind == thing.kind and each.key.casefold() == key.casefold() for each in carried(form, taker))
    require(not has_one or key in form.stacking, Why.HAS_ONE, key=key)
    if thing.kind == BELONGINGS:
        return form.set_listed(giver, BELONGINGS, key, 0), form.set_listed(taker, BELONGINGS, key, 1)
    if thing.kind == KIT:
        return form.set(giver, key, 0), form.set(taker, key, 1)
    require(len(form.held(taker, thing.kind)) < MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    return form.hand_over(giver, taker, thing.kind, key)

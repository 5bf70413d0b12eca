"""Counters and gifts in words."""

from markupsafe import Markup

from core.chronicle.things import Counted, Given, Tally, TallyChanged
from core.sheet.form import COUNTERS
from core.sheet.giving import BELONGINGS
from core.sheet.sheet import Sheet
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, italic, spaced

Told = Counted | Given | TallyChanged

_LONGEST_BAR = 12


def on_sheet(sheet: Sheet) -> Markup:
    return dotted(*(f"{name} {number}" for name, number in sheet.counters.items()))


def thing(_: Words, kind: str, key: str) -> str:
    """A name of one's own stays as it was typed, even if the glossary has such a key."""
    return key if kind in (BELONGINGS, COUNTERS) else _.name(key)


def bar(value: int, top: int, most_cells: int = _LONGEST_BAR) -> str:
    """A scaled bar is empty only at 0, and full only at the top."""
    cells = min(top, most_cells)
    filled = max(value * cells // top, min(value, 1))
    return "▰" * filled + "▱" * (cells - filled)


def mark(shown: Tally) -> str:
    return "🔒" if shown.hidden else "📊"


def tally(shown: Tally, was: int | None = None) -> Markup:
    number = f"{shown.value}/{shown.top}" if shown.top else str(shown.value)
    cells = bar(shown.value, shown.top) if shown.top else None
    return spaced(mark(shown), bold(shown.name), cells, None if was in (None, shown.value) else f"{was} →", number)


def _said(_: Words, event: Counted | TallyChanged) -> Markup:
    if isinstance(event, TallyChanged):
        if event.new:
            return tally(event.new, event.old.value if event.old else None)
        assert event.old
        return dotted(tally(event.old), _("the counter is removed"))
    counter = dotted(f"🪙 {event.who.name}", event.counter)
    if event.new is None:
        return dotted(spaced(counter, str(event.old)), _("the counter is removed"))
    return spaced(counter, None if event.old is None else f"{event.old} →", str(event.new))


def tell(_: Words, event: Told) -> list[Line]:
    if not isinstance(event, Given):
        return [dotted(_said(_, event), italic(event.reason) if event.reason else None)]
    amount = f"×{event.amount}" if event.amount > 1 or event.kind == COUNTERS else None
    what = spaced(bold(thing(_, event.kind, event.key)), amount)
    if event.giver is None:
        return [_("🎁 {who} receives: {thing}", who=event.taker.name, thing=what)]
    return [dotted(f"🎁 {event.giver.name} → {event.taker.name}", what)]

"""The night, the clock and scenes, in words."""

from core.chronicle.rest import ClockMoved, SceneEnded, SceneOpened
from core.rulesets import RULESETS
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, bold, dotted, italic, spaced

Told = SceneOpened | SceneEnded | ClockMoved


def _counts_days(_: Words) -> bool:
    return _.game in RULESETS and RULESETS[_.game].downtime.counts_days


def night(_: Words, number: int) -> Line:
    return _("☀️ Day {n}", n=number) if _counts_days(_) else _("🌙 Night {n}", n=number)


def night_to_come(_: Words, number: int) -> Line:
    return _("It will be day {n}.", n=number) if _counts_days(_) else _("It will be night {n}.", n=number)


def night_has_come(_: Words, number: int) -> Line:
    return _("It is now day {n}.", n=number) if _counts_days(_) else _("It is now night {n}.", n=number)


def clock(seconds: int | None) -> Line | None:
    return None if seconds is None else f"🕰 {seconds // 3600:02}:{seconds // 60 % 60:02}"


def span(_: Words, minutes: int) -> Line:
    hours, minutes = divmod(minutes, 60)
    return spaced(_("{n} h", n=hours) if hours else None, _("{n} min", n=minutes) if minutes else None)


def tell(_: Words, event: Told) -> list[Line]:
    match event:
        case SceneOpened():
            when = dotted(night(_, event.night), clock(event.clock))
            described = (italic(line) for line in event.description.splitlines() if line.strip())
            return [bold(f"🎬 {event.title}"), when, f"👥 {', '.join(event.who)}", *described]
        case SceneEnded():
            return [dotted(bold(_("🎬 The scene ends")), event.title)]
        case ClockMoved():
            passed = _("⏳ Time passes: {span}", span=span(_, event.minutes)) if event.minutes else None
            return [dotted(passed, clock(event.now))]

"""A chase in words, and its gaps as bars."""

from collections.abc import Iterable, Sequence

from core.chronicle.chases import LOST_AT, ChaseBegun, ChaseClosed, ChaseMoved, Paced, Trail
from core.fight.events import Who
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, bold, dotted, join, spaced
from tgbot.table.roll_lines import commented

Told = ChaseBegun | Paced | ChaseMoved | ChaseClosed


def title(_: Words, comment: str) -> Line:
    return commented(bold(_("🏃 Chase")), comment)


def role(_: Words, *, running: bool, several: bool) -> Line:
    if running:
        return _("Runners") if several else _("Runner")
    return _("Pursuers") if several else _("Pursuer")


def _names(people: Iterable[Who]) -> str:
    return ", ".join(dict.fromkeys(each.name for each in people))


def _side(_: Words, people: Sequence[Who], *, running: bool) -> Line:
    return join(": ", [role(_, running=running, several=people[0] != people[-1]), _names(people)])


def bar(trail: Trail) -> Line:
    """The gap, and what the latest round did to it."""
    change = trail.gap - trail.before
    cells = "▰" * trail.gap + "▱" * (LOST_AT - trail.gap)
    mark = "✋" if trail.is_caught else "💨" if trail.is_lost else None
    return spaced(cells, bold(trail.gap), f"({signed(change)})" if change else None, mark)


def outcome(_: Words, trails: Sequence[Trail]) -> Line | None:
    if caught := [each for each in trails if each.is_caught]:
        pursuers, runners = _names(each.pursuer for each in caught), _names(each.runner for each in caught)
        return spaced(bold(_("✋ Caught: {names}.", names=runners)), _("Within reach: {names}.", names=pursuers))
    if all(each.is_lost for each in trails):
        return bold(_("💨 Got away: {names}.", names=_names(each.runner for each in trails)))
    return None


def _gaps(_: Words, moved: ChaseMoved) -> Line:
    several_run = moved.trails[0].runner != moved.trails[-1].runner
    gaps = (
        f"{(each.runner if several_run else each.pursuer).name}: {each.before} → {each.gap}"
        for each in moved.trails
        if each.before < LOST_AT
    )
    return dotted(_("🏃 The gap after round {n}", n=moved.round), *gaps)


def tell(_: Words, event: Told) -> list[Line]:
    match event:
        case ChaseBegun():
            running = _side(_, [each.runner for each in event.trails], running=True)
            pursuing = _side(_, [each.pursuer for each in event.trails], running=False)
            return [dotted(title(_, event.comment), running, pursuing, _("gap {n}", n=event.trails[0].gap))]
        case Paced():
            return [_("slowed by wounds to {n}", n=event.pace)] if event.slowed else []
        case ChaseMoved():
            return [_gaps(_, event), *filter(None, [outcome(_, event.trails)])]
        case ChaseClosed():
            return [dotted(title(_, event.comment), _("closed by the GM"))]

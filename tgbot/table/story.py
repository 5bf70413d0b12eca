"""Events as the lines of a result."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from markupsafe import Markup

from core.chronicle.checks import CheckResult
from core.chronicle.experience import Improved
from core.chronicle.improvising import Improvised
from core.chronicle.ledger import PointsChanged
from core.chronicle.notes import NotesChanged, NoteTold
from core.chronicle.recovery import Recovered
from core.chronicle.rest import Rested, TimePassed
from core.chronicle.rolls import DiceFell, RollNamed
from core.chronicle.secrets import Revealed
from core.fight import events
from core.fight.events import Event, Turn
from core.fight.rulings import LASTING
from core.sheet.form import Change
from core.sheet.sheet import Effect
from tgbot.games.audience import Audience
from tgbot.i18n.language import Phrase, Words, phrase, signed
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, plain, spaced, struck
from tgbot.services.fights import StoredFight
from tgbot.services.story_parts import StoryPart
from tgbot.table import chase_lines, counter_lines, distance_lines, note_lines, roll_lines, score_lines, time_lines
from tgbot.table.fight_card.paths import care_label

NOTICES: dict[StrEnum, Phrase] = {
    Turn.AWAY: phrase(
        "💤 {who} is away until they next act or /join: unplanned turns are skipped, reactions are automatic."
    ),
    Turn.BACK: phrase("{who} is back at the table."),
    Turn.CHANGED_SIDE: phrase("{who} changes sides: {key}."),
    Turn.EFFECT_ENDED: phrase("{who}: “{key}” ends."),
    Turn.FLED: phrase("🏃 {who} flees."),
    Turn.SEIZED: phrase("🤼 {who} takes hold. {other} is in the grip."),
    Turn.LET_GO: phrase("🤼 {who} lets go. {other} is out of that grip."),
    Turn.BROKE_FREE: phrase("🤼 {who} breaks free."),
    Turn.HOLD_ENDED: phrase("🤼 {who} no longer holds anyone."),
    Turn.GROUPED: phrase("👥 {other} ×{n}: one group from now on."),
    Turn.UNGROUPED: phrase("{who} acts alone from now on."),
    Turn.JOINED: phrase("➕ {who} joins the fight."),
    Turn.LEFT: phrase("➖ {who} leaves the fight."),
    Turn.LOST: phrase("⏩ {who} loses the turn."),
    Turn.MOVED_AFTER: phrase("{who} now goes after {other}."),
    Turn.MOVED_FIRST: phrase("{who} now goes first."),
    Turn.PASSED: phrase("⏭ {who} ends the turn."),
    Turn.RENAMED: phrase("{who} is now called {other}."),
    Turn.RETURNED: phrase("{who} returns to the fight."),
    Turn.SKIPPED: phrase("{who} cannot act this turn."),
    Turn.SKIPPED_AWAY: phrase("💤 {who} is away: the turn is skipped."),
}
_FOR_A_CROWD: dict[Turn | None, Phrase] = {
    Turn.JOINED: phrase("➕ Joining the fight: {names}."),
    Turn.LOST: phrase("⏩ Losing the turn: {names}."),
    Turn.SKIPPED: phrase("Unable to act this turn: {names}."),
    Turn.SKIPPED_AWAY: phrase("💤 Away, so their turns are skipped: {names}."),
}


def effect(_: Words, held: Effect | events.EffectGained) -> Markup:
    lasting: Line | None = None
    if held.rounds:
        lasting = _.plural("({n} turn)", "({n} turns)", held.rounds)
    elif held.hours:
        lasting = _("({n} h)", n=held.hours)
    elif held.lasts:
        lasting = f"({_.name(LASTING[held.lasts])})"
    return spaced(_.name(held.name), signed(held.modifier) if held.modifier else None, lasting)


def changes(_: Words, changed: Iterable[Change]) -> Markup:
    def one(change: Change) -> str:
        if change.item:
            return f"{'+' if int(change.new) > int(change.old) else '−'} {_.name(change.key)}"
        title, old, new = _.title(change.key), _.name(str(change.old)), _.name(str(change.new))
        return f"{title} {old} → {new}" if old and new else f"{'+' if new else '−'} {new or old} ({title})"

    return join(", ", map(one, changed))


def _initiative(_: Words, rolled: events.InitiativeRolled) -> Markup:
    return dotted(
        spaced(bold(rolled.total), rolled.who.name),
        "🎲 " + " + ".join(str(term.value) for term in rolled.terms) if rolled.terms else None,
        _("tie-break {n}", n=rolled.tie_break) if rolled.tie_break is not None else None,
        _("roll-off {dice}", dice=", ".join(map(str, rolled.roll_offs))) if rolled.roll_offs else None,
    )


def _revealed(_: Words, revealed: Revealed) -> Markup:
    effects = (effect(_, each) for each in revealed.effects)
    left = join(", ", [changes(_, revealed.changes), *effects])
    return join(": ", [_("👁 {who}, revealed", who=revealed.who.name), left])


def tell(audience: Audience, whole: Event) -> list[Line]:
    _ = audience.words
    match event := audience.share_of(whole):
        # The card's heading shows these two; only a log has to spell them out.
        case None | events.RoundBegan() | events.FightEnded():
            return []
        case events.Notice():
            said = (NOTICES if isinstance(event, events.TurnNotice) else audience.game.notices)[event.what]
            if event.n is None:
                said = audience.game.notices_without_numbers.get(event.what, said)
            line = _.say(said, who=event.who.name, n=event.n, key=_.name(event.key), other=event.other)
            return [BLANK, line] if event.what in audience.game.headings else [line]
        case events.Rewound():
            return [BLANK, _("🔁 {who} rolls again, in place of {roll}.", who=event.who.name, roll=event.roll)]
        case events.EffectGained():
            return [_("✳️ {who}: {effect}", who=event.who.name, effect=effect(_, event))]
        case events.SheetEdited():
            owed = (line for each in event.changes for line in audience.game.owed(_, event.who.name, each))
            return [join(": ", [_("✏️ {who}, sheet edited", who=event.who.name), changes(_, event.changes)]), *owed]
        case events.Placed():
            return [distance_lines.placed(_, event)]
        case events.Moved():
            return [distance_lines.moved(_, event)]
        case events.FightStarted():
            return [BLANK, bold(_("🎲 Initiative"))]
        case events.InitiativeRolled():
            return [_initiative(_, event)]
    return _between_fights(audience, event)


def _between_fights(audience: Audience, event: Event) -> list[Line]:
    _ = audience.words
    match event:
        case RollNamed():
            return [BLANK, roll_lines.heading(_, event.who.name, event.check, event.comment)]
        case Improvised():
            return [BLANK, roll_lines.heading(_, event.who.name, None, event.what)]
        case DiceFell():
            return roll_lines.result(_, event)
        case PointsChanged():
            points = spaced(_.name(event.points), None if event.old is None else f"{event.old} → {event.new}")
            state = changes(_, [event.state]) if event.state else None
            return [dotted(event.who.name, points, state, italic(event.reason) if event.reason else None)]
        case NoteTold():
            return note_lines.tell(_, event)
        case NotesChanged() if event.prepared:
            return [_("🗂 Notes saved at once: {n}", n=event.prepared)]
        case NotesChanged():
            return [dotted(_("✏️ A note is corrected"), event.before[0].name)] if event.before else []
        case _ if isinstance(event, counter_lines.Told):
            return counter_lines.tell(_, event)
        case Improved():
            paid = _("for {price} XP, {left} left", price=event.price, left=event.left)
            rank = bold(_("rank {n}", n=event.rank)) if event.rank else None
            return [dotted(f"⭐ {event.who.name}", changes(_, [event.change]), paid, rank)]
        case _ if isinstance(event, score_lines.Told):
            return score_lines.tell(_, event)
        case _ if isinstance(event, chase_lines.Told):
            return chase_lines.tell(_, event)
        case _ if isinstance(event, time_lines.Told):
            return time_lines.tell(_, event)
        case TimePassed():
            return [dotted(bold(_("🌙 Time passes")), _.menu(event.span)), time_lines.night_has_come(_, event.night)]
        case Recovered():
            return [join(": ", [dotted(f"💚 {event.who.name}", care_label(_, event.path)), changes(_, event.changes)])]
        case Revealed():
            return [_revealed(_, event)]
        case Rested():
            return [join(": ", [bold(event.who.name), changes(_, event.changes)])]
    return audience.game.tell(_, event)


def _each(audience: Audience, happened: Iterable[Event]) -> Iterator[Line]:
    """The events' lines. A repeated check leaves out its first line, the pool or target, if that is the same."""
    said: Line | None = None
    for event in happened:
        lines = tell(audience, event)
        repeats = len(lines) > 1 and lines[0] == said
        yield from lines[1:] if repeats else lines
        said = lines[0] if isinstance(event, CheckResult) else None


def tap(audience: Audience, happened: Iterable[Event], narration: str = "") -> list[Line]:
    lines: list[Line] = [italic(line) for line in narration.splitlines() if line.strip()]
    for what, run in groupby(happened, lambda event: event.what if isinstance(event, events.TurnNotice) else None):
        alike = list(run)
        if what in _FOR_A_CROWD and len(alike) > 1:
            names = (each.who.name for each in alike if isinstance(each, events.TurnNotice))
            lines.append(audience.words.say(_FOR_A_CROWD[what], names=", ".join(names)))
        else:
            lines += _each(audience, alike)
    return lines


def as_it_stands(audience: Audience, told: StoryPart) -> list[Line]:
    """A tap's lines, with whatever Undo or a re-roll has taken back struck through."""
    stands = [] if told.undone else tap(audience, told.standing, told.narration)
    taken_back = tap(audience, told.taken_back, told.narration if told.undone else "")
    return [*stands, *(line and struck(line) for line in taken_back)]


def log(audience: Audience, happened: Iterable[Event], narration: str = "") -> list[Line]:
    """Like `tap`, with headings for rounds and the fight's end, since a log has no card to show them."""
    _ = audience.words
    lines = tap(audience, (), narration)
    for event in happened:
        if isinstance(event, events.RoundBegan):
            lines += [BLANK, bold(_("Round {n}", n=event.round))]
        elif isinstance(event, events.FightEnded):
            lines += [BLANK, bold(_("🏁 The fight is over"))]
        lines += tell(audience, event)
    return lines


def of_fight(audience: Audience, fight: StoredFight) -> list[Line]:
    """A round that had only begun when the fight ended gets no heading."""
    taps = fight.whole_story()
    happened = [event for each in taps for event in each.standing]
    last_round = events.RoundBegan(fight.state.round)
    empty_round = last_round if happened[-2:] == [last_round, events.FightEnded()] else None
    return [
        line
        for each in taps
        for line in log(audience, (event for event in each.standing if event != empty_round), each.narration)
    ]


def undone(audience: Audience, happened: Sequence[Event]) -> Markup:
    _ = audience.words
    lines = (line for line in tap(audience, happened) or log(audience, happened) if line)
    first = next(lines, None)
    if first and isinstance(happened[0], RollNamed) and plain(first) == happened[0].who.name:
        # A name alone would not say that it was a roll.
        first = dotted(first, next(lines, ""))
    return _("↩️ Undone: {step}", step=first) if first else _("↩️ The last change is undone.")

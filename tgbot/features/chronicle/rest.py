"""/rest: time passes for the table's characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.chronicle import rest as rules
from core.fight import codec
from core.refusal import Refusal, require
from tgbot.games.audience import Audience
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join, spaced
from tgbot.kit import Back, Button, Close, Feature, Go, InlineButton, Request, Screen, Topic, View, find
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import gm
from tgbot.kit.screens import button, fitted, grid, listed, switched, ticked, toggle
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.services import chronicle
from tgbot.services.denials import Denied
from tgbot.services.party import Member, Party
from tgbot.services.story import scenes, story_clock
from tgbot.table import lookup, play, time_lines
from tgbot.table.fight_card import combatants
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.LEDGER)

_ONE = re.compile(r"^(?:1|one|один|одн[ауи]) ", re.IGNORECASE)

Steps = list[tuple[Member, rules.Rest]]


@dataclass(frozen=True)
class Resting:
    span: str = "night"
    # With no names, the whole party rests.
    who: tuple[str, ...] = ()
    unhealed: tuple[str, ...] = ()
    unfed: tuple[str, ...] = ()


class Choose(Button, verb="set"):
    span: str


class Heal(Button, verb="heal"):
    who: str
    on: bool


class Hunt(Button, verb="hunt"):
    who: str
    on: bool


class Confirm(Button, verb="confirm"):
    span: str
    # The buttons of releases 0.1 and 0.2 lack it.
    shown: str = ""


def _resting(view: View, rest: Resting) -> tuple[Party, list[Member]]:
    party = lookup.party_of(view)
    require(party.fight is None, Denied.ALREADY_FIGHTING)
    meant = [each for each in party.require_players() if each.name in rest.who or not rest.who]
    if not meant:
        raise Refusal(Denied.NOT_AT_THE_TABLE, name=rest.who[0])
    members = [each for each in meant if not each.fights_elsewhere]
    require(members, Denied.IN_ANOTHER_FIGHT, name=meant[0].name)
    return party, members


def _time_passed(party: Party, members: list[Member], span: str) -> rules.TimePassed:
    """Those who sat out the last rest take theirs over the same stretch, so its nights are not counted twice."""
    night, nights = party.table.night, party.rules.downtime.nights(span)
    resting = tuple(each.someone.character for each in members)
    last = chronicle.last_rest(party.table) or rules.TimePassed(span, night)
    if not nights:
        return replace(last, span=span, night=night)
    if last.rested and set(last.rested).isdisjoint(resting):
        return rules.TimePassed(span, max(night, last.began + nights), last.began, last.rested + resting)
    return rules.TimePassed(span, night + nights, night, resting)


def _steps(party: Party, members: list[Member], rest: Resting) -> tuple[Steps, rules.TimePassed]:
    span = find(rest.span, party.rules.downtime.spans)
    steps = [
        (each, rules.Rest(each.name, span, each.name not in rest.unhealed, each.name not in rest.unfed))
        for each in members
    ]
    return steps, _time_passed(party, members, span)


def _clock_moved(party: Party, time: rules.TimePassed) -> list[rules.ClockMoved]:
    """A stretch that others have rested through already has moved the clock."""
    downtime, clock = party.rules.downtime, story_clock.read(party.table)
    if clock is None or (downtime.nights(time.span) and time.night == party.table.night):
        return []
    return [rules.ClockMoved(clock, downtime.clock_after(time.span, clock))]


def _shown(steps: Steps, time: rules.TimePassed) -> str:
    """All that the outcome depends on, so that Confirm does only what its preview showed."""
    return repr((time, [(step, codec.dump_sheet(member.who.whole_sheet)) for member, step in steps]))


def _ticks(view: View, party: Party, members: list[Member], rest: Resting) -> Iterator[InlineButton]:
    _, downtime = view.words, party.rules.downtime
    for member in members:
        name, sheet = member.name, member.sheet
        heals, hunts = name not in rest.unhealed, name not in rest.unfed
        if downtime.rest(sheet, rest.span, hunts) != downtime.rest_unhealed(sheet, rest.span, hunts):
            yield button(toggle(_("{name} heals", name=name), heals), Heal(name, not heals))
        if downtime.can_hunt(sheet, rest.span):
            yield button(toggle(_("{name} hunts", name=name), hunts), Hunt(name, not hunts))


def _cost_of_healing(reader: Audience, member: Member, rest: Resting) -> Iterator[Line]:
    _, form, downtime = reader.words, reader.rules.form, reader.rules.downtime
    sheet, hunts = reader.view_of(member.who).sheet, member.name not in rest.unfed
    outcomes = downtime.rest(sheet, rest.span, hunts), downtime.rest_unhealed(sheet, rest.span, hunts)
    for points in form.points:
        left, kept = (form.points_left(each, points)[0] for each in outcomes)
        if left < kept:
            yield italic(_("{points}: {n} after healing, {kept} without", points=_.title(points), n=left, kept=kept))


def _preview(view: View, rest: Resting) -> Screen:
    party, members = _resting(view, rest)
    reader = lookup.audience(view, party)
    steps, time = _steps(party, members, rest)
    after = {each.name: who for each, who in party.play(steps, time).changed}
    _ = reader.words
    lines: list[Line] = [dotted(bold(_("🌙 Time passes")), _.menu(rest.span))]
    for each in members:
        was, will_be = (combatants.state(reader, who) for who in (each.who, after.get(each.name, each.who)))
        lines.append(join(": ", [bold(each.name), will_be if was == will_be else join(" → ", [was, will_be])]))
        if each.name not in rest.unhealed:
            lines += _cost_of_healing(reader, each, rest)
    clock = (time_lines.clock(each.now) for each in _clock_moved(party, time))
    when = spaced(time_lines.night_to_come(_, time.night), *clock)
    spans = (button(ticked(_.menu(each), each == rest.span), Choose(each)) for each in party.rules.downtime.spans)
    rows = [
        *grid(spans, most=3),
        *grid(listed(_ticks(view, party, members, rest)), most=2),
        [button(_("Cancel"), Back()), button(_("Confirm"), Confirm(rest.span, _shown(steps, time)), "success")],
    ]
    return fitted(lines, rows, below=[BLANK, when, _("Nothing changes until the GM confirms.")])


RESTING = feature.state("resting", Resting, who=gm, draw=_preview, card=TABLE_MENU)
RESTING.on(Choose)(lambda request, rest, tapped: RESTING(replace(rest, span=tapped.span)))
RESTING.on(Back)(lambda request, rest, tapped: Close())
offers_command(phrase("🌙 Rest"), "rest", Row.UNDER_GM, order=-2)


def _unticked(request: Request, rest: Resting, names: tuple[str, ...], tapped: Heal | Hunt) -> tuple[str, ...]:
    name = find(tapped.who, (each.name for each in _resting(request, rest)[1]))
    return switched(names, name, not tapped.on)


@RESTING.on(Heal)
def choose_healing(request: Request, rest: Resting, tapped: Heal) -> Go:
    return RESTING(replace(rest, unhealed=_unticked(request, rest, rest.unhealed, tapped)))


@RESTING.on(Hunt)
def choose_hunting(request: Request, rest: Resting, tapped: Hunt) -> Go:
    return RESTING(replace(rest, unfed=_unticked(request, rest, rest.unfed, tapped)))


@feature.command("rest", phrase("let time pass between fights"), who=gm)
def rest(request: Request, text: Everything) -> Go:
    party = lookup.party_of(request)
    members, time = lookup.Roster(request, party, whole_party=True).read(text)
    for each in members:
        require(each in party.players, Denied.NOT_A_PLAYER, name=each.name)
        require(not each.fights_elsewhere, Denied.IN_ANOTHER_FIGHT, name=each.name)
    _ = request.words.about(party.rules.id)
    try:
        spans = [arguments.glossary_name(_, party.rules.downtime.spans)]
        span = arguments.read(_ONE.sub("", time), spans, (), f"/rest {_.name('week')}").get(0, Resting.span)
    except Unclear as unclear:
        raise unclear.after(text.removesuffix(time)) from None
    return RESTING(Resting(span, tuple(each.name for each in members)))


@RESTING.on(Confirm)
def confirm(request: Request, rest: Resting, tapped: Confirm) -> None:
    party, members = _resting(request, rest)
    steps, time = _steps(party, members, replace(rest, span=tapped.span))
    if tapped.shown:
        find(tapped.shown, [_shown(steps, time)])
    else:
        # That preview offered no choice of hunting.
        steps = [(member, replace(step, hunting=None)) for member, step in steps]
    entry = play.play(request, party, steps, time, *_clock_moved(party, time), closing=True)
    if entry and party.rules.downtime.nights(time.span):
        scenes.leave(entry, [each.someone.character for each in members])

"""/time: setting the chronicle's clock, and letting time pass without rest."""

from core.chronicle.rest import ClockMoved, PassTime
from core.refusal import Refusal, require
from tgbot.i18n.language import Reason, phrase
from tgbot.i18n.markup import bold, clip
from tgbot.kit import Back, Button, Close, Empty, Feature, Go, Request, Screen, Topic, View
from tgbot.kit.arguments import MAX_NARRATION, Everything
from tgbot.kit.guards import gm
from tgbot.kit.screens import back, button, grid
from tgbot.kit.states import TABLE_MENU
from tgbot.parsing import times
from tgbot.parsing.unreadable import Unreadable
from tgbot.services.denials import Denied
from tgbot.services.entries import EntryKind
from tgbot.services.story import story_clock
from tgbot.table import lookup, play, time_lines
from tgbot.table.party_card import Row, offers_command

feature = Feature(topic=Topic.STORY)

_MOST_MINUTES = 24 * 60
_OFFERED = (5, 15, 30, 60, 120, 240)


class NoTime(Reason):
    HOW_LONG = phrase("From 1 minute to 24 hours can pass at once. For longer, use /rest.")
    IN_A_FIGHT = phrase("In a fight, its rounds move the clock. /end ends the fight.")


class Wait(Button, verb="wait"):
    minutes: int


class ChooseHour(Button, verb="hours"): ...


class SetHour(Button, verb="hour"):
    hour: int


def _record(request: Request, now: int | None, minutes: int = 0, narration: str = "") -> None:
    party = lookup.party_of(request)
    moved = ClockMoved(story_clock.read(party.table), now, minutes)
    steps = [(each, PassTime(each.name, minutes)) for each in party.players if minutes and not each.fights_elsewhere]
    happening = party.play(steps, moved)
    play.record(request, party, happening, EntryKind.CHANGE, narration=narration, closing=bool(request.card))


def _let_pass(request: Request, minutes: int, narration: str = "") -> None:
    require(1 <= minutes <= _MOST_MINUTES, NoTime.HOW_LONG)
    require(not request.running, NoTime.IN_A_FIGHT)
    _record(request, story_clock.after(request.game_table, minutes * 60), minutes, narration)


def _draw(view: View, draft: Empty) -> Screen:
    _ = view.words
    now = time_lines.clock(story_clock.read(view.game_table)) or _("🕰 The clock is not set")
    waits = (button(f"+{time_lines.span(_, each)}", Wait(each)) for each in _OFFERED)
    return Screen(
        [bold(now), _("How much time passes? Nobody rests, and timed effects run out.")],
        [*grid(waits, most=3), [button(_("Cancel"), Back()), button(_("Set the clock"), ChooseHour())]],
    )


def _draw_hours(view: View, draft: Empty) -> Screen:
    _ = view.words
    hours = grid(button(f"{hour:02}", SetHour(hour)) for hour in range(24))
    return Screen([_("Which hour is it? To the minute: /time 23:15")], [*hours, [back(_)]])


WAITING = feature.state("passing_time", Empty, who=gm, draw=_draw, card=TABLE_MENU)
HOURS = feature.state("setting_the_clock", Empty, who=gm, draw=_draw_hours, card=TABLE_MENU)
WAITING.on(Back)(lambda request, draft, tapped: Close())
WAITING.on(Wait)(lambda request, draft, tapped: _let_pass(request, tapped.minutes))
WAITING.leads(ChooseHour, HOURS)
HOURS.leads(Back, WAITING)
offers_command(phrase("🕰 Time"), "time", Row.UNDER_GM, order=1)


@HOURS.on(SetHour)
def set_the_hour(request: Request, draft: Empty, tapped: SetHour) -> None:
    require(0 <= tapped.hour < 24, Denied.OLD_BUTTON)
    _record(request, tapped.hour * 3600)


@feature.command("time", phrase("set the clock, or let time pass without rest"), who=gm)
def time(request: Request, text: Everything) -> Go | None:
    if not text:
        return WAITING()
    typed, _, narration = (each.strip() for each in text.replace(" # ", "\n", 1).partition("\n"))
    require(len(narration) <= MAX_NARRATION, Unreadable.TOO_LONG, limit=MAX_NARRATION)
    if (now := times.time_of_day(typed)) is not None:
        _record(request, now, narration=narration)
    elif (minutes := times.stretch(typed)) is not None:
        _let_pass(request, minutes, narration)
    else:
        _ = request.words
        example = f"/time {_.example('time')} · /time +{time_lines.span(_, 90)}"
        raise Refusal(Unreadable.LEFT_OVER, text=clip(typed, 64), example=example)
    return None

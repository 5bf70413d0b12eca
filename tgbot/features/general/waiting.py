"""How long a table waits before it reminds: /remind, its buttons, and Nudge, which reminds at once."""

from dataclasses import dataclass

from markupsafe import Markup

from core.refusal import Refusal, require
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.language import Reason, Words, phrase
from tgbot.i18n.markup import Line, bold, clip, mention
from tgbot.kit import Button, Chats, Close, Empty, Feature, Go, Request, Screen, Topic, View, cards, find
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import gm_unless_new
from tgbot.kit.screens import button, grid, ticked
from tgbot.parsing import times
from tgbot.services.by_post import reminders
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import GM_MENU, Row, home

feature = Feature(topic=Topic.RUNNING)

_HOUR, _DAY = 60, 24 * 60
# In minutes.
_SHORTEST, _LONGEST = 10, 14 * _DAY
_OFFERED = (_HOUR, 6 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY)
_QUOTED = 40


class NoPeriod(Reason):
    UNREAD = phrase("I cannot read “{text}” as a period. For example: /remind 24h, /remind 2d or /remind off.")
    OUT_OF_BOUNDS = phrase("A reminder can come after 10 minutes at the soonest, and 14 days at the latest.")


@dataclass(frozen=True)
class Nudged:
    player: int
    player_name: str
    name: str


class Nudge(Button, verb="nudge"): ...


class ShowPeriods(Button, verb="reminders"): ...


class SetPeriod(Button, verb="period"):
    # 0 switches reminders off.
    minutes: int


def _period(_: Words, minutes: int) -> Line:
    if minutes > _DAY and not minutes % _DAY:
        return _.plural("{n} day", "{n} days", minutes // _DAY)
    return _("{n} min", n=minutes) if minutes % _HOUR else _("{n} h", n=minutes // _HOUR)


def _setting(view: View) -> Line:
    _, seconds = view.words, view.table.remind_after
    if not seconds:
        return _("Reminders are off.")
    return _(
        "Whoever holds up a fight or a roll is reminded after {period}. After as long again, I ask the GM.",
        period=_period(_, seconds // 60),
    )


def _draw_periods(view: View, draft: Empty) -> Screen:
    _, now = view.words, (view.table.remind_after or 0) // 60
    periods = (button(ticked(_period(_, each), each == now), SetPeriod(each)) for each in _OFFERED)
    return Screen(
        [bold(_("⏰ Reminders")), _setting(view), _("How long should the table wait? Or type it: /remind 90m.")],
        [*grid(periods, most=3), [button(ticked(_("No reminders"), not now), SetPeriod(0))]],
    )


PERIODS = feature.state("reminders", Empty, who=gm_unless_new, draw=_draw_periods)


def _set(request: Request, minutes: int) -> Line:
    request.watch(request.table)
    reminders.set_period(request.table, minutes * 60 or None)
    request.watch(request.table)
    return _setting(request)


def _read(text: str) -> int:
    if text.casefold() in spellings(SHARED, "reminders_off"):
        return 0
    minutes = times.period(text)
    if minutes is None:
        raise Refusal(NoPeriod.UNREAD, text=clip(text, _QUOTED))
    require(_SHORTEST <= minutes <= _LONGEST, NoPeriod.OUT_OF_BOUNDS)
    return minutes


@feature.command("remind", phrase("remind whoever is late"), who=gm_unless_new, chats=Chats.GROUPS)
def remind(request: Request, text: Everything = "") -> Go | None:
    if not text:
        return PERIODS()
    request.say(_set(request, _read(text)))
    return None


@PERIODS.on(SetPeriod)
def set_period(request: Request, draft: Empty, tapped: SetPeriod) -> Close:
    return Close([_set(request, find(str(tapped.minutes), (0, *_OFFERED)))])


def _nudge(_: Words, nudged: Nudged) -> Markup:
    player = mention(nudged.player_name, nudged.player)
    return _("🔔 {player}, the table is waiting for {name}.", player=player, name=nudged.name)


def _draw_nudge(view: View, nudged: Nudged) -> Screen:
    _ = view.words
    return Screen([_nudge(_, nudged)], [[button(_("⏰ Reminders"), ShowPeriods())]])


NUDGED = feature.state("nudged", Nudged, who=gm_unless_new, draw=_draw_nudge, at_rest=True)
GM_MENU.offers(
    phrase("🔔 Nudge"),
    Nudge(),
    Row.ACTIONS,
    order=1,
    when=lambda view: (who := view.fight.state.waited_for) and not who.npc,
)


@GM_MENU.on(Nudge)
def nudge(request: Request, draft: Empty, tapped: Nudge) -> Go:
    """A new message, since only that makes a phone ring."""
    fight = request.fight
    view, player, who = publishing.table_view(request, fight), fight.awaited_person(), fight.state.waited_for
    if player and who:
        nudged, board = Nudged(player.id, player.name, who.name), publishing.card_in(fight, view.chat_id)
        if view.private or fight.table.remind_after or not board:
            publishing.reply_to_card(fight, _nudge(view.words, nudged))
        else:
            card = cards.open_card(view.chat_id, view.thread_id, NUDGED.kind, board.message.telegram_id)
            cards.draw(card, NUDGED(nudged), _draw_nudge(view, nudged), None)
    return home(request)


@NUDGED.on(ShowPeriods)
def offer_periods(request: Request, nudged: Nudged, tapped: ShowPeriods) -> Go:
    """The nudge stays as it is."""
    return PERIODS().at_the_bottom()

"""Driving a fight: start, next turn, next round, end, and showing its card again or on the GM's own screen."""

from collections.abc import Iterator

from core.fight.opening import opening
from core.fight.turns import End, Next, NextRound
from core.refusal import Why, require
from tgbot.i18n.language import Words, phrase
from tgbot.i18n.markup import Line
from tgbot.kit import Button, Empty, Feature, InlineButton, Outcome, Outdated, Request, Screen, Topic, View, navigation
from tgbot.kit.arguments import Narration
from tgbot.kit.guards import actor, anyone, fight_gm
from tgbot.kit.screens import back, button, fitted
from tgbot.services import fights, lobby, tables
from tgbot.table import party_card, play
from tgbot.table.fight_card import board, publishing
from tgbot.table.fight_card.states import (
    BOARD,
    FIGHT,
    GM_MENU,
    LOBBY,
    MOVES,
    Row,
    audience,
    home,
    home_lines,
    on_a_turn,
)

feature = Feature(topic=Topic.FIGHTS)


class Start(Button, verb="start"): ...


class StartAnyway(Button, verb="start_anyway"):
    whole_party: bool


class EndTurn(Button, verb="end_turn"): ...


class SkipTurn(Button, verb="next_turn"):
    """The GM's twin of `EndTurn`, which stored cards still carry."""


class SkipRound(Button, verb="next_round"): ...


class EndFight(Button, verb="end"): ...


def start_button(_: Words) -> InlineButton:
    return button(_("▶️ Start"), Start(), "success")


@feature.command("next", phrase("end the turn"), who=actor, acts=True)
def end_turn(request: Request, narration: Narration = "") -> None:
    play.take(request, Next(), narration)


@feature.command("status", phrase("show the fight or the party again"), who=anyone)
def status(request: Request) -> None:
    """What another person has open on the card stays open."""
    table = request.find_fight(request.groups, or_ended=False)
    is_a_players_chat = request.private and not tables.is_gm(table, request.person)
    if not request.running and party_card.is_open(request.game_table):
        return party_card.show(request)
    card = publishing.card_in(request.fight, request.chat_id)
    if is_a_players_chat or (card and navigation.in_use_by_another(request, card)):
        return request.say(*home_lines(request, ringing=False))
    return publishing.publish(request)


def _roll_initiative(request: Request, narration: str = "") -> None:
    play.take(request, opening(request.fight.rules, request.fight.state), narration)


@feature.command("begin", phrase("roll initiative"), who=fight_gm, topic=Topic.RUNNING, acts=True)
def begin(request: Request, narration: Narration = "") -> None:
    _ = request.words
    if request.fight.state.in_lobby and (left_out := left_out_lines(request)):
        request.say(*left_out, _("A player can still enter it with /join."))
    _roll_initiative(request, narration)


@feature.command("end", phrase("end the fight"), who=fight_gm, topic=Topic.RUNNING, acts=True)
def end(request: Request, narration: Narration = "") -> None:
    play.take(request, End(), narration)


def left_out_lines(view: View) -> list[Line]:
    _, names = view.words, [each.name for each in lobby.left_out(view.fight)]
    return [_("Not in the fight: {names}.", names=", ".join(names))] if names else []


def _draw_left_out(view: View, draft: Empty) -> Screen:
    _, lines = view.words, left_out_lines(view)
    require(view.fight.state.in_lobby, Why.ALREADY_STARTED)
    if not lines:
        raise Outdated
    with_them = button(_("👥 Add them and start"), StartAnyway(whole_party=True), "success")
    without = button(_("Start without them"), StartAnyway(whole_party=False))
    return fitted(lines, [[with_them], [without], [back(_)]])


LEFT_OUT = feature.state("left_out", Empty, who=fight_gm, draw=_draw_left_out, card=FIGHT)


@FIGHT.on(Start, who=fight_gm)
def start(request: Request, tapped: Start) -> Outcome:
    if request.fight.state.in_lobby and lobby.left_out(request.fight):
        return LEFT_OUT()
    _roll_initiative(request)
    return None


@FIGHT.on(StartAnyway, who=fight_gm)
def start_anyway(request: Request, tapped: StartAnyway) -> None:
    if tapped.whole_party and lobby.left_out(request.fight):
        lobby.call_party(request.fight)
    _roll_initiative(request)


def _in_a_round(view: View) -> bool:
    """An ambush's free attacks come before round 1."""
    return on_a_turn(view) and view.fight.state.round > 0


FIGHT.on(EndTurn, who=actor)(lambda request, tapped: end_turn(request))
FIGHT.on(SkipTurn, who=actor)(lambda request, tapped: end_turn(request))
FIGHT.on(SkipRound, who=fight_gm)(lambda request, tapped: play.take(request, NextRound()))
FIGHT.on(EndFight, who=fight_gm)(lambda request, tapped: end(request))
LOBBY.shows(Row.LAST, order=2)(lambda view, draft: [start_button(view.words)])
BOARD.offers(phrase("⏭ Next turn"), EndTurn(), Row.ACTIONS, order=1, when=on_a_turn)
BOARD.offers(phrase("⏩ Next round"), SkipRound(), Row.LAST, order=-2, when=_in_a_round)


@GM_MENU.shows(Row.LAST)
def _end_button(view: View, draft: object) -> Iterator[InlineButton]:
    _ = view.words
    yield button(_("✖ Cancel fight") if view.fight.state.in_lobby else _("🏁 End fight"), EndFight(), "danger")


@BOARD.shows(Row.ENDING)
def _end_when_decided(view: View, draft: object) -> Iterator[InlineButton]:
    if board.is_decided(view.fight.rules, view.fight.state):
        yield from _end_button(view, draft)


class OpenScreen(Button, verb="open"): ...


_PRIVATE = phrase("🔒 Private screen")
GM_MENU.offers(_PRIVATE, OpenScreen(), Row.ACTIONS, order=2, when=lambda view: not view.private)
MOVES.offers(_PRIVATE, OpenScreen(), Row.ACTIONS, order=2, when=lambda view: not audience(view).sees(view.fight.actor))


@FIGHT.on(OpenScreen, who=fight_gm)
def send_link(request: Request, tapped: OpenScreen) -> Outcome:
    """The GM goes on in private, so the table gets its card back."""
    request.open_private_chat(f"gm_{request.fight.row.id}")
    return None if request.card and navigation.in_use_by_another(request, request.card) else home(request)


@feature.link("gm")
def open_screen(request: Request, fight_id: int) -> None:
    publishing.open_private_screen(request, fights.run_by(request.person, fight_id, request.dice))

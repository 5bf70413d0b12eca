"""Opening a fight: the house rules that its lobby suggests, and catching one side unawares."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import in_play
from core.refusal import Why, require
from core.rulesets import RULESETS
from tgbot.features.fights.rounds import left_out_lines
from tgbot.games.names import game_argument
from tgbot.i18n.folding import folded
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import bold
from tgbot.kit import Button, Empty, Feature, Go, InlineButton, Outdated, Request, Screen, Topic, View, find
from tgbot.kit.guards import fight_gm, gm_unless_new
from tgbot.kit.screens import back, button, grid, listed, page_of_names, toggle
from tgbot.services import fights, lobby
from tgbot.services.denials import Denied
from tgbot.services.story import chronicles
from tgbot.table import greeting, lookup, party_card, play
from tgbot.table.fight_card import board, publishing
from tgbot.table.fight_card.states import FIGHT, LOBBY, Home, Row, audience, under_the_roster
from tgbot.table.greeting import GREETING
from tgbot.table.party_card import offers_command

feature = Feature(topic=Topic.RUNNING)


class OpenFight(Button, verb="fight"):
    game: str


class SetRule(Button, verb="house_rule"):
    rule: str
    on: bool


def _open(request: Request, game: str) -> None:
    last = fights.latest(request.table, request.dice)
    if request.private and last and not last.state.ended:
        # A group's screen may have covered it, and this is the way back.
        request.say(request.words.say(Denied.ALREADY_FIGHTING.value))
        return publishing.show_again(request, last)
    chronicles.separate_for(request.table, request.person, game)
    fight = fights.open_fight(request.table, request.person, game, request.dice)
    if last:
        publishing.retire(last)
    return publishing.publish(request, fight)


@feature.command("fight", phrase("open a fight"), who=gm_unless_new, acts=True)
def open_fight(request: Request, game: Annotated[str, game_argument] = "") -> None:
    _open(request, game or request.table.ruleset)


@GREETING.shows(greeting.Row.GAMES)
def _games(view: View, draft: Empty) -> Iterator[InlineButton]:
    return (button(f"⚔️ {view.words.about(game).menu('game')}", OpenFight(game)) for game in RULESETS)


@GREETING.on(OpenFight, who=gm_unless_new)
def choose_game(request: Request, draft: Empty, tapped: OpenFight) -> None:
    _open(request, find(tapped.game, RULESETS))


@LOBBY.shows(Row.SWITCHES)
def _suggested_rules(view: View, draft: Home) -> Iterator[InlineButton]:
    state = view.fight.state
    for rule in view.fight.rules.suggested_rules(state):
        on = state.house_rules[rule]
        yield button(toggle(audience(view).words.menu(rule), on), SetRule(rule, not on))


@LOBBY.on(SetRule)
def set_rule(request: Request, draft: Home, tapped: SetRule) -> None:
    fight = request.fight
    lobby.set_house_rule(fight.table, fight, find(tapped.rule, fight.rules.suggested_rules(fight.state)), tapped.on)
    publishing.publish(request)


offers_command(
    phrase("⚔️ Fight"), "fight", party_card.Row.UNDER_GM, order=-3, when=lambda view: view.game_table == view.table
)


@dataclass(frozen=True)
class Caught:
    side: str | None = None
    # Whom the GM has seen ticked. Whoever joins later is shown unticked.
    listed: tuple[int, ...] = ()

    def ticked(self, fight: AnyFight) -> list[AnyCombatant]:
        return [who for who in fight.combatants if who.side == self.side and who.id in self.listed]


class Catch(Button, verb="catch"): ...


class ChooseSide(Button, verb="catch_side"):
    side: str


class Tick(Button, verb="tick"):
    who: int
    on: bool


class Spring(Button, verb="confirm"): ...


@LOBBY.shows(Row.ACTIONS, order=1)
def _catch_button(view: View, draft: Home) -> Iterator[InlineButton]:
    yield button(audience(view).words.menu("catch_unawares"), Catch())


def _draw(view: View, caught: Caught) -> Screen:
    _, state = audience(view).words, view.fight.state
    require(state.in_lobby, Why.ALREADY_STARTED)
    require(state.combatants, Why.NOBODY_IN)
    if caught.side is None:
        sides = grid(button(_.title(side), ChooseSide(side)) for side in board.sides(state))
        return under_the_roster(view, bold(_("Which side is caught unawares?")), [*sides, [back(_)]])
    ticked = caught.ticked(state)
    ticks = listed(
        button(toggle(who.name, who in ticked), Tick(who.id, who not in ticked))
        for who in state.combatants
        if who.side == caught.side
    )
    lines = [bold(_.menu("catch_unawares")), _("Those ticked are caught unawares. Tap a name to change that.")]
    rows = [*grid(ticks, most=2), [back(_), button(_("▶️ Start"), Spring(), "success")]]
    return Screen(folded([*lines, *left_out_lines(view)], page_of_names(rows, 0)), rows)


CATCHING = feature.state("catching", Caught, who=fight_gm, draw=_draw, card=FIGHT)
LOBBY.leads(Catch, CATCHING)


@CATCHING.on(ChooseSide)
def choose_side(request: Request, caught: Caught, tapped: ChooseSide) -> Go:
    state = request.fight.state
    return CATCHING(Caught(find(tapped.side, board.sides(state)), listed=tuple(who.id for who in state.combatants)))


@CATCHING.on(Tick)
def tick(request: Request, caught: Caught, tapped: Tick) -> Go:
    state = request.fight.state
    who, ticked = lookup.combatant(request, tapped.who).id, {each.id for each in caught.ticked(state)}
    return CATCHING(Caught(caught.side, listed=tuple(sorted(ticked | {who} if tapped.on else ticked - {who}))))


@CATCHING.on(Spring)
def spring(request: Request, caught: Caught, tapped: Spring) -> None:
    if caught.side is None:
        raise Outdated
    fight = request.fight
    by = tuple(who.name for who in fight.state.combatants if who.side != caught.side and in_play(fight.rules, who))
    unaware = tuple(who.name for who in caught.ticked(fight.state))
    play.take(request, fight.rules.catch_unawares(by, unaware))

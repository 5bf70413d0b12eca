"""Opening a fight, and the house rules that its lobby suggests."""

from collections.abc import Iterator
from typing import Annotated

from core.rulesets import RULESETS
from tgbot.games.names import game_argument
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Empty, Feature, InlineButton, Request, Topic, View, find
from tgbot.kit.guards import gm_unless_new
from tgbot.kit.screens import button, toggle
from tgbot.services import fights, lobby
from tgbot.services.denials import Denied
from tgbot.services.story import chronicles
from tgbot.table import greeting, party_card
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.states import LOBBY, Home, Row, audience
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

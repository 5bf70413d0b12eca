"""/forecast, and its button on a fight's card."""

from core.refusal import require
from tgbot.features.fights.forecast.running import LABEL, Foresee, begin
from tgbot.i18n.language import phrase
from tgbot.kit import Feature, Outcome, Request, Topic, navigation
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import link
from tgbot.services import fights
from tgbot.services.denials import Denied
from tgbot.table.fight_card.states import FIGHT, GM_MENU, LOBBY, Row, home

feature = Feature(topic=Topic.RUNNING)

LOBBY.offers(LABEL, Foresee(), Row.ACTIONS, order=3)
GM_MENU.offers(LABEL, Foresee(), Row.ACTIONS, order=3)


@feature.command("forecast", phrase("each side's chances, in private"), who=fight_gm)
def ask(request: Request) -> None:
    _, fight = request.words, request.fight
    payload = f"forecast_{fight.row.id}"
    if request.person.reachable:
        begin(request, fight.rules, fight.state)
    elif request.tap:
        request.open_private_chat(payload)
    else:
        private_chat = link(_("Open the private chat"), request.bot.link(payload))
        request.offer_link(_("The GM gets the forecast in private."), private_chat)


@FIGHT.on(Foresee, who=fight_gm)
def tap(request: Request, tapped: Foresee) -> Outcome:
    """Ask for the forecast. If that was in the GM's menu, the card goes home."""
    ask(request)
    card = request.card
    in_the_menu = card and card.place == GM_MENU.name and not navigation.in_use_by_another(request, card)
    return home(request) if in_the_menu else None


@feature.link("forecast")
def follow_link(request: Request, fight_id: int) -> None:
    fight = fights.run_by(request.person, fight_id, request.dice)
    require(not fight.state.ended, Denied.NO_FIGHT)
    begin(request, fight.rules, fight.state)

"""/forecast: the fight played many times by itself, for the GM's eyes only."""

from typing import Any

from core.fight import codec
from core.fight.forecast import RUNS, Forecast
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.cards import forecast, forecasting
from tgbot.cards.fight import FIGHT, GM_MENU, LOBBY, Row, home
from tgbot.delivery import jobs
from tgbot.delivery.workers import CORES
from tgbot.drawing import work
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, Outcome, Request, Topic, navigation
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import link
from tgbot.services import fights, forecasts
from tgbot.services.denials import Denied

feature = Feature(topic=Topic.FIGHTS)

SECONDS = 20
# A run that has begun is played to its end, which takes a crowd long.
_MOST_SECONDS = 120
_DRAWING_SECONDS = 20


class Foresee(Button, verb="forecast"): ...


LOBBY.offers(forecasting.LABEL, Foresee(), Row.ACTIONS, order=3)
GM_MENU.offers(forecasting.LABEL, Foresee(), Row.ACTIONS, order=3)


@feature.command("forecast", phrase("each side's chances, in private"), who=fight_gm)
def ask(request: Request) -> None:
    _, fight = request.words, request.fight
    payload = f"forecast_{fight.row.id}"
    if request.person.reachable:
        forecasting.begin(request, fight.rules, fight.state)
    elif request.tap:
        request.open_private_chat(payload)
    else:
        private_chat = link(_("Open the private chat"), request.bot.link(payload))
        request.offer_link(_("The GM gets the forecast in private."), private_chat)


@FIGHT.on(Foresee, who=fight_gm)
def tap(request: Request, tapped: Foresee) -> Outcome:
    """From the GM's menu, the table gets its card back."""
    ask(request)
    card = request.card
    in_the_menu = card and card.place == GM_MENU.name and not navigation.in_use_by_another(request, card)
    return home(request) if in_the_menu else None


@feature.link("forecast")
def follow_link(request: Request, fight_id: int) -> None:
    fight = fights.run_by(request.person, fight_id, request.dice)
    require(not fight.state.ended, Denied.NO_FIGHT)
    forecasting.begin(request, fight.rules, fight.state)


@feature.sequel(forecasting.SEQUEL)
def send(request: Request, details: dict[str, Any]) -> None:
    game, stored = details["game"], details["fight"]
    shares = (forecasts.Share(game, stored, range(first, RUNS, CORES), SECONDS) for first in range(CORES))
    tallies = request.wait_for(jobs.spread(forecasts.play, shares, seconds=_MOST_SECONDS))
    _, fight = request.words.about(game), codec.load_fight(RULESETS[game], stored)
    found = Forecast.of(fight, tallies)
    chart = forecast.chart(_, fight, found)
    picture = request.wait_for(jobs.compute(work.draw_chart, chart, seconds=_DRAWING_SECONDS))
    cut_short = _("This fight is slow to play: I stopped after {n} s, short of {runs} runs.", n=SECONDS, runs=RUNS)
    caption = forecast.caption(_, fight, found, cut_short if found.runs < RUNS else None)
    request.send_photo(request.chat_id, picture, caption)

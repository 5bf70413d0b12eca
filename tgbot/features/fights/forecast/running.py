"""From a fight as it stands to its chart in the GM's private chat."""

from typing import Any

from core.auto.autoplay import fighting_sides
from core.auto.forecast import RUNS, Forecast
from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.state import AnyFight
from core.refusal import require
from core.rulesets import RULESETS
from tgbot.delivery import jobs, sequels
from tgbot.delivery.workers import CORES
from tgbot.drawing import work
from tgbot.features.fights.forecast import report
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Button, Feature, Request
from tgbot.services import forecasts

feature = Feature()

LABEL = phrase("📊 Forecast")
SECONDS = 20
# A run that has begun is played to its end, and a crowd's is long.
_MOST_SECONDS = 120
_DRAWING_SECONDS = 20
_SEQUEL = "forecast"


class Foresee(Button, verb="forecast"): ...


class NoForecast(Reason):
    ONE_SIDE = phrase("A forecast needs two sides, each with someone who can attack.")
    NO_PARTY = phrase("A forecast needs a party: none of your tables has characters for this game. Players send /join.")
    UNDER_WAY = phrase("I am still working on your last forecast. Ask again once it has come.")


def begin(request: Request, rules: AnyRuleset, fight: AnyFight) -> None:
    """Start a forecast of the fight as it is now. The sender must be someone whom the bot can write to."""
    require(len(fighting_sides(rules, fight)) > 1, NoForecast.ONE_SIDE)
    require(not sequels.is_waiting(_SEQUEL, request.person.id), NoForecast.UNDER_WAY)
    request.go_on_with(_SEQUEL, {"game": rules.id, "fight": codec.dump_fight(rules, fight)})
    _ = request.own_words
    request.say_in_private(_("📊 I have begun the forecast. It takes up to half a minute."))
    if request.tap and not request.private:
        request.respond(_("The GM gets the forecast in private."))


@feature.sequel(_SEQUEL)
def send(request: Request, details: dict[str, Any]) -> None:
    game, stored = details["game"], details["fight"]
    shares = (forecasts.Share(game, stored, range(first, RUNS, CORES), SECONDS) for first in range(CORES))
    tallies = request.wait_for(jobs.spread(forecasts.play, shares, seconds=_MOST_SECONDS))
    _, fight = request.words.about(game), codec.load_fight(RULESETS[game], stored)
    found = Forecast.of(fight, tallies)
    chart = report.chart(_, fight, found)
    picture = request.wait_for(jobs.compute(work.draw_chart, chart, seconds=_DRAWING_SECONDS))
    cut_short = _("This fight is slow to play: I stopped after {n} s, short of {runs} runs.", n=SECONDS, runs=RUNS)
    caption = report.caption(_, fight, found, cut_short if found.runs < RUNS else None)
    request.send_photo(request.chat_id, picture, caption)

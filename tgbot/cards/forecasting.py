"""Asking for a forecast, of a table's fight or of an encounter."""

from core.fight import codec
from core.fight.auto import fighting_sides
from core.fight.contract import AnyRuleset
from core.fight.state import AnyFight
from core.refusal import require
from tgbot.delivery import sequels
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Request

LABEL = phrase("📊 Forecast")
SEQUEL = "forecast"


class NoForecast(Reason):
    ONE_SIDE = phrase("A forecast needs two sides, each with someone who can attack.")
    UNDER_WAY = phrase("I am still working on your last forecast. Ask again once it has come.")


def begin(request: Request, rules: AnyRuleset, fight: AnyFight) -> None:
    """Of the fight as it is now, whatever becomes of it. The sender must be someone whom the bot can write to."""
    require(len(fighting_sides(rules, fight)) > 1, NoForecast.ONE_SIDE)
    require(not sequels.is_waiting(SEQUEL, request.person.id), NoForecast.UNDER_WAY)
    request.go_on_with(SEQUEL, {"game": rules.id, "fight": codec.dump_fight(rules, fight)})
    _ = request.own_words
    request.say_in_private(_("📊 I have begun the forecast. It takes up to half a minute."))
    if request.tap and not request.private:
        request.respond(_("The GM gets the forecast in private."))

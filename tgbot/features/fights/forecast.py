"""A forecast: a fight or an encounter played many times by itself, for the GM's eyes only."""

from itertools import pairwise
from typing import Any

from core.auto.autoplay import fighting_sides
from core.auto.forecast import FEWEST_RUNS, RUNS, Forecast, Tally
from core.fight import codec
from core.fight.contract import AnyRuleset
from core.fight.state import AnyFight
from core.refusal import Why, require
from core.rulesets import RULESETS
from tgbot.delivery import jobs, sequels
from tgbot.delivery.workers import CORES
from tgbot.drawing import work
from tgbot.features.fights import forecast_report
from tgbot.features.fights.encounters import ENCOUNTER, AtEncounter, EncounterRow, opened
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Back, Button, Feature, Go, Outcome, Request, Screen, Topic, View, find, navigation
from tgbot.kit.guards import fight_gm, owner
from tgbot.kit.screens import back, button, grid, link, listed
from tgbot.services import encounter_lobbies, fights, forecasts, tables
from tgbot.services.party import Table
from tgbot.services.seating import parties
from tgbot.table.fight_card.states import FIGHT, GM_MENU, LOBBY, Row, home
from tgbot.table.sheet_card import SHEET

feature = Feature(topic=Topic.RUNNING)

_LABEL = phrase("📊 Forecast")
SECONDS = 20
# A run that has begun is played to its end, and a crowd's is long.
_MOST_SECONDS = 120
# Runs between looks at the margins. Each batch is a wait, and `jobs` allows a handler only so many.
_BATCH = 60
_DRAWING_SECONDS = 20
_SEQUEL = "forecast"


class Foresee(Button, verb="forecast"): ...


class NoForecast(Reason):
    ONE_SIDE = phrase("A forecast needs two sides, each with someone who can attack.")
    NO_PARTY = phrase("A forecast needs a party: none of your tables has characters for this game. Players send /join.")
    UNDER_WAY = phrase("I am still working on your last forecast. Ask again once it has come.")


def _begin(request: Request, rules: AnyRuleset, fight: AnyFight) -> None:
    """Start a forecast of the fight as it is now. The sender must be someone whom the bot can write to."""
    require(len(fighting_sides(rules, fight)) > 1, NoForecast.ONE_SIDE)
    require(not sequels.is_waiting(_SEQUEL, request.person.id), NoForecast.UNDER_WAY)
    request.go_on_with(_SEQUEL, {"game": rules.id, "fight": codec.dump_fight(rules, fight)})
    _ = request.own_words
    request.say_to(request.person, _("📊 I have begun the forecast. It takes up to half a minute."))
    if request.tap and not request.private:
        request.respond(_("The GM gets the forecast in private."))


def _work_out(request: Request, game: str, stored: str, fight: AnyFight) -> Forecast:
    """Play batches of runs until the figures are precise, or the runs or the time are used up."""
    tallies: list[Tally] = []
    seconds_left: float = SECONDS
    for start, stop in pairwise([0, *range(FEWEST_RUNS, RUNS, _BATCH), RUNS]):
        shares = (forecasts.Share(game, stored, range(start, stop)[core::CORES], seconds_left) for core in range(CORES))
        done = request.wait_for(jobs.spread(forecasts.play, shares, seconds=_MOST_SECONDS))
        tallies += (each.tally for each in done)
        seconds_left -= max(each.seconds for each in done)
        found = Forecast.of(fight, tallies)
        if found.precise or seconds_left <= 0:
            break
    return found


@feature.sequel(_SEQUEL)
def send(request: Request, details: dict[str, Any]) -> None:
    game, stored = details["game"], details["fight"]
    _, fight = request.words.about(game), codec.load_fight(RULESETS[game], stored)
    found = _work_out(request, game, stored, fight)
    chart = forecast_report.chart(_, fight, found)
    picture = request.wait_for(jobs.compute(work.draw_chart, chart, seconds=_DRAWING_SECONDS))
    cut_short = _("This fight is slow to play: I stopped after {n} s, so the margins are wider.", n=SECONDS)
    note = None if found.precise or found.runs == RUNS else cut_short
    caption = forecast_report.caption(_, RULESETS[game], fight, found, note)
    request.send_photo(request.chat_id, picture, caption)


LOBBY.offers(_LABEL, Foresee(), Row.ACTIONS, order=3)
GM_MENU.offers(_LABEL, Foresee(), Row.ACTIONS, order=3)


@feature.command("forecast", phrase("each side's chances, in private"), who=fight_gm)
def ask(request: Request) -> None:
    _, fight = request.words, request.fight
    payload = f"forecast_{fight.row.id}"
    if request.person.reachable:
        _begin(request, fight.rules, fight.state)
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
    require(not fight.state.ended, Why.ENDED)
    _begin(request, fight.rules, fight.state)


class Against(Button, verb="against_party"):
    table: int


def _tables(view: View, at: AtEncounter) -> list[Table]:
    game = opened(view, at)[1].ruleset
    run = (each.chronicle for each in tables.one_a_chronicle(tables.run_by(view.person)))
    return [each for each in (*run, view.table) if each.ruleset == game and parties.players(each)]


def _draw(view: View, at: AtEncounter) -> Screen:
    _ = view.words
    offered = listed(
        button(", ".join(each.name for each in parties.players(table)), Against(table.id))
        for table in _tables(view, at)
    )
    return Screen([_("Against which party?")], [*grid(offered, most=1), [back(_)]])


CHOOSING = feature.state("forecast_party", AtEncounter, who=owner, draw=_draw, card=SHEET)
CHOOSING.leads(Back, ENCOUNTER)
ENCOUNTER.offers(_LABEL, Foresee(), EncounterRow.ACTIONS)


def _forecast_against(request: Request, at: AtEncounter, table: Table) -> Go:
    encounter = opened(request, at)[1]
    _begin(request, RULESETS[encounter.ruleset], encounter_lobbies.lobby_against(encounter, table, request.dice))
    return ENCOUNTER(at)


@ENCOUNTER.on(Foresee)
def forecast_encounter(request: Request, at: AtEncounter, tapped: Foresee) -> Go:
    found = _tables(request, at)
    require(found, NoForecast.NO_PARTY)
    return CHOOSING(at) if found[1:] else _forecast_against(request, at, found[0])


@CHOOSING.on(Against)
def choose(request: Request, at: AtEncounter, tapped: Against) -> Go:
    return _forecast_against(request, at, find(str(tapped.table), _tables(request, at), lambda each: each.id))

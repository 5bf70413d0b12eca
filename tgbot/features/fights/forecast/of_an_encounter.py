"""An encounter's forecast, against the party of one of its GM's tables."""

from core.refusal import require
from core.rulesets import RULESETS
from tgbot.features.fights.encounters.card import ENCOUNTER, AtEncounter, Row, opened
from tgbot.features.fights.forecast.running import LABEL, Foresee, NoForecast, begin
from tgbot.kit import Back, Button, Feature, Go, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button
from tgbot.services import encounter_lobbies, tables
from tgbot.services.party import Table
from tgbot.table.sheet_card import SHEET

feature = Feature()


class Against(Button, verb="against_party"):
    table: int


def _tables(view: View, at: AtEncounter) -> list[Table]:
    game = opened(view, at)[1].ruleset
    return [each for each in (*tables.run_by(view.person), view.table) if each.ruleset == game and tables.players(each)]


def _draw(view: View, at: AtEncounter) -> Screen:
    _ = view.words
    rows = [
        [button(", ".join(each.name for each in tables.players(table)), Against(table.id))]
        for table in _tables(view, at)
    ]
    return Screen([_("Against which party?")], [*rows, [back(_)]])


CHOOSING = feature.state("forecast_party", AtEncounter, who=owner, draw=_draw, card=SHEET)
CHOOSING.leads(Back, ENCOUNTER)
ENCOUNTER.offers(LABEL, Foresee(), Row.ACTIONS)


def _begin(request: Request, at: AtEncounter, table: Table) -> Go:
    encounter = opened(request, at)[1]
    begin(request, RULESETS[encounter.ruleset], encounter_lobbies.lobby_against(encounter, table, request.dice))
    return ENCOUNTER(at)


@ENCOUNTER.on(Foresee)
def tap(request: Request, at: AtEncounter, tapped: Foresee) -> Go:
    found = _tables(request, at)
    require(found, NoForecast.NO_PARTY)
    return CHOOSING(at) if found[1:] else _begin(request, at, found[0])


@CHOOSING.on(Against)
def choose(request: Request, at: AtEncounter, tapped: Against) -> Go:
    return _begin(request, at, find(str(tapped.table), _tables(request, at), lambda each: each.id))

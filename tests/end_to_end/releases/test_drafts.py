"""The cards that release 0.1 left open are stored anew, in either kind of database."""

import json

import pytest

from tests.releases.dumps import RELEASES, load
from tgbot.app import FEATURES
from tgbot.storage import schema
from tgbot.storage.database import locate, opened
from tgbot.storage.models import Card

pytestmark = pytest.mark.engine

AMBUSH = 95
PLACES = {
    48: "weapons",
    51: "option_values",
    54: "rare_options",
    58: "further_targets",
    75: "targets",
    79: "declaring",
    160: "which",
    166: "settings",
    167: "house_rules",
}


@pytest.fixture
def store(tmp_path):
    return locate(load(RELEASES[0] / "cards.sql", tmp_path), tmp_path)


def test_every_card_gets_a_state_of_today(store):
    with opened(store):
        for card in Card.select():
            state = FEATURES.states[card.place]
            assert card.kind == state.kind.name
            assert isinstance(state.load(card.draft), state.draft)
        assert {card: Card.get_by_id(card).place for card in PLACES} == PLACES


@pytest.mark.parametrize(
    ("draft", "listed"),
    [
        ({"side": "enemies", "spared": [2]}, [1, 3, 4]),
        ({"side": "enemies", "spared": [2], "listed": None}, [1, 3, 4]),
        ({"side": "enemies", "spared": [], "listed": [3]}, [3]),
        ({"side": "enemies", "spared": [], "listed": []}, []),
    ],
    ids=["untouched", "redrawn by 0.2", "ticked under 0.2", "all unticked under 0.2"],
)
def test_an_ambush_in_a_database_of_the_second_release_keeps_its_ticks(store, draft, listed):
    with store.reading() as database:
        schema.migrate(database, "0009_encounters")
        database.execute_sql(f"UPDATE card SET draft = {database.param} WHERE id = {AMBUSH}", [json.dumps(draft)])
    with opened(store):
        assert Card.get_by_id(AMBUSH).draft == {"side": "enemies", "listed": listed}


@pytest.mark.parametrize(
    ("place", "stage", "state", "secretly"),
    [
        ("power", "target", "use_power_targets", False),
        ("power", "risk", "use_declaring", True),
        ("power_in_a_fight", "power", "powers", False),
        ("power_in_a_fight", "values", "option_values", False),
        ("power_in_a_fight", "further_targets", "further_targets", False),
        ("power_in_a_fight", "declaration", "declaring", False),
    ],
)
def test_a_powers_stage_becomes_a_state(store, place, stage, state, secretly):
    draft = {"game": "vampire", "by": {"name": "Anna"}, "stage": stage, "power": "command", "secretly": True}
    with store.reading() as database:
        schema.migrate(database, "0021_search_and_export")
        sql = f"UPDATE card SET place = {database.param}, draft = {database.param} WHERE id = {AMBUSH}"
        database.execute_sql(sql, [place, json.dumps(draft)])
    with opened(store):
        card = Card.get_by_id(AMBUSH)
        loaded = FEATURES.states[card.place].load(card.draft)
        assert (card.place, loaded.power, loaded.secretly) == (state, "command", secretly)

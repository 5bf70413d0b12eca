"""What each release stored still opens, whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.fight import codec
from core.fight.record import replay
from core.rulesets import RULESETS
from tests.one_sheet import read_file
from tests.releases.write import cast
from tgbot.cards import story
from tgbot.games.audience import Audience
from tgbot.i18n.language import Words
from tgbot.parsing import sheet_file
from tgbot.storage.models import Card, Fight, Table

RELEASES = sorted(path.parent for path in (Path(__file__).parents[1] / "releases").glob("*/database.sql"))
HEROES = {"vampire": "Анна <Тень>", "dark_heresy": "Brann"}

# The stand-in has none of the old messages, and says so.
pytestmark = [pytest.mark.rough, pytest.mark.parametrize("game", HEROES)]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def database_url(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{tmp_path / 'old.sqlite3'}"


@pytest.fixture
def old(stage, game):
    gm, anna, groups = cast(stage)
    groups[game].stored.bot_status = "member"
    gm.opens(groups[game])
    return SimpleNamespace(gm=gm, anna=anna, group=groups[game])


def holds(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_database_gives_the_same_record_and_the_same_sheet(release, old, game):
    old.gm.says("/start", old.gm.private)
    old.gm.says("/log", old.group)
    old.anna.says(f"/export {HEROES[game]}", old.anna.private)
    for person, name in (old.gm, "fight"), (old.anna, "sheet"):
        assert holds(
            json.loads(person.private.last.document.data), json.loads((release / f"{game}.{name}.json").read_bytes())
        )


def test_the_unfinished_fight_goes_on_from_its_old_buttons(old, game):
    card = Card.select().join(Fight).join(Table).where(Table.ruleset == game).get()
    label = {"vampire": "Roll", "dark_heresy": "Dodge"}[game]
    (data,) = (button["callback_data"] for row in card.message.keyboard for button in row if label in button["text"])
    old.gm.says("/help")
    assert old.gm.presses(data, old.group.card).text == ""
    assert "🎲" in old.group.text


def test_the_unfinished_fight_can_be_undone_to_its_lobby(old):
    for _ in range(10):
        old.gm.says("/undo")
        if old.group.card.button("Start"):
            return
    pytest.fail(old.group.tail())


def test_the_sheet_imports_unchanged(release, game):
    data = (release / f"{game}.sheet.json").read_bytes()
    imported = read_file(data)
    assert holds(json.loads(sheet_file.write(RULESETS[game], imported.name, imported.sheet)), json.loads(data))


def test_the_record_replays_to_the_stored_fight(release, bot, game):
    replayed = replay(RULESETS, json.loads((release / f"{game}.fight.json").read_bytes())).fight
    stored = codec.load_fight(RULESETS[game], Fight.get(Fight.ruleset == game).state)
    assert replayed.combatants == stored.combatants
    assert replayed.revision == stored.revision == 1


def test_every_kind_of_stored_event_is_still_told(release, game):
    for line in (release / f"{game}.events.jsonl").read_text(encoding="utf-8").splitlines():
        event = codec.load_event(RULESETS[game], json.loads(line))
        assert any(story.log(Audience(Words("en", game), sees_npcs=True), [event])), line

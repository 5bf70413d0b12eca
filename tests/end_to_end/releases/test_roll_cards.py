"""The requests, contests, tasks and Fate buttons that release 0.2 left open are played to their end."""

import json
import lzma
import sqlite3
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from tests.releases.dumps import RELEASES, load
from tests.releases.write_cards import Replay, running_bot
from tgbot.storage.database import locate, opened
from tgbot.storage.models import Card, Entry

# The cards and entries of the Dark Heresy evening.
RESULT, REQUEST, CONTEST, TASK = 31, 35, 38, 39
FATE_ON_BRANNS_REQUEST = """
    INSERT INTO entry (id, table_id, night, ruleset, kind, seen_by, author_id, format, steps, events, narration, words,
        undone, card_id)
    SELECT 100, table_id, night, ruleset, kind, seen_by, author_id, format,
        '[{"do":"fate_on_test","by":"Brann","test":' || json_extract(events, '$[1]') || '}]',
        json_array(
            json('{"event":"DeedNotice","what":"fate_spent","who":{"name":"Brann","npc":false}}'),
            json_set(json_extract(events, '$[1]'), '$.roll', 33, '$.passed', json('true'), '$.degrees', 0)),
        '', '', 0, card_id FROM entry WHERE id = 3;
    UPDATE card SET draft = json_set(draft, '$.seats[0].entries', json('[3, 100]')) WHERE id = 35;
"""


@pytest.fixture(scope="module")
def stored():
    return json.loads(lzma.decompress((RELEASES[1] / "states.json.xz").read_bytes()))


def moment_of(stored, state):
    """The moment at which a card first reached that state, and the database then."""
    moment = next(each for each in stored["moments"] if (each["game"], each["state"]) == ("dark_heresy", state))
    return moment, "\n".join(stored["statements"][at] for at in moment["dump"])


def in_todays_words(card):
    """Release 0.2 wrote "fail, 2 degrees of failure"."""
    return card.text.replace(" of failure", "").replace(" of success", "")


@pytest.fixture
def upgraded(stored, tmp_path):
    """Start the bot on 0.2's database at some moment, after any statements `since`."""
    with ExitStack() as stack:

        def start(state, card_id, since=""):
            moment, dump = moment_of(stored, state)
            path = tmp_path / "bot.sqlite3"
            with closing(sqlite3.connect(path)) as old:
                old.executescript(dump + since)
            stage, dice = stack.enter_context(running_bot(path))
            replay = Replay(stage, dice, path)
            replay.restore(moment)
            gm, brann, ione, *_ = replay.people.values()

            def card():
                shown = Card.get_by_id(card_id).message.telegram_id
                return next(each for each in replay.chat.messages if each.id == shown)

            def taps(person, label):
                return person.taps(label, message=card()).text

            return SimpleNamespace(gm=gm, brann=brann, ione=ione, dice=dice, group=replay.chat, card=card, taps=taps)

        yield start


def test_a_request_keeps_its_rolls_and_is_finished(upgraded):
    old = upgraded("contest", REQUEST, "UPDATE entry SET undone = 1 WHERE id IN (4, 5) OR id > 6;")
    old.taps(old.gm, "Together")
    assert "Brann · against 41 · 🎲 70 → fail" in old.card().text
    assert "⏳ Ione" in old.card().text
    old.dice.next("check", 1, 99, 40)
    old.taps(old.ione, "🎲 Roll")
    old.taps(old.gm, "Roll the rest")
    old.taps(old.brann, "Brann ↻")
    assert "Brann · against 41 · ✨ 🎲 40 → pass" in old.card().text
    assert "🤝 Together: pass" in old.card().text


def test_an_old_roll_button_redraws_the_card_and_the_next_tap_rolls(upgraded):
    old = upgraded("contest", CONTEST)
    before = Entry.select().count()
    assert "Choose again" in old.taps(old.brann, "🎲 Roll")
    assert Entry.select().count() == before
    old.dice.next("check", 1, 99)
    old.taps(old.brann, "🎲 Roll")
    assert "Brann wins" in old.card().text


def test_a_contest_keeps_the_roll_of_a_renamed_side_for_fate(upgraded):
    old = upgraded("task", CONTEST, "UPDATE character SET name = 'Brand' WHERE id = 1;")
    before = in_todays_words(old.card())
    old.taps(old.brann, "Fate")
    assert old.card().text == before
    old.dice.next("check", 1)
    old.taps(old.brann, "Brand")
    assert "Brand wins" in old.card().text


@pytest.mark.long
def test_a_task_keeps_its_progress_and_is_done(upgraded):
    old = upgraded("power", TASK)
    before = old.card()
    old.taps(old.ione, "🎲 Roll")
    assert (old.card().text, old.card().buttons) == (in_todays_words(before), before.buttons)
    old.dice.always(check=1, task=10)
    while old.card().buttons:
        old.taps(old.brann, "🎲 Roll")
    assert old.card().text.endswith("✅ Done")


def test_fate_is_spent_on_a_plain_roll(upgraded):
    old = upgraded("tested", RESULT)
    before = in_todays_words(old.card())
    for _ in range(2):
        old.taps(old.brann, "✨")
    assert old.card().text.startswith(before) and "Fate" in old.card().text
    assert old.card().buttons == []
    assert Entry.select().order_by(Entry.id.desc()).get().amends_id == 2


def test_fate_that_was_spent_stays_on_its_line(upgraded):
    old = upgraded("contest", REQUEST, FATE_ON_BRANNS_REQUEST)
    old.taps(old.gm, "Together")
    assert "Brann · against 41 · ✨ 🎲 33 → pass" in old.card().text


@pytest.mark.engine
def test_either_kind_of_database_is_converted(stored, tmp_path):
    dump = tmp_path / "dump.sql"
    dump.write_text(moment_of(stored, "power")[1] + FATE_ON_BRANNS_REQUEST, encoding="utf-8")
    with opened(locate(load(dump, tmp_path), tmp_path)):
        assert [(each.id, each.amends_id) for each in Entry.select().where(Entry.amends_id > 0)] == [(100, 3)]
        lines = {card: Card.get_by_id(card).draft["lines"] for card in (RESULT, REQUEST, CONTEST, TASK)}
    assert {card: [each["names"] for each in found] for card, found in lines.items()} == {
        RESULT: [{"2": "Brann"}],
        REQUEST: [{"3": "Brann", "100": "Brann"}, {"4": "Ione"}, {"5": "Marl"}, {"6": "Sefa"}],
        CONTEST: [{"12": "Brann"}, {"12": "Cultist"}],
        TASK: [{"14": "Brann"}],
    }

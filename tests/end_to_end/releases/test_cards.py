"""The cards that release 0.1 left open still work, whatever the chat layer looks like now."""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.long_runs import mostly_long
from tests.releases.write_cards import Replay, buttons, running_bot

RELEASE = Path(__file__).parents[2] / "releases" / "0.1"
CARDS = {card["name"]: card for card in json.loads((RELEASE / "cards.json").read_bytes())}
# The help has no single page for the GM any more.
GM_HELP = "1:154:0:gm"
# It now asks what the character does, which can be skipped.
OTHER_ACTION = "1:61:1:move:15:1"


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """One bot serves every card, since starting one costs more than all of a card's taps."""
    database = tmp_path_factory.mktemp("release") / "old.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((RELEASE / "cards.sql").read_text(encoding="utf-8"))
    with running_bot(database) as (stage, dice):
        yield Replay(stage, dice, database)


@pytest.fixture(scope="module")
def out_of_date(replay):
    """What the bot says, in each language, of a button whose card is gone."""
    toasts = set()
    for card in CARDS["lobby"], CARDS["lobby_of_acolytes"]:
        replay.restore(card)
        toasts |= {replay.use({"by": card["users"][0], "data": f"1:999999:{version}:back"})[0] for version in (0, 1)}
    return toasts - {""}


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


def holds(now, then):
    """Later releases may add keys to a step or a sheet."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def same(now, then):
    """No other kind of effect, and none on another row."""
    rows = [{kind: set(each) for kind, each in effect.items() if isinstance(each, dict)} for effect in (now, then)]
    return now.keys() == then.keys() and rows[0] == rows[1] and holds(now, then)


def assert_a_way_forward(replay, action):
    if action["leaves_a_card"]:
        assert replay.live_card(), action
    elif not replay.live_card():
        _, answered = replay.use({"by": action["by"], "typed": "/help"})
        assert answered, action


def assert_offered_again(replay, action):
    """A position is not trusted, so the person chooses again from the redrawn card."""
    card = replay.live_card()
    assert card, action
    again = [each.callback_data for each in buttons(card) if each.text == action["label"]]
    if again and action["effect"]:
        replay.people[action["by"]].presses(again[0], card)
        if action["data"] == OTHER_ACTION:
            replay.finish(action["by"], "done")
        assert same(replay.effect(), action["effect"]), action


def test_every_place_has_a_card():
    assert len({card["place"] for card in CARDS.values()}) == 33


@pytest.mark.parametrize("card", mostly_long(CARDS.values(), but_every=10), ids=CARDS)
def test_an_old_card_does_what_it_did_or_asks_again(replay, out_of_date, card):
    for action in card["actions"]:
        replay.restore(card)
        toast, shown = replay.use(action)
        effect = replay.effect()
        # Where nothing is stored, a toast that the release did not give is the only sign of a refusal.
        refused = toast in out_of_date or (toast and not action["toast"] and not effect)
        as_before = same(effect, action["effect"]) and not refused and (shown or not action["shown"])
        may_redraw = action.get("positional") or action.get("data") == GM_HELP
        assert as_before or (may_redraw and shown and not effect), (action, toast, effect)
        if as_before:
            assert_a_way_forward(replay, action)
        else:
            assert_offered_again(replay, action)
        if then := action.get("then"):
            finished = replay.finish(action["by"], then["verb"])
            allowed = [then["effect"], then.get("untouched", then["effect"])] if as_before else [then["untouched"]]
            assert any(same(finished, each) for each in allowed), (action, finished)


def test_a_fight_with_full_auto_fired_by_again_goes_on(replay):
    """The release scored that burst as one hit, so the stored dice do not replay."""
    card = CARDS["board_after_full_auto_again"]
    replay.restore(card)
    gm = replay.people[card["users"][-1]]
    gm.says("/start", gm.private)
    gm.says("/status", replay.chat)
    assert replay.live_card()
    gm.says("/next")
    assert replay.effect()["steps"][0]["do"] == "next"

    def bursts():
        gm.says("/log", replay.chat)
        steps = json.loads(gm.private.last.document.data)["steps"]
        return sum(step.get("options", {}).get("mode") == "full_auto" for step in steps)

    assert bursts() == 2
    gm.says("/undo")
    gm.says("/undo")
    assert bursts() == 1
    assert replay.live_card()

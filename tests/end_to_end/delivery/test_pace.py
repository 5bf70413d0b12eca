"""Pacing on, against a stand-in that enforces Telegram's limits. Times are on a clock that waiting moves."""

import re
from random import Random

import pytest

from core.rulesets import RULESETS
from tests.busy_table import next_button, open_fight
from tests.faults import Wire

pytestmark = pytest.mark.long


@pytest.fixture
def waits(paced, monkeypatch):
    """Each wait of the pacer's, with whether the group had buttons during it."""
    clock, noted = paced.stage.world.clock, []

    def skip(seconds, skip=clock.skip):
        noted.append((seconds, any(message.buttons for message in paced.group.messages[-4:])))
        skip(seconds)

    monkeypatch.setattr(clock, "skip", skip)
    return noted


@pytest.mark.parametrize("game", RULESETS)
def test_a_table_that_taps_every_three_seconds_is_slowed_evenly_and_never_frozen(paced, waits, game):
    open_fight(game, paced.gm, [paced.anna, paced.boris], paced.group)
    random, toasts = Random(1), []
    while paced.group.writes < 100:
        paced.stage.world.clock.skip(3)
        waits.clear()
        card = paced.group.card
        toast = paced.gm.presses(next_button(card, random).callback_data, card).text
        waited = sum(seconds for seconds, _ in waits)
        assert waited <= 6
        assert all(had_buttons for _, had_buttons in waits)
        toasts += [(int(seconds), waited) for seconds in re.findall(r"changes in (\d) s", toast)]
        assert toast or waited < 2.5
    assert toasts
    assert all(abs(said - waited) < 1 for said, waited in toasts)
    assert paced.stage.refused == []


def test_a_quiet_group_gets_a_result_and_its_card_at_once_and_deletions_are_free(paced, waits):
    open_fight("vampire", paced.gm, [paced.anna], paced.group)
    paced.stage.world.clock.skip(120)
    waits.clear()
    paced.gm.says("/status")
    paced.gm.says("/status")
    paced.gm.taps("Next turn")
    assert waits == []


def test_tapping_as_fast_as_possible_draws_no_429(paced):
    open_fight("vampire", paced.gm, [paced.anna], paced.group)
    for _ in range(35):
        paced.gm.taps("Next turn")
    assert paced.group.writes > 70
    assert paced.stage.refused == []


def test_a_restart_in_the_middle_of_a_volley_loses_and_repeats_nothing(paced):
    gm, group, stage = paced.gm, paced.group, paced.stage
    paced.anna.says("/new dh Wall", paced.anna.private)
    paced.anna.says("wounds 200, toughness 90, power armour, automatic")
    gm.says("/fight dh", group)
    paced.anna.taps("Join", group)
    gm.says("/npc cultist 40")
    paced.dice.order("Cultist 1", "Wall")
    paced.dice.always(attack=1, damage=5, reaction=99)
    for label in "Group", "Start", "All attack":
        gm.taps(label)

    card, written = group.card, stage.loop.create_future()
    wire = Wire(stage.standin)
    wire.watch = lambda method, result: method == "editMessageText" and not written.done() and written.set_result(None)
    wire.plan("sendMessage", lambda call: stage.loop.create_future())
    stage.people.tap(gm.user, card.stored, card.button("Roll").callback_data)
    stage.loop.run_until_complete(written)
    told, rolled = group.text.count("⚔️ Cultist"), paced.dice.rolled
    paced.bot.restart()
    stage.wait()
    assert 0 < told < group.text.count("⚔️ Cultist")
    assert re.findall(r"⚔️ Cultist (\S+) →", group.text) == ["1–40", *map(str, range(1, 41))]
    assert paced.dice.rolled == rolled
    assert "Wall's turn" in group.last.text
    gm.taps("Next turn")
    assert "Round 2" in group.last.text


def test_a_flood_from_one_person_is_dropped_with_one_warning_and_others_are_served(paced):
    stage, dice, gm, anna, group = paced.stage, paced.dice, paced.gm, paced.anna, paced.group
    for _ in range(500):
        stage.people.write(anna.user, group.stored, "/roll d6")
    gm.says("/fight")
    answers = [message.text for message in group.messages if message.from_bot]
    assert dice.rolled < 20
    assert sum("too fast" in each for each in answers) in (1, 2)
    assert group.card.button("Join")


def test_a_command_every_three_seconds_is_never_too_fast(paced):
    stage = paced.stage
    for _ in range(80):
        stage.people.write(paced.gm.user, paced.group.stored, "/roll d6")
        stage.world.clock.skip(3)
    stage.wait()
    assert paced.group.text.count("🎲") == 80

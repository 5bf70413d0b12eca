"""The flows that the games share, played in each of them."""

import json
import re
from types import SimpleNamespace

import pytest

from core.fight.contract import Move
from core.fight.record import replay
from core.fight.turns import Next
from core.rulesets import RULESETS
from tests.scenes import scene
from tgbot.playground.standin.users import BOT

VAMPIRE = SimpleNamespace(
    game="vampire", npc="elder", target="Elder 1", sheet="dexterity 3, firearms 2, willpower 5, pistol, sword",
    gun="pistol", modifier="+1", dice={"attack": 8, "soak": 9},
)  # fmt: skip
DARK_HERESY = SimpleNamespace(
    game="dh", npc="cultist", target="Cultist 1", sheet="bs 40, ws 40, autogun, lasgun, sword",
    gun="lasgun", modifier="+10", dice={"attack": 11, "damage": 1, "reaction": 99},
)  # fmt: skip
both_games = pytest.mark.parametrize("duel", [VAMPIRE, DARK_HERESY], ids=["vampire", "dh"], indirect=True)
dark_heresy = pytest.mark.parametrize("duel", [DARK_HERESY], ids=["dh"], indirect=True)


@scene
def duel(request, table, dice):
    """Anna's turn, against one NPC."""
    duel = SimpleNamespace(**vars(table), **vars(request.param))
    duel.anna.says(f"/new {duel.game} Anna", duel.anna.private)
    duel.anna.says(duel.sheet)
    duel.gm.says("/start", duel.gm.private)
    duel.gm.says(f"/fight {duel.game}", duel.group)
    duel.anna.taps("Join", duel.group)
    duel.gm.says(f"/npc {duel.npc}")
    dice.order("Anna", duel.target)
    dice.always(**duel.dice)
    if duel.game == "vampire":
        duel.gm.says("/effect elder stunned")
    duel.gm.taps("Start")
    return duel


def recorded_attacks(duel):
    """The record must replay, too."""
    duel.gm.says("/log", duel.group)
    record = json.loads(duel.gm.private.last.document.data)
    replay(RULESETS, record)
    return [step for step in record["steps"] if step["do"] == "attack"]


def again(duel):
    duel.gm.says(f"/heal {duel.target} 20")
    if not duel.group.card.button("Again"):
        duel.gm.taps("Next round")
    duel.anna.taps("Again")


def results(duel):
    return [each.text[each.text.index("⚔️ Anna →") :] for each in duel.group.messages if "⚔️ Anna →" in each.text]


@both_games
@pytest.mark.parametrize("melee", [False, True])
def test_again_repeats_the_sum_and_replays(duel, melee):
    duel.anna.says(f"/attack {duel.target} {'sword' if melee else duel.gun} {duel.modifier}")
    again(duel)
    first, second = (each.splitlines()[:2] for each in results(duel))
    assert first == second
    assert ("Aim 10" in second[1]) == (duel.game == "dh")
    first, second = recorded_attacks(duel)
    assert first["options"] == second["options"]


@dark_heresy
def test_full_auto_by_again_scores_a_hit_for_each_degree(duel):
    for label in duel.target, "Weapon", "Autogun", "Standard", "Full auto", "Roll":
        duel.anna.taps(label)
    again(duel)
    assert ["Cultist 1: 5 hits" in each for each in results(duel)] == [True, True]
    assert len(recorded_attacks(duel)) == 2


@both_games
def test_undo_takes_back_an_attack(duel):
    for label in duel.target, duel.modifier, "Roll":
        duel.anna.taps(label)
    duel.gm.taps("Undo")
    assert "Anna's turn" in duel.group.card.text
    assert recorded_attacks(duel) == []


@both_games
@pytest.mark.parametrize("step", ["sheet", "ruling", "spending"])
def test_another_persons_step_keeps_a_half_made_attack(duel, step):
    duel.boris.says(f"/new {duel.game} Boris", duel.boris.private)
    duel.boris.says(duel.sheet)
    duel.boris.says("/join", duel.group)
    if "Anna's turn" not in duel.group.card.text:
        duel.gm.taps("Next turn")
    for label in duel.target, duel.modifier:
        duel.anna.taps(label)
    if step == "sheet":
        duel.boris.says("knife", duel.boris.private)
    elif step == "ruling":
        duel.gm.says("/damage boris 1")
    else:
        duel.boris.says("/roll wits wp" if duel.game == "vampire" else "/roll agility")
    assert step != "ruling" or "Boris" in duel.group.card.text
    duel.anna.taps("Roll")
    assert [attack["options"]["modifier"] for attack in recorded_attacks(duel)] == [int(duel.modifier)]


@both_games
def test_a_half_made_attack_goes_once_its_target_does(duel):
    duel.anna.taps(duel.target)
    duel.gm.follows(f"https://t.me/{BOT.username}?start=gm_1")
    for label in "GM", duel.target, "Fled":
        duel.gm.taps(label)
    assert "Anna's turn" in duel.group.card.text
    assert not duel.group.card.button("Roll")


@both_games
def test_a_players_status_leaves_the_gms_menu_open(duel):
    duel.gm.taps("GM")
    duel.anna.says("/status")
    assert duel.group.last.text.startswith("Round 1")
    assert duel.group.card.button("Add NPC")


@both_games
def test_a_move_added_to_the_list_does_not_change_what_an_open_button_means(duel, monkeypatch):
    duel.anna.taps("More…")
    rules = RULESETS["vampire" if duel.game == "vampire" else "dark_heresy"]
    moves = rules.moves
    monkeypatch.setattr(rules, "moves", lambda fight, who: [Move(("first",), Next()), *moves(fight, who)])
    duel.anna.taps("Aim")
    if duel.game == "dh":
        duel.anna.taps("+10")
    assert "Anna takes aim" in duel.group.text


@pytest.mark.parametrize("distance", ["", "10m", "900m"])
@pytest.mark.parametrize(("game", "hero", "npc"), [("vampire", "Lucien", "Thug"), ("dh", "Brann", "Ganger")])
def test_a_turns_card_has_seven_buttons_besides_targets_with_next_round_and_undo(
    table, dice, game, hero, npc, distance
):
    gm, group = table.gm, table.group
    gm.says(f"/fight {game}")
    table.anna.taps(hero)
    gm.says(f"/npc {npc} 4 {distance}")
    gm.taps("Group")
    gm.taps("Start")
    # Every attack misses, so that nobody is asked or falls. The second round has Again.
    dice.always(attack=2 if game == "vampire" else 90)
    for turn in range(10):
        card = group.card
        targets = [each for each in card.buttons if re.fullmatch(rf"\W*({hero}|{npc} \d)( · \d+ m)?", each)]
        # Fate's offer to roll a miss again belongs to the turn before.
        others = [each for each in card.buttons if each not in targets and "Fate" not in each]
        assert len(others) <= 7, card
        assert {"⏩ Next round", "↩️ Undo"} <= set(others)
        if turn < 5 and distance != "900m":
            gm.taps(targets[0])
            gm.taps("Roll")
        if group.card.text.split("\n")[0] == card.text.split("\n")[0]:
            gm.taps("Next turn")

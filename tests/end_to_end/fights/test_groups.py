"""Four acolytes against twelve cultists and a leader."""

import json
from types import SimpleNamespace

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS
from tests.scenes import scene

ACOLYTES = ("Brann", "Ione", "Marl", "Sefa")


@scene
def cult(stage, dice):
    gm, *players = (stage.person(name) for name in ("Greg", "A", "B", "C", "D"))
    group = stage.group(gm, *players)
    gm.adds_bot(group)
    gm.says("/fight dh")
    for player, acolyte in zip(players, ACOLYTES, strict=True):
        player.taps(acolyte)
    gm.says("/npc cultist 12")
    gm.says("/npc leader")
    gm.taps("Group: Cultist ×12")
    for name, face in zip((*ACOLYTES, "Cultist 1", "Cult leader 1"), (10, 8, 8, 7, 4, 2), strict=True):
        dice.next(f"initiative:{name}", face)
    gm.taps("Start")
    return SimpleNamespace(gm=gm, players=players, group=group)


def pass_to_the_cultists(cult):
    for player in cult.players:
        player.taps("Next turn")


def test_a_group_has_one_roll_and_one_line(cult):
    assert "7 Cultist ×12\n" in cult.group.text
    cult.gm.says("/damage cultist 3 30")
    assert "7 Cultist ×12 — 1, 2, 4–12: unhurt; 3: 💀 dead" in cult.group.card.text


def test_a_round_against_thirteen_stays_within_the_budgets(stage, cult, dice):
    dice.always(attack=10, damage=1, reaction=2)
    writes = cult.group.writes
    for number, player in enumerate(cult.players, 1):
        player.taps(f"Cultist {number}")
        player.taps("Roll")
    inputs = stage.inputs
    for label in "All attack (12)", "Spread", "Roll":
        cult.gm.taps(label)
    assert stage.inputs - inputs == 3
    for player in cult.players:
        assert player.taps("Dodge").text == ""
    assert cult.group.messages[-2].html.partition("<blockquote")[2].count("⚔️ Cultist") == 12
    assert "↪️ Outcome: Cultist 1 → Brann\n🎲 Brann, Dodge" in cult.group.messages[-2].text
    for label in "Brann", "Roll":
        cult.gm.taps(label)
    assert cult.group.card.text.startswith("Round 2")
    assert cult.group.writes - writes == 23


def test_taking_the_hit_answers_for_the_whole_volley(cult, dice):
    pass_to_the_cultists(cult)
    dice.always(attack=10, damage=1)
    for label in "All attack", "Brann", "Knife", "Roll":
        cult.gm.taps(label)
    cult.players[0].taps("Take the hit")
    assert "Cult leader 1's turn" in cult.group.card.text


def test_a_volley_is_a_line_a_target_and_each_outcome_goes_to_its_own_attack(cult, dice):
    pass_to_the_cultists(cult)
    dice.always(attack=10, damage=1, dodge=1)
    for label in "All attack", "Spread", "Roll":
        cult.gm.taps(label)
    while not cult.group.card.button("Next turn"):
        cult.gm.taps(cult.group.card.rows[-2][-1])
    brief, detail = cult.group.messages[-2].html.split("<blockquote expandable>")
    assert "⚔️ Cultist 1, 5, 9 → <b>Brann</b>: no damage, no damage, no damage" in brief
    assert detail.count("⚔️") == 12


@pytest.mark.long
def test_reinforcements_continue_the_numbers_and_join_their_group_then_a_chase_and_the_log(cult):
    pass_to_the_cultists(cult)
    cult.gm.says("/npc cultist 3")
    assert "Joining the fight: Cultist 13, Cultist 14, Cultist 15." in cult.group.card.text
    assert cult.group.card.button("All attack (15)")
    for label in "All attack", "Spread", "Roll":
        cult.gm.taps(label)
    while not cult.group.card.button("Next turn"):
        cult.gm.taps(cult.group.card.rows[-2][-1])
    for label in "More…", "Move", "Run", "Undo", "More…", "Move", "Run", "More…", "Move", "Run":
        cult.gm.taps(label)
    assert "Cult leader 1 — unhurt · running\n" in cult.group.card.text
    assert "running · 18 m" in cult.group.card.text.splitlines()[1]
    for label in "GM", "1/2 ›", "Cult l… 1", "Fled", "GM", "End fight", "Log":
        cult.gm.taps(label)
    assert cult.group.text.count("Cult leader 1 runs.") >= 2
    cult.gm.follows(cult.gm.taps("Open the private chat").url)
    fight = replay(RULESETS, json.loads(cult.gm.private.last.document.data)).fight
    assert (fight.ended, fight.round, len(fight.combatants)) == (True, 2, 20)
    assert fight.named("Cult leader 1").sheet.stance.metres == 18


def test_a_lone_enemy_need_not_be_chosen(cult):
    for acolyte in ACOLYTES[1:]:
        for label in "GM", acolyte, "Fled":
            cult.gm.taps(label)
    cult.players[0].taps("Next turn")
    cult.gm.taps("All attack")
    assert cult.group.card.button("Roll")


def test_leaving_is_no_escape_from_the_blow_in_question(cult, dice):
    pass_to_the_cultists(cult)
    dice.always(attack=10, damage=5)
    for label in "All attack", "Spread", "Roll":
        cult.gm.taps(label)
    first = cult.players[0]
    first.says("/sheet", first.private)
    for label in "More…", "Leave the fight":
        first.taps(label)
    assert "Brann takes the hit" in cult.group.text
    assert "Ione decides" in cult.group.card.text
    assert first.private.card.button("Recover")

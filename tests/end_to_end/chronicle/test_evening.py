"""The GM's rulings, slow tables, and the nights between fights."""

import json

import pytest

from core.fight.record import replay
from core.rulesets import RULESETS

pytestmark = pytest.mark.engine


def sheet_of(person):
    person.says("/sheet", person.private)
    return person.private.card.text


def test_an_alley_ambush_leaves_one_staked_and_one_in_torpor_and_the_next_night_heals(lobby, dice):
    gm, anna, boris, group = lobby.gm, lobby.anna, lobby.boris, lobby.group
    anna.says("humanity 7, willpower 3", anna.private)
    gm.says("/npc hunter 1 Crane")
    dice.always(notice=2, attack=8, soak=2)
    for label in "Ambush", "Players", "Start":
        gm.taps(label)
    gm.says("/attack anna knife")
    gm.says("/attack anna knife")
    dice.order("Crane", "Anna", "Thug 1", "Thug 2", "Boris")
    for label in "Boris", "Weapon", "Stake", "At the heart", "Roll":
        gm.taps(label)
    assert "Boris takes a stake through the heart" in group.text
    gm.says("/end")
    assert "Of wounds, until the GM says. Usually 2 weeks." in sheet_of(anna)
    assert "Staked, until" in sheet_of(boris)

    for label in "Recover", "Pull the stake":
        boris.taps(label)
    for label in "Recover", "Wake from torpor", "Go ahead":
        anna.taps(label)
    gm.says("/damage boris 1 aggravated")
    gm.says("/rest")
    assert "Anna: XXXXXX· −5🎲 🩸10/10 → unhurt 🩸3/10\nBlood: 3 after healing, 9 without" in group.card.text
    assert "Boris: *XXX··· −2🎲 🩸10/10 → unhurt 🩸1/10" in group.card.text
    assert "Crippled" in sheet_of(anna)
    assert "Only the GM" in anna.taps("Confirm", group).text
    preview = group.card
    gm.taps("Confirm")
    assert "out of date" in gm.taps("Confirm", message=preview).text
    assert "unhurt 🩸3/10" in sheet_of(anna)
    for label in "Recover", "Feed: 7":
        anna.taps(label)
    assert "🩸10/10" in anna.private.card.text


def test_a_fight_by_post_in_a_topic_survives_a_vanished_player_a_wrong_tap_and_a_week(stage, dice, clock):
    gm, anna, boris = (stage.person(name) for name in ("Greg", "Ann", "Bob"))
    forum = stage.group(gm, anna, boris, forum=True)
    gm.adds_bot(forum)
    topic = forum.topic("The alley")
    gm.says("/fight")
    anna.taps("Nadia")
    boris.taps("Yara")
    gm.says("/npc ghoul")
    dice.order("Nadia", "Yara", "Ghoul 1")
    gm.taps("Start")
    dice.always(attack=2, soak=2)
    dice.next("attack", 8, 8)
    for label in "More…", "Other target", "Yara", "Roll":
        anna.taps(label)
    for label in "GM", "Nudge":
        gm.taps(label)
    assert f'tg://user?id={boris.id}">Bob</a>, the table is waiting for Yara' in topic.last.html
    for label in "Next turn", "Next turn", "Undo", "Undo", "Undo":
        gm.taps(label)
    assert "Yara — unhurt" in topic.card.text
    for label in "GM", "Yara", "Away":
        gm.taps(label)

    clock.skip(7 * 24 * 3600)
    old_card = topic.card
    chatter = anna.says("Sorry, everyone. I'm back.")
    anna.taps("Ghoul 1")
    anna.taps("Roll")
    result = topic.messages[-2]
    assert result.id > chatter.id
    assert "Nadia → Ghoul 1" in result.text
    assert "Ghoul 1's turn" in topic.last.text
    assert [each.buttons for each in topic.messages if each.buttons] == [["⏰ Reminders"], topic.last.buttons]
    assert "moved on" in gm.taps("Next turn", message=old_card).text
    boris.says("/join")
    assert "Yara is back" in topic.card.text
    assert len(forum.messages) == 1
    # Telegram refuses to delete a card that old, which then only loses its buttons.
    assert [each.method for each in stage.refused] == ["deleteMessage"]
    stage.refused.clear()


@pytest.mark.parametrize("holder", ["Anna", "Boris", "Thug 2"])
def test_a_one_round_effect_costs_exactly_one_turn_wherever_its_holder_acts(fight, holder):
    fight.gm.says(f"/effect {holder} stunned 1")
    turns = []
    for _ in range(7):
        turns.append(fight.group.card.text.split("'s turn")[0].rpartition("· ")[2])
        fight.gm.taps("Next turn")
    assert turns.count(holder) == 1
    assert "Round 3 · Anna's turn" in fight.group.card.text


def test_a_named_effect_modifies_the_sum_until_it_runs_out_or_is_lifted(fight):
    fight.gm.says("/effect anna <Holy> water 2 +2")
    assert "<Holy> water +2 (2 turns)" in fight.group.card.text
    fight.anna.taps("Thug 1")
    assert "+ <Holy> water 2 = 9 dice" in fight.group.card.text
    fight.gm.says("/effect anna holy 0")
    assert "= 7 dice" in fight.group.card.text


@pytest.mark.parametrize(
    ("taps", "shown"),
    [
        (("Thug 1", "Remove"), "Thug 1 leaves the fight"),
        (("Thug 1", "Fled"), "Thug 1 — fled"),
        (("Thug 2", "Order", "first"), "Thug 2 now goes first"),
        (("Thug 1", "Side", "Players"), "changes sides"),
        (("Boris", "Damage", "Aggravated", "2"), "Boris — **····· −1🎲"),
        (("Boris", "Fire, sun", "Fire", "2 levels", "7"), "fire 2"),
        (("Boris", "Condition", "Penalty", "2", "1 turn"), "penalty −2 (1 turn)"),
        (("Add NPC", "Cop"), "Cop 1 joins the fight"),
    ],
)
def test_every_ruling_is_a_step_that_undo_takes_back(fight, taps, shown):
    before = fight.group.card
    for label in "GM", *taps:
        fight.gm.taps(label)
    assert shown in fight.group.text
    fight.gm.taps("Undo")
    assert fight.group.card.text.endswith(before.text)


def test_blood_buys_strength_and_celerity_buys_a_second_action(fight, dice):
    dice.always(attack=2)
    fight.anna.says("celerity 1, willpower 2", fight.anna.private)
    fight.anna.opens(fight.group)
    for label in "More…", "Raise", "Dexterity", "More…", "Celerity", "Thug 1", "Willpower":
        fight.anna.taps(label)
    assert "Dexterity 4 + Firearms 2 + pistol 2 + Willpower 3 = 11 dice" in fight.group.card.text
    fight.anna.taps("Roll")
    fight.anna.taps("Again")
    assert "= 8 dice" in fight.group.messages[-2].text
    assert "Boris's turn" in fight.group.card.text
    fight.gm.says("/end")
    assert all(each in sheet_of(fight.anna) for each in ("🩸8/10", "Willpower 1/2", "Dex ●●● "))


def test_the_gm_runs_their_own_npc_under_an_alias_from_private(fight, dice):
    gm, group = fight.gm, fight.group
    gm.says("/new vampire Prince Orsini", gm.private)
    gm.says("strength 5, melee 4, sword")
    for label in "More…", "NPC template":
        gm.taps(label)
    gm.taps("GM", group)
    gm.follows(gm.taps("Private screen").url)
    dice.next("initiative:The stranger", 10)
    gm.says("/npc prince 1 The stranger")
    for label in "GM", "The stranger":
        gm.taps(label)
    assert "Str ●●●●●" in gm.private.card.text
    gm.says("/next")
    gm.taps("Next turn")
    gm.taps("Anna")
    assert "Strength 5 + Melee 4 + sword 3" in gm.private.card.text
    gm.taps("Roll")
    assert "The stranger → Anna · sword\npool 12 − Defense 2" in group.text
    assert "Orsini" not in group.text


def test_a_former_gm_loses_the_private_screen(fight):
    message = fight.boris.says("/help")
    fight.gm.says("/gm", reply_to=message)
    fight.boris.says("/status")
    fight.boris.taps("GM")
    url = fight.boris.taps("Private screen").url
    fight.boris.follows(url)
    screen = fight.boris.private.card
    fight.gm.says("/gm", reply_to=message)
    assert "Your own screen" not in fight.boris.private.text
    assert "out of date" in fight.boris.taps("More…", message=screen).text
    fight.anna.follows(url)
    assert "Only the GM" in fight.anna.private.last.text


def test_the_gm_reads_the_tables_sheets_and_brings_in_a_late_player(lobby, dice):
    lobby.boris.taps("Leave")
    for label in "Start", "Start without them", "GM", "Add NPC", "Boris":
        lobby.gm.taps(label)
    assert "Boris joins the fight" in lobby.group.text
    lobby.gm.says("/sheets", lobby.gm.private)
    lobby.gm.taps("Anna")
    assert "Firearms" in lobby.gm.private.card.text
    assert lobby.gm.private.card.buttons == ["✅ Approve", "🖼 Picture", "‹ All sheets"]


def test_settings_change_the_next_fight_and_open_npcs_at_once(fight, dice):
    gm, group = fight.gm, fight.group
    gm.says("/settings")
    assert "already a fight" in gm.taps("Dark Heresy").text
    gm.taps("House rules")
    old_dice = group.card.buttons[0]
    assert "Only the GM" in fight.anna.taps(old_dice).text
    for label in old_dice, "Back", "Open NPCs", "Done":
        gm.taps(label)
    fight.anna.taps("Thug 1")
    assert "92% to hit · 92% to wound" in group.card.text
    gm.says("/end")
    gm.says("/fight")
    gm.says("/log")
    gm.follows(gm.taps("Open the private chat").url)
    assert json.loads(gm.private.last.document.data)["house_rules"]["attack_dice"] == "old"


def test_the_record_leaves_out_what_was_undone_and_only_the_gm_gets_it(fight, dice):
    dice.always(attack=8)
    fight.gm.says("/start", fight.gm.private)
    fight.anna.says("/attack thug 1")
    fight.gm.taps("Undo", fight.group)
    fight.anna.says("/attack thug 2 knife\nFor the prince!")
    fight.anna.says("/log")
    assert "Round 1\nFor the prince!\n\n⚔️ Anna → Thug 2" in fight.group.last.text
    assert not any(message.document for message in fight.anna.private.messages + fight.gm.private.messages)
    fight.gm.says("/log")
    record = json.loads(fight.gm.private.last.document.data)
    assert [step["do"] for step in record["steps"]] == ["start", "attack"]
    outcome = replay(RULESETS, record).outcome()
    assert outcome["turn"] == "Boris"
    assert [outcome["combatants"][name]["damage"]["lethal"] for name in ("Thug 1", "Thug 2")] == [0, 2]


def test_acolytes_rest_and_reload(table, dice):
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.gm.says("/npc citizen")
    dice.order("Brann", "Citizen 1")
    dice.always(attack=90)
    table.gm.says("/begin")
    table.anna.says("/attack citizen")
    table.anna.taps("Fate re-roll")
    for command in "/end", "/damage brann 5", "/rest day":
        table.gm.says(command)
    assert "❤️9/14 ✨1 → ❤️12/14 ✨2" in table.group.card.text
    table.gm.taps("A day on the move")
    assert "→ ❤️10/14" in table.group.card.text
    assert "autogun 29/30" in sheet_of(table.anna)
    for label in "Recover", "Reload", "Back":
        table.anna.taps(label)
    assert "autogun 30/30" in table.anna.private.card.text

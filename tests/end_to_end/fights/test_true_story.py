"""The chat, the card and the log say what happened, and no more."""

import re
from types import SimpleNamespace

import pytest

from tests.scenes import scene


def standing(chat):
    """What the chat says, less whatever is struck through."""
    return "\n".join(re.sub(r"(?m)^<s>.*</s>$", "", message.html) for message in chat.messages)


def log_of(table):
    table.anna.says("/log", table.group)
    return table.group.last.text


@scene
def burning(table, dice):
    """Round 1. A burning cultist has gone first, and Brann is the last to act."""
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.gm.says("/npc cultist")
    dice.order("Cultist 1", "Brann")
    dice.always(fire=1, panic=1, damage=1, reaction=100)
    table.gm.taps("Start")
    table.gm.says("/effect Cultist 1 on fire")
    table.gm.taps("Next turn")
    return table


@scene
def willed(fight):
    """Anna has three points of Willpower to spend."""
    fight.anna.says("willpower 3", fight.anna.private)
    fight.anna.opens(fight.group)
    return fight


def miss_and_roll_again(table, dice):
    dice.next("attack", 88, 77)
    for label in "Cultist 1", "Roll", "Fate re-roll":
        table.anna.taps(label)


def test_a_fate_reroll_strikes_out_what_it_rewound(burning, dice):
    miss_and_roll_again(burning, dice)
    assert burning.group.text.count("⚔️ Brann → Cultist 1") == 2
    assert standing(burning.group).count("⚔️ Brann → Cultist 1") == 1
    assert standing(burning.group).count("Cultist 1 burns") == 1
    log = log_of(burning)
    assert [log.count(each) for each in ("Round 2", "Cultist 1 burns", "⚔️ Brann", "88", "77")] == [1] * 5


def test_undoing_a_fate_reroll_brings_the_first_roll_back(burning, dice):
    miss_and_roll_again(burning, dice)
    burning.gm.taps("Undo")
    assert "<b>88</b> → <b>miss" in standing(burning.group)
    assert "77" not in standing(burning.group)
    log = log_of(burning)
    assert [log.count(each) for each in ("Round 2", "Cultist 1 burns", "88", "77")] == [1, 1, 1, 0]


def test_again_names_the_options_that_it_repeats(willed, dice):
    dice.always(attack=2)
    for label in "Thug 1", "Point-blank", "+1", "Willpower", "Roll":
        willed.anna.taps(label)
    willed.gm.taps("Next round")
    assert "↻ Again: Thug 1 · Point-blank · +1" in willed.group.card.buttons
    assert "↻" not in willed.group.card.text


@pytest.mark.parametrize(
    ("target", "label"),
    [
        ("Old watchman 7", "↻ Again: Old watchman 7"),
        ("Sergeant of the harbour night watch", "↻ Again"),
    ],
)
def test_again_never_cuts_its_targets_name(fight, dice, target, label):
    dice.always(attack=2)
    fight.gm.says(f"/npc cop 1 {target}")
    fight.anna.says(f"/attack {target}")
    fight.gm.taps("Next round")
    if "Anna's turn" not in fight.group.card.text:
        fight.gm.taps("Next turn")
    assert label in fight.group.card.buttons
    assert (f"↻ Again: pistol → {target}" in fight.group.card.text) == (target not in label)


def test_options_too_long_for_the_button_are_on_the_card(burning, dice):
    dice.always(attack=88)
    for label in "Cultist 1", "Standard", "Full auto", "Normal", "Short", "−10", "Roll":
        burning.anna.taps(label)
    burning.gm.taps("Next turn")
    assert "↻ Again: autogun → Cultist 1 · Full auto · Short range · −10" in burning.group.card.text
    assert burning.group.card.button("Again")


def test_choosing_a_weapon_keeps_the_options_that_still_apply(willed):
    for label in "Thug 1", "Point-blank", "Willpower", "+1", "Weapon", "Pistol":
        willed.anna.taps(label)
    assert {"☑ Point-blank", "☑ Willpower"} <= set(willed.group.card.buttons)
    for label in "Weapon", "Knife":
        willed.anna.taps(label)
    assert "☑ Willpower" in willed.group.card.buttons
    assert "modifier 1" in willed.group.card.text
    assert "point-blank" not in willed.group.card.text.lower()


def test_the_declaration_shows_a_players_willpower_and_not_a_secret_npcs(willed, dice):
    dice.always(attack=2)
    willed.anna.taps("Thug 1")
    assert "Willpower left: 3" in willed.group.card.text
    for label in "Willpower", "Roll":
        willed.anna.taps(label)
    willed.boris.taps("Next turn")
    willed.gm.taps("Anna")
    assert "Willpower" not in willed.group.card.text
    for label in "Back", "Next round", "Thug 1":
        willed.gm.taps(label)
    assert "Willpower left: 2" in willed.group.card.text


def test_a_volleys_question_counts_every_hit_that_the_answer_covers(table, dice):
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.gm.says("/npc cultist 5")
    table.gm.taps("Group")
    dice.order("Cultist 1", "Brann")
    dice.always(attack=10, damage=1)
    for label in "Start", "All attack", "Knife", "Roll":
        table.gm.taps(label)
    assert "Brann: 5 hits in this volley. React?" in table.group.card.text
    table.anna.taps("Take the hit")
    assert table.group.text.count("\n\n↪️ Outcome") == 5


@pytest.fixture(params=["supergroup", "basic group", "topic", "private"])
def declared(request, stage, dice):
    """An attack that waits for Roll, in each kind of chat."""
    gm = stage.person("Greg")
    chat = gm.private
    if request.param != "private":
        chat = stage.group(gm, forum=request.param == "topic", supergroup=request.param != "basic group")
        gm.adds_bot(chat)
    elsewhere = chat if request.param == "topic" else stage.person("Ann").private
    chat = chat.topic("Fights") if request.param == "topic" else chat
    gm.says("/fight vampire", chat)
    gm.taps("Nadia")
    gm.says("/npc thug")
    dice.order("Nadia", "Thug 1")
    gm.taps("Start")
    gm.taps("Thug 1")
    for _ in range(3):
        elsewhere.members[0].says("/roll 1", elsewhere)
    return SimpleNamespace(gm=gm, chat=chat, card=chat.card)


def rolls_in_place(declared):
    declared.gm.taps("Roll", message=declared.card)
    return any(each.id == declared.card.id for each in declared.chat.messages)


def test_a_card_near_the_bottom_turns_into_the_result(declared):
    declared.gm.says("/roll 1", declared.chat)
    assert rolls_in_place(declared)


@pytest.mark.parametrize("command", ["/roll 1", "/damage"])
def test_a_buried_card_gives_way_to_a_new_result(declared, command):
    """The bot's own replies bury it too, and so does a command that was refused."""
    declared.gm.says(command, declared.chat)
    declared.gm.says(command, declared.chat)
    assert not rolls_in_place(declared)
    assert "⚔️ Nadia → Thug 1" in declared.chat.messages[-2].text


def test_talk_that_the_bot_cannot_see_buries_a_card_in_a_supergroup(fight):
    fight.anna.taps("Thug 1")
    card = fight.group.card
    fight.boris.says("Get him!")
    fight.boris.says("/roll 1")
    assert not rolls_in_place(SimpleNamespace(gm=fight.anna, chat=fight.group, card=card))


def test_frenzy_hides_the_wound_penalty_that_it_lifts(fight):
    fight.gm.says("/damage Anna 2 lethal")
    assert "Anna — XX····· −1🎲" in fight.group.card.text
    fight.gm.says("/effect Anna frenzy")
    assert "Anna — XX····· Hurt 🩸" in fight.group.card.text
    fight.gm.says("/damage Anna 2 lethal")
    assert "−2" not in fight.group.text


def test_the_recap_counts_the_rounds_played_and_shows_only_what_lasts(fight):
    fight.gm.says("/effect Anna blessed")
    fight.anna.taps("Next turn")
    for label in "More…", "Dodge":
        fight.boris.taps(label)
    fight.gm.taps("Next round")
    assert "dodging" in fight.group.card.text
    fight.gm.says("/end")
    recap = fight.group.card.text.partition("🏁")[2]
    assert recap.startswith(" The fight is over · 1 round\n")
    assert "dodging" not in recap
    assert "blessed" not in recap
    assert "Round 2" not in log_of(fight)


def test_a_round_counts_once_somebody_has_had_a_turn_in_it(burning):
    burning.anna.taps("Next turn")
    burning.gm.says("/end")
    assert "1 round · ⏱ 0:05" in burning.group.card.text
    for label in "Undo", "Next turn":
        burning.gm.taps(label)
    burning.gm.says("/end")
    assert "2 rounds · ⏱ 0:10" in burning.group.card.text


def test_a_cancelled_lobby_leaves_the_table_its_game_and_its_party(fight):
    fight.gm.says("/end")
    fight.gm.says("/fight dh")
    fight.anna.taps("Brann")
    fight.gm.says("/end")
    fight.gm.says("/rest")
    assert re.findall(r"(?m)^(\w+): ", fight.group.card.text) == ["Anna", "Boris"]
    fight.gm.says("/undo")
    fight.gm.taps("Start")
    fight.gm.says("/end")
    fight.gm.says("/rest")
    assert re.findall(r"(?m)^(\w+): ", fight.group.card.text) == ["Brann"]


def test_reinforcements_join_their_group_after_a_change_of_language(lobby):
    lobby.gm.says("/npc thug 2")
    lobby.gm.taps("Group")
    lobby.gm.says("/language ru")
    lobby.gm.says("/npc громила 2")
    assert "Thug ×6" in lobby.group.card.text
    assert "Громила" not in lobby.group.card.text


def test_no_button_outlives_forget(fight):
    anna = fight.anna
    anna.says("/fight dh", anna.private)
    anna.says("/language")
    anna.says("/forget")
    anna.taps("Yes, delete")
    assert [each for each in anna.private.messages if each.buttons] == []
    assert anna.private.last.text.startswith("Done")

"""The chat, the card and the log say what happened, and no more."""

import re
from types import SimpleNamespace

import pytest


def standing(chat):
    """What the chat says, less whatever is struck through."""
    return "\n".join(re.sub(r"(?m)^<s>.*</s>$", "", message.html) for message in chat.messages)


def log_of(table):
    table.anna.says("/log", table.group)
    return table.group.last.text


@pytest.fixture
def burning(table, dice):
    """Round 1. A burning cultist has gone first, and Brann is the last to act."""
    table.gm.says("/fight dh")
    table.anna.taps("Brann")
    table.gm.says("/npc cultist")
    dice.order("Cultist 1", "Brann")
    dice.always(fire=1, panic=1, damage=1, reaction=100)
    table.gm.taps("Start")
    table.gm.says("/effect Cultist 1 on fire")
    table.gm.taps("End turn")
    return table


@pytest.fixture
def willed(fight):
    """Anna has three points of Willpower to spend."""
    fight.anna.says("willpower 3", fight.anna.private)
    fight.anna.opens(fight.group)
    return fight


def miss_and_roll_again(table, dice):
    dice.next("attack", 88, 77)
    for label in "Cultist 1", "Roll", "Fate re-roll":
        table.anna.taps(label)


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


def test_options_too_long_for_the_button_are_on_the_card(burning, dice):
    dice.always(attack=88)
    for label in "Cultist 1", "Standard", "Full auto", "Normal", "Short", "−10", "Roll":
        burning.anna.taps(label)
    burning.gm.taps("End turn")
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

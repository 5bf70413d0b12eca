"""The kinds of chat, sender and message that Telegram has beyond plain text in a plain group."""

import pytest

FILE = {"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}


@pytest.mark.profile
def test_the_bot_describes_itself_in_each_language(stage):
    stage.wait()
    for field in "description", "short_description":
        assert "sheets" in stage.world.profile[field, ""]
        assert "лист" in stage.world.profile[field, "ru"]


def test_a_missing_language_is_learned_later(stage):
    anna = stage.person("Аня", None)
    anna.says("/start")
    assert "I run" in anna.private.last.text
    for code in "ru", None, "en":
        anna.reports_language(code)
        anna.says("/cancel")
        assert "нечего" in anna.private.last.text.lower()


def test_a_chosen_language_stands(stage):
    gm = stage.person("Грег", None)
    group = stage.group(gm)
    gm.adds_bot(group)
    for chat in group, gm.private:
        gm.says("/language en", chat)
    gm.reports_language("ru")
    for chat in group, gm.private:
        gm.says("/cancel", chat)
        assert "nothing to cancel" in chat.last.text


@pytest.mark.parametrize("fight_first", [False, True])
def test_a_table_with_no_language_takes_its_gms(stage, fight_first):
    gm, player = stage.person("Грег", None), stage.person("Ann", "en")
    group = stage.group(gm, player)
    gm.adds_bot(group)
    if fight_first:
        gm.says("/fight")
        player.says("/status")
    gm.reports_language("ru")
    gm.says("/status" if fight_first else "/fight")
    assert group.card.button("В бой")


@pytest.mark.parametrize(
    "media",
    [
        {"sticker": FILE | {"type": "regular", "is_animated": False, "is_video": False}},
        {"voice": FILE | {"duration": 1}},
        {"animation": FILE | {"duration": 1}, "document": FILE},
        {"location": {"latitude": 1, "longitude": 1}},
        {"rich_message": {"blocks": [{"type": "divider"}]}},
    ],
    ids=lambda media: next(iter(media)),
)
def test_what_is_not_text_is_answered_in_private_only(table, media):
    table.group.stored.bot_is_administrator = True
    table.anna.sends(**media)
    assert not table.group.last.from_bot
    table.anna.says("/new vampire Anna", table.anna.private)
    table.anna.sends(**media)
    assert "only text" in table.anna.private.last.text


def test_a_rich_message_is_read_as_its_text(stage):
    rows = [("Strength", "4"), ("Dexterity", "3"), ("Stamina", "2"), ("Wits", "3")]
    items = [{"label": "•", "blocks": [{"type": "paragraph", "text": each}]} for each in ("Brawl 2", "Firearms 3")]
    blocks = [
        {"type": "heading", "size": 1, "text": ["Name: ", {"type": "bold", "text": "Vera"}]},
        {"type": "table", "cells": [[{"text": cell, "align": "left"} for cell in row] for row in rows]},
        {"type": "details", "summary": "Abilities", "blocks": [{"type": "list", "items": items}]},
    ]
    anna, boris = stage.person("Ann"), stage.person("Bob")
    anna.sends(rich_message={"blocks": blocks})
    boris.says("Name: Vera\nStrength 4\nDexterity 3\nStamina 2\nWits 3\nAbilities\nBrawl 2\nFirearms 3")
    assert anna.private.card.text.startswith("Vera")
    assert anna.private.card.text == boris.private.card.text


@pytest.mark.parametrize("joins_at", [0, 1, 2])
@pytest.mark.parametrize("new_chat_first", [False, True])
def test_an_upgrade_in_mid_fight_leaves_only_the_fights_card(stage, joins_at, new_chat_first):
    gm = stage.person("Greg")
    group = stage.group(gm, supergroup=False)
    gm.adds_bot(group)
    gm.says("/fight")
    gm.taps("Nadia")
    group.upgrade(new_chat_first, joins_at)
    assert ["Nadia" in each.text for each in group.messages] == [True]


def test_a_player_who_writes_as_their_channel_is_asked_who_they_are(fight):
    fight.anna.says("/attack thug 1", fight.group, as_channel=True)
    assert fight.group.last.buttons == ["That was me"]
    fight.anna.taps("That was me")
    assert "Anna → Thug 1" in fight.group.text


def test_a_channels_post_is_no_command(table):
    table.group.channel_post("/fight tonight at eight")
    assert not table.group.last.from_bot


def test_a_fight_under_a_channels_post_stays_in_its_comments(table):
    group, gm, anna = table.group, table.gm, table.anna
    post = group.channel_post("Scene one")
    comment = gm.says("/fight vampire", reply_to=post)
    anna.taps("Nadia")
    gm.says("/npc thug", reply_to=comment)
    gm.taps("Start")
    for command in "/help", "/roll 2d6", "/new", "/status":
        anna.says(command, reply_to=comment)
    gm.taps("GM")
    gm.follows(gm.taps("Private screen").url)
    for command in "/next", "/next", "/end":
        gm.says(command)
    gm.taps("Log", group)
    assert {each.stored.thread_id for each in group.messages if each.id > post.id} == {post.id}

    later = group.channel_post("Scene two")
    gm.says("/fight", reply_to=later)
    anna.says("/status", group)
    assert group.card.stored.thread_id == later.id
    gm.says("/status", reply_to=post)
    assert group.card.stored.thread_id == post.id


def test_an_ordinary_reply_does_not_tie_the_fight_to_its_thread(fight):
    fight.anna.says("/roll d6", fight.group)
    fight.anna.says("/status", reply_to=fight.group.last)
    assert fight.group.card.stored.reply_to is None


def test_each_topic_of_a_private_chat_gets_its_own_answers(fight):
    gm = fight.gm
    link = (gm.taps("GM"), gm.taps("Private screen"))[1].url
    screen, sheets, practice = (gm.private.topic(name) for name in ("Screen", "Sheets", "Practice"))
    gm.says(f"/start {link.partition('=')[2]}", screen)
    assert "Your own screen" in screen.card.text
    gm.says("/new vampire Vera", sheets)
    gm.says("strength 4", practice)
    assert practice.card.text.count("Vera")
    gm.says("/fight dh", practice)
    gm.says("/next", screen)
    assert "Boris's turn" in screen.card.text
    assert practice.card.button("Brann")
    assert not gm.private.messages


def test_a_forged_tap_does_not_move_a_card_onto_another_message(fight):
    card = fight.group.card
    fight.boris.says("/roll 2d6", fight.group)
    roll = fight.group.last
    fight.anna.presses(card.button("Thug 1").callback_data, roll)
    assert (fight.group.last.id, fight.group.last.text) == (roll.id, roll.text)
    assert fight.group.card.id == card.id

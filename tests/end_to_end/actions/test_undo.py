"""What Undo says, and what it brings back besides the fight's own state."""

import pytest

from tgbot.storage.models import Character

pytestmark = pytest.mark.engine


def test_undo_names_a_change_in_the_lobby_that_the_log_leaves_out(lobby):
    posted = len(lobby.group.messages)
    lobby.gm.says("/undo")
    assert "Undone: ➕ Joining the fight: Thug 1, Thug 2." in lobby.group.card.text
    assert len(lobby.group.messages) == posted + 1
    lobby.gm.says("/log")
    assert "Nothing has happened yet" in lobby.group.text


def test_undoing_the_end_brings_back_the_tables_game(fight):
    for command in "/end", "/settings":
        fight.gm.says(command)
    fight.gm.taps("Dark Heresy")
    fight.gm.says("/undo")
    assert "Undone: 🏁 The fight is over" in fight.group.card.text
    fight.anna.says("/sheet")
    assert fight.group.last.text.startswith("Anna")


def test_undo_keeps_a_new_name(fight):
    fight.anna.says("/sheet", fight.anna.private)
    for label in "More…", "Rename":
        fight.anna.taps(label)
    fight.anna.says("Anya")
    fight.gm.says("/undo")
    assert {each.name for each in Character.select()} == {"Anya", "Boris"}
    assert "Anya" in fight.group.card.text
    assert fight.group.card.button("Start")


def test_undoing_the_end_keeps_an_edit_made_since(fight):
    fight.gm.says("/end")
    fight.anna.says("/sheet", fight.anna.private)
    fight.anna.says("strength 5")
    fight.gm.says("/undo")
    assert "Anna's turn" in fight.group.card.text
    fight.anna.says("/roll strength", fight.group)
    assert "Strength 5" in fight.group.last.text


def test_a_choice_left_open_does_not_act_on_a_later_turn(fight):
    fight.gm.says("/attack thug")
    question = fight.group.last
    fight.gm.says("/next")
    assert "out of date" in fight.gm.taps("Thug 1", message=question).text
    assert "Boris →" not in fight.group.text


def test_commands_in_private_go_to_the_fight_whose_card_is_lowest(fight):
    gm = fight.gm
    gm.says("/fight vampire", gm.private)
    gm.taps("GM", fight.group)
    gm.follows(gm.taps("Private").url)
    assert "Your own screen" in gm.private.card.text
    gm.says("/end")
    assert "The fight is over" in fight.group.card.text
    gm.says("/undo")
    assert "Anna's turn" in fight.group.card.text
    gm.says("/fight")
    gm.says("/npc cop")
    assert "Cop 1" in gm.private.card.text
    for command in "/end", "/end":
        gm.says(command)
    assert "Anna's turn" in fight.group.card.text
    assert "Cop 1" not in fight.group.card.text


def test_undo_in_the_lobby_spares_what_players_have_put_on_their_sheets(lobby):
    lobby.anna.says("strength 4", lobby.anna.private)
    lobby.anna.says("shotgun")
    for gone in "Thug", "Boris", "Anna":
        lobby.gm.says("/undo")
        assert gone not in lobby.group.card.text.partition("\n")[2]
        lobby.anna.says("/sheet")
        assert "Str ●●●● " in lobby.anna.private.card.text
        assert "shotgun" in lobby.anna.private.card.text


def test_undoing_a_house_rule_changes_the_settings_back(lobby):
    lobby.gm.says("/settings")
    for label in "House rules", "old dice", "Done":
        lobby.gm.taps(label)
    for command in "/undo", "/settings":
        lobby.gm.says(command)
    lobby.gm.taps("House rules")
    assert lobby.group.card.buttons[0].startswith("☐")


def test_undoing_a_switch_gives_the_seat_its_character_back(lobby):
    lobby.anna.taps("Yara", lobby.group)
    lobby.gm.says("/undo")
    lobby.anna.says("/sheet")
    assert lobby.group.last.text.startswith("Anna")


def test_a_recover_button_does_nothing_once_the_sheet_has_changed_under_it(lobby):
    lobby.gm.says("/damage Anna 3 lethal")
    lobby.anna.says("/sheet", lobby.anna.private)
    for label in "Recover", "Heal: 1":
        lobby.anna.taps(label)
    lobby.gm.says("/undo")
    assert "out of date" in lobby.anna.taps("Heal: 1").text
    assert "XXX" in lobby.anna.private.card.text


def test_the_private_screen_notes_an_undo_and_rolls_in_its_fights_game(table):
    gm = table.gm
    for command in "/fight dh", "/npc cultist 2", "/begin":
        gm.says(command)
    gm.taps("GM")
    gm.follows(gm.taps("Private").url)
    for command in "/next", "/undo":
        gm.says(command)
    assert "Undone" in gm.private.card.text
    for command, answer in ("/odds 45", "pass: 45%"), ("/help", "cultist"), ("/settings", "group"):
        gm.says(command)
        assert answer in gm.private.last.text

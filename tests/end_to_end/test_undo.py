"""What Undo says, and what it brings back besides the fight's own state."""

from tgbot.storage.models import Character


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


def test_undoing_a_rename_gives_the_sheet_its_name_back(fight):
    fight.anna.says("/sheet", fight.anna.private)
    for label in "More…", "Rename":
        fight.anna.taps(label)
    fight.anna.says("Anya")
    fight.gm.says("/undo")
    assert {each.name for each in Character.select()} == {"Anna", "Boris"}


def test_the_end_is_undone_only_while_the_sheets_are_as_it_left_them(fight):
    fight.gm.says("/end")
    fight.anna.says("/sheet", fight.anna.private)
    fight.anna.says("strength 5")
    fight.gm.says("/undo")
    assert "Anna" in fight.group.last.text
    assert not fight.group.last.buttons
    fight.anna.says("strength 2")
    fight.gm.says("/undo")
    assert "Anna's turn" in fight.group.card.text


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
    assert "Cop 1" not in fight.group.card.text

"""A guard's refusal names the true reason."""

import pytest

NO_SEAT = "You no longer play at that table. To sit down again, send /join in its group."


def test_only_the_one_whose_turn_it_is_is_said_to_act(fight):
    boris, group = fight.boris, fight.group
    assert boris.taps("Thug 1", group).text == "Anna acts now. Only their player (Ann) or the GM can do that."
    fight.anna.says("/auto boris", group)
    assert group.last.text == "Boris: only their player (Bob) or the GM can do that."
    boris.says("/auto thug 2", group)
    assert group.last.text == f"Only the GM ({fight.gm.name}) can do that."


@pytest.mark.parametrize("command", ["/gm", "/remind"])
def test_a_groups_command_in_private_is_sent_to_the_group(table, command):
    table.anna.says(command, table.anna.private)
    assert table.anna.private.last.text == "This command is for a group. Send it there."


def test_a_gms_link_tells_a_player_whose_it_is_and_a_stranger_nothing(fight, stage):
    link, stranger = "https://t.me/roundkeeper_bot?start=gm_1", stage.person("Mallory")
    fight.anna.follows(link)
    assert fight.anna.private.last.text == f"Only the GM ({fight.gm.name}) can do that."
    stranger.follows(link)
    assert stranger.private.last.text.startswith("There is no fight here now.")
    fight.boris.leaves(fight.group)
    fight.boris.follows(link)
    assert "Bob has left this chat" in fight.boris.private.last.text


def _deletes_her_sheet(anna):
    anna.says("/sheets", anna.private)
    for label in "Anna", "More…", "Delete", "Yes, delete":
        anna.taps(label)


def test_a_tables_card_in_private_says_that_the_seat_is_lost(coterie):
    anna = coterie.anna
    anna.says("/journal", anna.private)
    journal = anna.private.card
    _deletes_her_sheet(anna)
    assert anna.taps("Export", message=journal).text == NO_SEAT


def test_a_table_that_was_left_after_the_question_is_not_called_an_old_button(coterie, stage):
    gm = coterie.gm
    gm.adds_bot(other := stage.group(gm))
    gm.says("/party dh", other)
    gm.says("/journal", gm.private)
    question = gm.private.card
    assert question.text == "At which table?"
    gm.removes_bot(coterie.group)
    assert gm.taps("Anna", message=question).text.startswith("I am no longer in that table's group.")


@pytest.mark.engine
def test_a_forgotten_roll_card_is_not_taken_for_a_fights(coterie, monkeypatch):
    monkeypatch.setattr("tgbot.features.rolls.roll_card.kind._FINISHED_KEPT", 0)
    gm, group = coterie.gm, coterie.group
    gm.says("/ask all wits", group)
    gm.taps("Post again", group)
    card = group.card
    gm.taps("Close", group)
    gm.says("/ask all strength", group)
    assert coterie.anna.taps("Roll", message=card).text == "This button is out of date. Send the command again."

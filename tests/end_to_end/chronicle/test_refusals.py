"""A refusal between fights names its true reason."""

from tests.end_to_end.story.test_giving import asks
from tgbot.drawing.canvas import Canvas


def test_a_template_is_not_said_to_have_left_the_table(cell):
    for command in "/rest cultist", "/aid cultist", "/away cultist":
        assert asks(cell.gm, command, cell.group) == "No player at this table plays Cultist."


def test_vampires_are_not_told_to_learn_medicae(coterie):
    assert "no first aid" in asks(coterie.anna, "/aid", coterie.group)


def test_those_who_fight_elsewhere_are_named(cell, stage):
    gm, other = cell.gm, stage.group(cell.gm, cell.anna, cell.boris)
    gm.adds_bot(other)
    gm.says("/fight dh", other)
    for each in cell.anna, cell.boris:
        each.says("/join", other)
    for command in "/rest", "/aid Ione":
        assert "Ione is in another fight" in asks(gm, command, cell.group)


def test_the_dead_are_not_told_that_they_lack_a_wound(cell):
    cell.gm.says("/damage Ione 60", cell.group)
    cell.gm.taps("Go ahead")
    assert "no state to do that" in asks(cell.gm, "/recover Ione")


def test_a_scene_with_nobody_ticked(coterie):
    gm = coterie.gm
    gm.says("/scene", gm.private)
    for name in "Anna", "Boris":
        gm.taps(name)
    assert "Nobody is ticked" in asks(gm, "The docks")
    gm.taps("Anna")
    gm.says("The docks", reply_to=gm.private.card)
    assert "👥 Anna" in coterie.group.text


def test_too_small_a_purse_is_no_secret_of_the_receivers(fight):
    fight.anna.says("/count money 5", fight.group)
    assert "there is only 5" in asks(fight.anna, "/give Thug 1 20 money")


def test_two_of_what_a_sheet_holds_once(cell):
    assert "holds only one" in asks(cell.gm, "/give Ione 2 laspistol", cell.group)


def test_export_with_no_sheet_at_all(table):
    assert "You have no character" in asks(table.anna, "/export", table.anna.private)


def test_text_in_place_of_a_picture(coterie):
    gm = coterie.gm
    gm.sends_photo(Canvas(40, 40).png(), gm.private, "/note Irina: the harpy")
    for label in "Correct", "Picture":
        gm.taps(label)
    assert "That line is a picture" in asks(gm, "a portrait")


def test_renaming_a_note_that_another_has_added_to(coterie):
    anna = coterie.anna
    anna.says("/note Gleb: tall", coterie.group)
    anna.says("/who Gleb", anna.private)
    for label in "Correct", "Rename":
        anna.taps(label)
    coterie.boris.says("/note Gleb: bald", coterie.group)
    assert "Someone else has written" in asks(anna, "Oleg", anna.private)

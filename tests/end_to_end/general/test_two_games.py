"""A seat has a character for each game."""

import pytest


def one_shot(table):
    table.gm.says("/fight dh", table.group)
    table.anna.taps("Brann", table.group)
    table.gm.says("/npc cultist")


def test_a_one_shot_unseats_nobody(coterie):
    gm, group = coterie.gm, coterie.group
    one_shot(coterie)
    gm.taps("Start")
    gm.says("/end")
    for game, names in ("vampire", ["Anna", "Boris"]), ("dh", ["Brann"]), ("vampire", ["Anna", "Boris"]):
        gm.says(f"/party {game}")
        assert [name for name in ("Anna", "Boris", "Brann") if name in group.card.text] == names
    gm.says("/xp all +3")
    assert "Anna" in group.last.text
    assert "Boris" in group.last.text


def test_xp_for_all_names_those_whom_it_leaves_out(coterie):
    gm, group = coterie.gm, coterie.group
    one_shot(coterie)
    gm.taps("Start")
    gm.says("/end")
    for command in "/xp all +100", "/xp":
        gm.says(command)
        assert "No XP for characters of another game: Boris." in group.last.text


@pytest.mark.engine
def test_a_cancelled_lobby_leaves_the_seats_as_they_were(coterie):
    gm, group = coterie.gm, coterie.group
    one_shot(coterie)
    gm.says("/end")
    gm.says("/party")
    assert "Anna" in group.card.text
    gm.says("/party dh")
    assert "Brann" not in group.card.text
    gm.says("/party vampire")
    assert "Anna" in group.card.text

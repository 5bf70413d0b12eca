"""Rules at the edges, as the table meets them."""

import pytest


def test_someone_who_joins_while_the_ambush_is_being_set_is_listed_unticked(table, dice):
    gm, boris, group = table.gm, table.boris, table.group
    boris.says("/new vampire Boris", boris.private)
    gm.says("/fight vampire")
    table.anna.taps("Lucien", group)
    gm.says("/npc thug")
    lobby = group.card
    gm.taps("Ambush")
    gm.taps("Players")
    as_the_gm_saw_it = group.card
    boris.taps("Join", message=lobby)
    assert group.card.rows[0] == ["☑ Lucien", "☐ Boris"]
    dice.always(notice=2)
    gm.taps("Start", message=as_the_gm_saw_it)
    assert "Lucien notices nothing" in group.text
    assert "Boris notices" not in group.text


@pytest.mark.parametrize(
    ("added", "target", "offered"),
    [("thug", "Thug 1", False), ("neonate", "Neonate 1", True), ("thug Stranger", "Stranger", True)],
)
def test_the_heart_is_not_offered_on_one_known_to_be_mortal(table, dice, added, target, offered):
    gm, anna, group = table.gm, table.anna, table.group
    anna.says("/new vampire Anna", anna.private)
    anna.says("dexterity 5, courage 5, melee 3, stake")
    gm.says("/fight vampire")
    anna.taps("Join", group)
    gm.says(f"/npc {added}")
    dice.order("Anna", target)
    gm.taps("Start")
    anna.taps(target)
    assert "stake" in group.card.text
    assert bool(group.card.button("At the heart")) == offered


def test_opening_the_private_screen_gives_the_table_its_card_back(fight):
    at_rest = fight.group.card
    fight.gm.taps("GM")
    assert "start=gm_" in fight.gm.taps("Private screen").url
    assert (fight.group.card.text, fight.group.card.rows) == (at_rest.text, at_rest.rows)


def test_a_late_tap_on_private_screen_leaves_a_players_attack_open(fight):
    fight.gm.taps("GM")
    menu = fight.group.card
    fight.gm.taps("Back")
    fight.anna.taps("Thug 1")
    assert fight.gm.taps("Private screen", message=menu).url
    assert fight.group.card.button("Roll")


def test_the_lobby_shows_a_torpor_and_the_sleeper_notices_no_ambush(lobby, dice):
    gm, group = lobby.gm, lobby.group
    gm.says("/damage anna 8 lethal")
    assert "Enemies: Thug 1, Thug 2\nAnna — XXXXXXX ⚰️ Torpor" in group.card.text
    dice.always(notice=9)
    for label in "Ambush", "Players", "Start":
        gm.taps(label)
    assert "Anna notices nothing.\n👁 Boris sees it coming." in group.text
    assert group.card.rows[0] == ["⚔️ Anna"]

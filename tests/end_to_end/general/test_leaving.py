"""Leaving a group ends a seat and both sides' access, and loses nothing."""

import pytest

from tgbot.storage.models import Person

pytestmark = pytest.mark.engine

WAYS = pytest.mark.parametrize(
    ("status", "hidden", "administrator"),
    [("left", False, False), ("kicked", False, True), ("kicked", True, True), ("restricted", True, True)],
)


def open_screen(gm, group):
    gm.taps("GM", group)
    gm.follows(gm.taps("Private screen").url)
    return gm.private.card


def players_listed(gm):
    gm.says("/sheets", gm.private)
    return [label[2:] for label in gm.private.card.buttons if label.startswith("👁")]


@WAYS
def test_a_gm_who_has_gone_has_no_say(stage, fight, status, hidden, administrator):
    group, gm = fight.group, fight.boris
    fight.gm.says("/gm", reply_to=gm.says("me", group))
    screen = open_screen(gm, group)
    link = gm.toasts[-1].url
    assert players_listed(gm) == ["Anna"]
    group.stored.hides_members, group.stored.bot_is_administrator = hidden, administrator
    gm.leaves(group, status)
    assert group.text.count("Bob has left the chat and is no longer a GM.") == 1
    assert "Your own screen" not in gm.private.text
    before = group.transcript()
    assert gm.presses(screen.button("Next turn").callback_data, screen).text
    for command in "/damage Anna 3", "/next\nRocks fall.", "/end", "/undo":
        gm.says(command)
    gm.follows(link)
    assert "has left this chat" in gm.private.last.text
    assert players_listed(gm) == []
    assert group.transcript() == before


def test_the_fight_outlasts_its_only_gm(fight):
    fight.gm.taps("GM")
    fight.group.stored.owner = fight.boris.user
    fight.gm.leaves(fight.group, "kicked")
    assert "An administrator of the chat can become one" in fight.group.text
    assert fight.anna.taps("Thug 1").text == ""
    fight.gm.says("/gm", fight.group)
    assert "Only a chat administrator" in fight.group.last.text
    fight.boris.says("/gm")
    fight.boris.says("/next")
    assert "Boris's turn" in fight.group.card.text


@WAYS
def test_a_player_takes_their_character_away_and_brings_it_back(fight, status, hidden, administrator):
    group, gm, anna = fight.group, fight.gm, fight.anna
    gm.says("/damage Anna 1 lethal")
    anna.taps("Thug 1")
    group.stored.hides_members, group.stored.bot_is_administrator = hidden, administrator
    anna.leaves(group, status)
    assert "Boris's turn" in group.card.text
    assert players_listed(gm) == ["Boris"]
    gm.says("/damage Anna 9 aggravated", group)
    assert "nothing like “Anna”" in group.last.text
    gm.says("/undo")
    assert "Ann has left this chat" in group.last.text
    before = group.transcript()
    anna.says("/sheet")
    anna.says("strength 3")
    assert group.transcript() == before

    anna.opens(group)
    assert players_listed(gm) == ["Anna", "Boris"]
    gm.says("/status", group)
    for label in "GM", "Add NPC", "Anna":
        gm.taps(label)
    assert "Anna — X·" in group.card.text


def test_between_fights_nothing_reaches_one_who_has_left_until_they_join_again(fight):
    group, gm, anna = fight.group, fight.gm, fight.anna
    said = anna.says("bye", group)
    gm.says("/end")
    gm.says("/sheets", gm.private)
    listing = gm.private.card
    anna.leaves(group)
    gm.taps("Anna", message=listing)
    assert "Strength" not in gm.private.text
    gm.says("/damage Anna 9 aggravated", group)
    assert "nothing like “Anna”" in group.last.text
    gm.says("/gm", reply_to=said)
    assert "Ann has left this chat" in group.last.text
    group.stored.hides_members = True
    gm.says("/fight")
    assert anna.taps("Join", group).text == "You play: Anna."
    assert players_listed(gm) == ["Anna", "Boris"]


def test_one_who_is_only_restricted_keeps_their_seat(stage, fight):
    fight.group.stored.bot_is_administrator = True
    stage.people.restrict(fight.anna.user, fight.group.stored)
    stage.wait()
    assert "Anna's turn" in fight.group.card.text


def test_leaving_a_forum_leaves_each_of_its_tables(stage):
    gm, anna = stage.person("Грег", "ru"), stage.person("Аня", "ru")
    forum = stage.group(gm, anna, forum=True)
    gm.adds_bot(forum)
    topics = []
    for game, name in ("dh", "Бранн"), ("vampire", "Надя"):
        topics.append(forum.topic(game))
        gm.says(f"/fight {game}")
        anna.taps(name)
    anna.leaves(forum)
    assert ["Бранн" in each.card.text or "Надя" in each.card.text for each in topics] == [False, False]
    anna.says("/sheets")
    assert {"Бранн", "Надя"} <= set(anna.private.card.buttons)


def test_a_bystanders_coming_and_going_leaves_no_trace(stage, fight):
    before, sam = fight.group.transcript(), stage.person("Sam")
    sam.opens(fight.group)
    sam.leaves(fight.group)
    assert fight.group.transcript() == before
    assert Person.get_or_none(Person.id == sam.id) is None


def test_an_administrator_removes_a_gm_whose_leaving_was_never_told(stage):
    owner, gm, player = (stage.person(name) for name in ("Olga", "Greg", "Ann"))
    group = stage.group(owner, gm, player)
    group.stored.hides_members = True
    owner.adds_bot(group)
    gm.says("/fight")
    open_screen(gm, group)
    gm.leaves(group, "kicked")
    owner.says("/gm")
    assert "GM: Greg, Olga" in group.last.text
    assert "administrator" in player.taps("Remove: Greg").text
    owner.taps("Remove: Greg")
    assert "Greg is no longer a GM." in group.text
    assert "Your own screen" not in gm.private.text
    gm.says("/end")
    assert "no fight" in gm.private.last.text


@pytest.mark.parametrize("leaver", ["attacker", "defender"])
def test_leaving_in_the_middle_of_a_blow_does_not_stall_the_fight(table, dice, leaver):
    group, gm = table.group, table.gm
    gm.says("/fight dh")
    table.anna.taps("Brann")
    table.boris.taps("Ione")
    gm.says("/npc cultist")
    dice.order("Brann", "Ione", "Cultist 1")
    gm.taps("Start")
    dice.always(attack=5, damage=1)
    table.anna.says("/attack Ione")
    assert group.card.button("Take the hit")
    gone, name = (table.anna, "Brann") if leaver == "attacker" else (table.boris, "Ione")
    gone.leaves(group)
    if group.card.button("Take the hit"):
        table.boris.taps("Take the hit")
    assert group.card.button("Next turn")
    assert f"{name} —" not in group.card.text
    gone.says("/sheet")
    assert "In a fight now" not in gone.private.card.text

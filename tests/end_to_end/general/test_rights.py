"""Who may read and do what, when the button was not drawn for them."""

import pytest

from tgbot.storage.models import Card, Character


def test_a_made_up_id_opens_nobody_elses_sheet(lobby):
    boris = lobby.boris
    boris.says("/sheets", boris.private)
    listing = boris.private.card
    own = listing.button("Boris").callback_data
    annas = Character.get(Character.name == "Anna").id
    assert boris.presses(f"{own.rpartition(':')[0]}:{annas}", listing).text
    assert "Anna" not in boris.private.text


def test_a_fellow_players_sheet_is_not_listed(lobby):
    lobby.boris.says("/sheets", lobby.boris.private)
    assert lobby.boris.private.card.buttons == ["Boris", "📜 New character", "📚 Encounters"]


def test_a_button_works_only_in_its_own_chat(stage, lobby):
    stranger = stage.person("Sam")
    stranger.says("/help")
    assert "out of date" in stranger.presses(lobby.group.card.button("Nadia").callback_data, stranger.private.last).text
    assert "Nadia" not in lobby.group.card.text


def test_a_table_whose_gm_has_gone_is_not_anybodys(stage):
    owner, gm, player = (stage.person(name) for name in ("Olga", "Greg", "Ann"))
    group = stage.group(owner, gm, player)
    owner.adds_bot(group)
    gm.says("/fight")
    gm.says("/forget", gm.private)
    gm.taps("Yes, delete")
    for command in "/gm", "/settings":
        player.says(command)
        assert "administrator" in group.last.text
    owner.says("/gm")
    assert "GM: Olga" in group.last.text


def test_an_anonymous_gm_adds_a_co_gm_by_reply(lobby):
    lobby.gm.says("/gm", reply_to=lobby.anna.says("me, please", lobby.group), anonymously=True)
    lobby.gm.taps("I am the GM")
    assert "Ann is a GM now" in lobby.group.last.text


def test_a_bystanders_status_leaves_a_half_made_attack_alone(fight):
    fight.anna.taps("Thug 1")
    fight.boris.says("/status")
    assert fight.group.last.text.startswith("Round 1")
    assert fight.group.card.button("Roll")
    fight.anna.says("/status")
    assert not fight.group.card.button("Roll")


def test_a_player_changes_only_their_own_language(lobby):
    lobby.anna.says("/language ru", lobby.group)
    assert "Язык группы выбирает Мастер" in lobby.group.last.text
    assert "Players" in lobby.group.card.text
    lobby.anna.says("/fight", lobby.anna.private)
    assert lobby.anna.private.card.button("Начать")


@pytest.mark.parametrize("command", ["/attack anna", "/attack Anna knife"])
def test_nobody_attacks_themselves(fight, command):
    fight.anna.says(command)
    assert "Choose someone else" in fight.group.last.text


def test_only_the_newest_menus_are_kept(table):
    greeting = table.group.card
    for person in (table.gm, table.anna, table.boris) * 8:
        person.says("/help")
    assert Card.select().count() == 21
    assert "out of date" in table.gm.taps("Vampire", message=greeting).text
    assert table.gm.taps("Your turn").text == ""

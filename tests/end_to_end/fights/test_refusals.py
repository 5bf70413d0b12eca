"""A refusal names what really stands in the way."""

import pytest

from tests.scenes import scene


def answer(person, text, chat=None):
    person.says(text, chat)
    return person.chat.last.text


@scene
def without_boris(coterie, dice):
    """Anna's turn, against two thugs. Boris has a seat, but is not in the fight."""
    coterie.gm.says("/fight", coterie.group)
    coterie.anna.says("/join")
    coterie.gm.says("/npc thug 2")
    dice.order("Anna", "Thug 1", "Thug 2")
    coterie.gm.says("/begin")
    return coterie


def test_someone_outside_the_fight_is_told_so_and_not_whose_turn_it_is(without_boris):
    boris = without_boris.boris
    assert "You are not in this fight" in boris.taps("Thug 1").text
    for command in "/next", "/attack thug 1", "/move to thug", "/other hides":
        assert "You are not in this fight" in answer(boris, command)


def test_a_seated_character_outside_the_fight_is_no_unknown_name(without_boris):
    gm = without_boris.gm
    gm.says("/distance 5m")
    for command in "/attack boris", "/move to boris", "/auto boris", "/plan boris: thug 1", "/distance boris 9m":
        assert answer(gm, command) == "Boris is not in this fight."
    assert "counted from the party" in answer(gm, "/distance players 9m")
    assert "nothing like “vera”" in answer(gm, "/attack vera")


def test_the_dead_are_no_unknown_name(fight):
    fight.gm.says("/damage thug 1, thug 2 20 lethal")
    assert "Which one" in answer(fight.anna, "/attack thug")
    assert fight.anna.taps("Thug 2").text == "Thug 2 is out of the fight."


def test_a_player_whose_character_is_down_is_told_so(fight):
    fight.gm.says("/damage boris 9 lethal")
    assert answer(fight.boris, "/next") == "Boris is in no state to do that."


def test_a_pending_decision_is_named_before_the_turn_or_the_target(table, dice):
    gm = table.gm
    gm.says("/fight dh")
    table.anna.taps("Brann")
    table.boris.taps("Ione")
    gm.says("/npc ganger")
    dice.order("Ganger 1", "Brann", "Ione")
    gm.taps("Start")
    gm.says("/distance 10m")
    dice.next("attack", 5)
    gm.says("/attack ione")
    for person, command in (gm, "/attack"), (gm, "/move"), (table.anna, "/next"), (table.boris, "/next"):
        assert "Ione has to decide first" in answer(person, command)


def test_another_players_character_is_not_said_to_act_or_to_be_the_gms_alone(fight):
    for command in "/auto boris", "/plan boris: thug 1", "/roll boris: strength":
        assert "Boris: only their player (Bob) or the GM" in answer(fight.anna, command)
    for command in "/auto thug 1", "/plan thug 1: boris":
        assert answer(fight.anna, command) == "Only the GM (Greg) can do that."


def test_words_after_auto_in_an_empty_lobby_are_refused_by_name(table):
    table.gm.says("/fight vampire")
    assert "“please”" in answer(table.gm, "/auto all please")


def test_a_link_says_that_its_fight_is_anothers_or_over(fight):
    gm, anna = fight.gm, fight.anna
    plan = anna.taps("Plan").url
    forecast = plan.replace("plan_", "forecast_")
    anna.follows(forecast)
    assert "Only the GM" in anna.private.last.text
    gm.says("/end", fight.group)
    for person, url in (anna, plan), (gm, forecast):
        person.follows(url)
        assert "This fight is over" in person.private.last.text


def test_the_button_of_someone_who_has_left_the_lobby_is_out_of_date(lobby):
    at_rest = lobby.group.card
    lobby.gm.taps("GM")
    menu = lobby.group.card
    lobby.boris.taps("Leave", message=at_rest)
    assert "out of date" in lobby.gm.taps("Boris", message=menu).text


def test_whole_party_is_not_offered_for_the_dead_alone(coterie):
    gm = coterie.gm
    gm.says("/damage boris 20 aggravated", coterie.group)
    gm.taps("Go ahead")
    gm.says("/fight")
    gm.taps("Whole party")
    assert not coterie.group.card.button("Whole party")


@pytest.mark.parametrize(("game", "why"), [("dh", "for another game"), ("vampire", "an NPC template")])
def test_ones_own_sheet_that_cannot_join_is_no_unknown_name(coterie, game, why):
    anna = coterie.anna
    anna.says(f"/new {game} Ione", anna.private)
    if game == "vampire":
        anna.taps("More…")
        anna.taps("NPC template")
    assert why in answer(anna, "/join ione", coterie.group)

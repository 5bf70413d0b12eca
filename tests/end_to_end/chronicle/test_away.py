import pytest

from tgbot.storage.models import Absence, Tap

pytestmark = pytest.mark.engine


def away():
    return {each.character.name for each in Absence.select()}


def party_card(group):
    return next(each for each in reversed(group.messages) if each.button("Journal")).text


def test_a_player_is_away_until_they_do_something_that_the_table_sees(coterie, bot):
    anna, group = coterie.anna, coterie.group
    anna.says("/roll wits", group)
    anna.says("/away", anna.private)
    assert "Away: Anna" in group.last.text
    assert "Anna — 💤 away" in party_card(group)
    bot.stop()
    bot.start()
    for quiet in "/roll wits", "/secret wits", "/set brawl 1", "/note Irina: lies", "/journal", "/away":
        anna.says(quiet, anna.private)
    assert "Away already: Anna" in anna.private.last.text
    coterie.gm.says("/blood Anna -1", group)
    assert away() == {"Anna"}
    anna.says("/roll wits", group)
    assert group.last.text == "Anna is back at the table."
    assert "away" not in party_card(group)


@pytest.mark.parametrize("act", ["/join", "/blood -1", "/clue a black van"])
def test_other_ways_back(coterie, act):
    coterie.gm.says("/away all", coterie.group)
    coterie.anna.says(act, coterie.group)
    assert away() == {"Boris"}


def test_join_in_private_brings_them_back_too(fight):
    for command in "/away", "/join":
        fight.boris.says(command, fight.boris.private)
    assert not away()
    assert "Boris is back" in fight.group.card.text


def test_a_question_is_answered_for_them_and_keeps_nobody_from_coming_back(cell, dice):
    gm, anna, boris, group = cell.gm, cell.anna, cell.boris, cell.group
    for person in anna, boris:
        person.says("/set agility 40, dodge", group)
    gm.says("/fight", group)
    gm.taps("Whole party")
    gm.says("/npc cultist")
    dice.order("Ione", "Cultist 1", "Kade")
    gm.taps("Start")
    gm.taps("Next turn")
    boris.says("/away", group)
    dice.next("attack", 1)
    gm.says("/attack Ione", group)
    assert "Ione decides" in group.card.text
    boris.says("/clue a black van", group)
    anna.says("/away", group)
    assert away() == {"Ione"}
    assert "decides" not in group.card.text


def test_only_the_gm_marks_another_and_every_word_is_read(coterie):
    gm, group = coterie.gm, coterie.group
    coterie.anna.says("/away Boris", group)
    gm.says("/away Boris till Monday", group)
    assert "till Monday" in group.last.text
    gm.says("/away thug", group)
    assert not away()
    for label in "GM", "Away", "Boris":
        gm.taps(label, group)
    assert away() == {"Boris"}


def test_a_request_is_done_without_them_and_stays_done(coterie, dice):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    gm.says("/ask all perception", group)
    anna.taps("Roll", group)
    boris.says("/away", boris.private)
    assert "💤 Boris · away" in group.card.text
    assert "Close" not in group.card.buttons
    boris.says("/join", group)
    assert "Boris · did not roll" in group.card.text
    assert "Close" not in group.card.buttons


def test_rolling_on_a_request_brings_them_back_and_the_gm_does_not_roll_for_them(coterie):
    gm, boris, group = coterie.gm, coterie.boris, coterie.group
    boris.says("/away", group)
    gm.says("/ask all perception", group)
    assert str(boris.id) not in group.card.html
    gm.taps("Roll the rest", group)
    assert "💤 Boris · away" in group.card.text
    boris.taps("Roll", group)
    assert not away()


@pytest.mark.parametrize("leaves_first", [True, False])
@pytest.mark.parametrize(
    ("command", "outcome"), [("/contest Anna strength vs Boris strength", "🏆"), ("/chase Anna vs Boris", "Round 2")]
)
def test_a_contest_or_a_chase_rolls_for_them(coterie, dice, command, outcome, leaves_first):
    anna, boris, group = coterie.anna, coterie.boris, coterie.group
    coterie.gm.says(command, group)
    dice.always(check=8)
    moves = [lambda: boris.says("/away", group), lambda: anna.taps("🎲 Roll", group)]
    for move in moves if leaves_first else reversed(moves):
        assert outcome not in group.text
        move()
    assert outcome in group.text
    assert away() == {"Boris"}


def test_a_fight_skips_them_and_so_does_the_next(fight, dice):
    gm, anna, group = fight.gm, fight.anna, fight.group
    anna.says("/away", group)
    assert "Boris's turn" in group.card.text
    gm.says("/undo", group)
    assert not away()
    anna.says("/away", group)
    gm.says("/end", group)
    assert away() == {"Anna"}
    gm.says("/fight", group)
    gm.taps("Whole party")
    gm.says("/npc thug")
    dice.order("Anna", "Boris", "Thug")
    gm.taps("Start")
    assert "Boris's turn" in group.card.text
    anna.says("/roll wits", group)
    assert not away()
    assert "Anna is back" in group.card.text


def test_joining_a_fight_is_coming_back(coterie):
    coterie.anna.says("/away", coterie.group)
    coterie.gm.says("/fight", coterie.group)
    coterie.anna.taps("✋ Join", coterie.group)
    assert not away()
    assert "away" not in coterie.group.card.text


def test_forgetting_leaves_no_absence_and_no_author_of_a_step(fight):
    anna = fight.anna
    anna.says("/attack thug 1", fight.group)
    anna.says("/away", fight.group)
    assert Tap.select().where(Tap.author_id == anna.id).exists()
    anna.says("/forget", anna.private)
    anna.taps("Yes, delete")
    assert not away()
    assert not Tap.select().where(Tap.author_id == anna.id).exists()


def test_a_players_reason_is_refused_by_name_and_offers_nobody(fight):
    fight.anna.says("/away until Monday", fight.group)
    assert "until Monday" in fight.group.last.text
    assert not fight.group.last.buttons

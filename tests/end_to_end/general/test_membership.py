"""A table reaches a private chat only while its person, and the bot, are in the group."""

import pytest

from tests.end_to_end.general.test_leaving import open_screen, players_listed
from tests.faults import Wire, refusal
from tgbot.delivery.membership import TRUSTED_SECONDS
from tgbot.playground.standin.payloads import member_json
from tgbot.storage.models import Entry

GONE = "Greg has left the chat and is no longer a GM."


@pytest.fixture
def slip_away(clock):
    def leave(person, group):
        group.stored.hides_members = True
        person.leaves(group)
        group.stored.hides_members = False
        clock.skip(TRUSTED_SECONDS)

    return leave


@pytest.fixture
def asked(standin):
    """The ids of those whom the bot has asked about."""
    ids = []
    Wire(standin).watch = lambda method, result: method == "getChatMember" and ids.append(result["user"]["id"])
    return ids


def texts(chat):
    return {each.text for each in chat.messages if each.from_bot}


@pytest.mark.parametrize("command", ["/journal", "/set Anna strength 5", "/xp all +5", "/party", "/sheets", "/log"])
def test_a_gm_who_slipped_away_neither_reads_nor_changes(coterie, slip_away, command):
    gm, group = coterie.gm, coterie.group
    coterie.anna.says("/secret wits")
    slip_away(gm, group)
    before, entries = texts(gm.private), Entry.select().where(Entry.table == 1).count()
    gm.says(command)
    assert group.text.count(GONE) == 1
    assert not any("Boris" in each or "Wits" in each for each in texts(gm.private) - before)
    assert players_listed(gm) == []
    assert Entry.select().where(Entry.table == 1).count() == entries


def test_a_secret_roll_is_rolled_once_and_does_not_follow_them(coterie, slip_away, dice):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    slip_away(gm, group)
    before, rolled = gm.private.transcript(), dice.rolled
    anna.says("/secret wits", group)
    assert gm.private.transcript() == before
    assert "Wits" in anna.private.last.text
    assert dice.rolled == rolled + 2
    assert GONE in group.text


def test_nor_does_a_notice_of_an_edit(coterie, slip_away):
    gm, anna, group = coterie.gm, coterie.anna, coterie.group
    gm.says("/party", group)
    for label in "GM", "Approve", "Anna":
        gm.taps(label)
    slip_away(gm, group)
    anna.says("/set strength 5", anna.private)
    assert "Strength" not in gm.private.text
    assert GONE in group.text


@pytest.mark.rough
@pytest.mark.parametrize("age", [0, 3 * 24 * 3600])
def test_nor_a_redrawn_screen_even_one_too_old_to_delete(stage, fight, slip_away, clock, age):
    gm, group = fight.gm, fight.group
    open_screen(gm, group)
    slip_away(gm, group)
    clock.skip(age)
    before = texts(gm.private)
    fight.anna.says("/attack Thug 1", group)
    assert texts(gm.private) - before <= {"You no longer have a seat at this table."}
    assert "Your own screen" not in gm.private.text


def test_a_player_who_slipped_away_takes_their_sheet_and_loses_their_plan(fight, slip_away):
    boris = fight.boris
    boris.says("/plan", boris.private)
    plan = boris.private.card
    slip_away(boris, fight.group)
    assert players_listed(fight.gm) == ["Anna"]
    assert plan.id not in [each.id for each in boris.private.messages]
    assert "Boris leaves the fight" in fight.group.card.text


def test_leaving_one_table_costs_nothing_of_another(stage, coterie, slip_away):
    gm, anna = coterie.gm, coterie.anna
    other = stage.group(gm, anna)
    gm.adds_bot(other)
    gm.says("/party vampire")
    anna.taps("Join", other)
    slip_away(gm, coterie.group)
    anna.says("/secret wits", other)
    assert GONE in coterie.group.text
    assert "A player's secret roll" in gm.private.last.text


@pytest.mark.parametrize(
    ("status", "is_member", "stays"),
    [("kicked", False, False), ("restricted", False, False), ("restricted", True, True)],
)
def test_what_each_answer_means(standin, coterie, clock, status, is_member, stays):
    async def answer(call):
        return member_json(coterie.gm.user, status, is_member=is_member)

    clock.skip(TRUSTED_SECONDS)
    Wire(standin).plan("getChatMember", answer)
    coterie.anna.says("/secret wits", coterie.group)
    assert ("secret roll" in coterie.gm.private.text) == stays
    assert (GONE in coterie.group.text) != stays


@pytest.mark.rough
@pytest.mark.parametrize(
    "error", [(400, "Bad Request: CHAT_ADMIN_REQUIRED"), (400, "Bad Request: user not found"), (502, "Bad Gateway")]
)
def test_an_error_that_tells_nothing_leaves_the_seat(standin, coterie, clock, error):
    clock.skip(TRUSTED_SECONDS)
    Wire(standin).plan("getChatMember", refusal(*error))
    coterie.anna.says("/secret wits", coterie.group)
    assert "secret roll" in coterie.gm.private.last.text
    assert players_listed(coterie.gm) == ["Anna", "Boris"]


def test_play_in_the_group_asks_nothing_and_an_answer_lasts_five_minutes(coterie, clock, asked):
    anna, group = coterie.anna, coterie.group
    clock.skip(3600)
    anna.says("/roll wits", group)
    anna.says("/roll wits", anna.private)
    assert asked == []
    for seconds, calls in (299, 0), (1, 1), (299, 1), (1, 2):
        clock.skip(seconds)
        anna.says("/roll wits")
        assert asked == [anna.id] * calls


def test_a_message_that_waited_out_a_restart_is_no_fresh_proof(stage, bot, coterie, clock):
    gm, group = coterie.gm, coterie.group
    bot.stop()
    stage.people.write(gm.user, group.stored, "/roll 3")
    group.stored.members.remove(gm.user)
    clock.skip(TRUSTED_SECONDS)
    bot.start()
    assert players_listed(gm) == []


def removed_with_notice(table, clock):
    table.gm.removes_bot(table.group)


def found_out_by_asking(table, clock):
    table.group.stored.bot_status = "kicked"
    clock.skip(TRUSTED_SECONDS)


def found_out_by_writing(table, clock):
    table.group.stored.bot_status = "kicked"
    table.anna.says("/blood -1", table.anna.private)


@pytest.mark.rough
@pytest.mark.parametrize("remove", [removed_with_notice, found_out_by_asking, found_out_by_writing])
def test_seats_are_suspended_while_the_bot_is_out(coterie, clock, remove):
    gm, group = coterie.gm, coterie.group
    remove(coterie, clock)
    assert players_listed(gm) == []
    entries = Entry.select().count()
    for command in "/ask all wits", "/set Anna strength 5":
        gm.says(command)
        assert "Anna ·" not in gm.private.last.text
        assert "request is" not in gm.private.last.text
    for command in "/ask all wits", "/ask Anna wits", "/xp all +1", "/rest":
        gm.says(command)
        assert "no longer in that table's group" in gm.private.last.text
    assert Entry.select().count() == entries

    coterie.boris.adds_bot(group)
    assert players_listed(gm) == ["Anna", "Boris"]
    gm.says("/ask all wits")
    assert "Boris" in group.last.text
    assert "request is" in gm.private.last.text


@pytest.mark.rough
def test_a_fight_waits_for_the_bots_return(fight):
    gm, group = fight.gm, fight.group
    open_screen(gm, group)
    gm.removes_bot(group)
    assert "Your own screen" not in gm.private.text
    # The news of its return may be missed too. A tap does not prove it, and a message does.
    group.stored.bot_status = "member"
    assert "no longer in that table's group" in fight.anna.taps("Thug 1", group).text
    gm.says("/next", group)
    assert "Boris's turn" in group.card.text


@pytest.mark.parametrize("command", ["/gm", "/party", "/party dh", "/fight", "/settings"])
@pytest.mark.parametrize("forgets", [False, True])
def test_only_an_administrator_follows_a_gm(stage, coterie, command, forgets):
    gm, anna, boris, group = coterie.gm, coterie.anna, coterie.boris, coterie.group
    group.stored.owner = anna.user
    if forgets:
        gm.says("/forget", gm.private)
        gm.taps("Yes, delete")
    else:
        gm.leaves(group)
    boris.says(command, group)
    assert players_listed(boris) == []
    anna.says("/gm", group)
    assert players_listed(anna) == ["Boris"]

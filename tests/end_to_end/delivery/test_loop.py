"""One update, one transaction."""

import pytest
from peewee import OperationalError

from tgbot.storage.models import db

pytestmark = pytest.mark.engine


def test_an_update_delivered_twice_is_played_once(loop, bot, fight, monkeypatch):
    taken, take = [], bot.service.loop.take

    async def remember(update):
        taken.append(update)
        await take(update)

    monkeypatch.setattr(bot.service.loop, "take", remember)
    fight.gm.says("/next")
    loop.run_until_complete(take(taken[0]))
    loop.run_until_complete(bot.settle())
    assert "Boris's turn" in fight.group.card.text


@pytest.mark.rough
def test_a_crash_in_a_handler_rolls_back_and_apologises(fight, dice):
    fight.anna.taps("Thug 1")
    dice.next("attack", "not a face")
    assert "Nothing has changed" in fight.anna.taps("Roll").text
    fight.anna.taps("Roll")
    assert fight.group.text.count("⚔️ Anna → Thug 1") == 1


def test_a_storage_failure_confirms_nothing_and_the_update_is_played_later(fight, monkeypatch):
    commit, failures = db.obj.commit, [OperationalError("database or disk is full")]

    def failing():
        if failures:
            raise failures.pop()
        commit()

    monkeypatch.setattr(db.obj, "commit", failing)
    fight.gm.taps("Next turn")
    assert not failures
    assert "Boris's turn" in fight.group.card.text


def test_the_transport_refuses_a_call_inside_a_transaction(loop, bot):
    with db.atomic(), pytest.raises(Exception, match="inside a transaction"):
        loop.run_until_complete(bot.service.bot.get_me())


@pytest.mark.rough
def test_a_deleted_card_is_sent_again(fight):
    card = fight.group.card
    fight.gm.deletes(card)
    fight.anna.says("wits 3", fight.anna.private)
    assert "Anna's turn" in fight.group.last.text
    assert fight.group.last.id != card.id


def test_an_administrator_takes_the_seat_once_telegram_has_confirmed_it(table):
    table.anna.says("/fight")
    table.boris.says("/gm")
    assert "Only a chat administrator" in table.group.last.text
    table.gm.says("/gm")
    assert "GM: Ann, Greg" in table.group.last.text


def test_a_reply_adds_and_removes_a_co_gm(fight):
    message = fight.boris.says("/help")
    fight.anna.says("/gm", reply_to=message)
    assert "Only the GM" in fight.group.last.text
    fight.gm.says("/gm", reply_to=message)
    assert fight.boris.taps("Next round").text == ""
    fight.gm.says("/gm", reply_to=message)
    assert "Only the GM" in fight.boris.taps("Next round").text

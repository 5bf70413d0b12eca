import asyncio

import pytest
from telegram.error import Conflict


def texts(updates):
    return [update.message.text for update in updates]


async def polling(standin, poll):
    """Start a long poll, and return once it is waiting; it confirms what was pending on arrival."""
    task = asyncio.create_task(poll)
    await standin.confirmed()
    return task


def test_an_update_is_delivered_until_it_is_confirmed(bot, anna):
    anna.says("one")
    anna.says("two")

    [first] = bot.get_updates(bot.offset, limit=1)
    assert texts(bot.get_updates()) == ["one", "two"]
    bot.get_updates(first.update_id + 1)
    assert texts(bot.get_updates()) == ["two"]


def test_a_long_poll_ends_when_someone_writes(standin, bot, anna):
    poll = bot.run(polling(standin, bot.raw.get_updates(bot.offset, timeout=30)))
    assert not poll.done()
    anna.says("one")
    assert texts(bot.run(poll)) == ["one"]


def test_a_second_poller_ends_the_first(standin, bot, anna, call):
    first = bot.run(polling(standin, bot.raw.get_updates(bot.offset, timeout=30)))
    assert call("getUpdates") == (200, {"ok": True, "result": []})
    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        bot.run(first)


def test_a_dead_poller_does_not_hold_up_the_next(standin, bot, anna):
    dead = bot.run(polling(standin, bot.raw.get_updates(bot.offset, timeout=30)))
    dead.cancel()
    bot.run(asyncio.wait([dead]))
    anna.says("one")
    assert (texts(bot.news()), standin.refused) == (["one"], [])


def test_allowed_updates_is_remembered(bot, anna):
    bot.get_updates(bot.offset, allowed_updates=["message"])
    bot.news()
    anna.edits(anna.says("one"), "two")
    assert texts(bot.news()) == ["one"]


def test_a_webhook_stops_polling_until_it_is_deleted(stage, bot, anna):
    stage.world.updates.webhook_active = True
    anna.says("one")
    with pytest.raises(Conflict, match="webhook is active"):
        bot.news()
    bot.delete_webhook(drop_pending_updates=True)
    assert bot.news() == ()


def test_taps_expire_before_messages(stage, bot, anna):
    stage.people.tap(anna.user, anna.says("one").stored, "roll")
    stage.world.clock.skip(151)
    assert texts(bot.get_updates(bot.offset)) == ["one"]
    stage.world.clock.skip(24 * 3600)
    assert bot.news() == ()


def test_lower_ids_after_a_quiet_week_survive_the_old_offset(stage, bot, anna, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda *_: 1)
    stage.world.clock.skip(8 * 24 * 3600)
    anna.says("one")
    assert [update.update_id for update in bot.news()] == [1]

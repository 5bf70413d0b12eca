import pytest
from telegram import InlineQueryResultArticle, InputTextMessageContent
from telegram.error import BadRequest

from tgbot.playground.standin.queries import Toast

START = "https://t.me/roundkeeper_bot?start="


@pytest.fixture
def card(bot, anna):
    bot.send_message(anna.id, "Turn")
    return anna.private.last.stored


def test_a_tap_is_answered_once(stage, bot, anna, card):
    tap = stage.people.tap(anna.user, card, "roll")
    query = bot.news()[0].callback_query
    assert (query.data, query.message.text, query.from_user.language_code) == ("roll", "Turn", "ru")

    bot.answer_callback_query(query.id, "x" * 200, url=START + "new")
    assert tap.answer == Toast("x" * 200, START + "new")
    with pytest.raises(BadRequest, match="too old"):
        bot.answer_callback_query(query.id)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"text": "x" * 201}, "Message_too_long"),
        ({"url": "https://example.org"}, "Url_invalid"),
        ({"url": START + "x" * 65}, "Url_invalid"),
        ({"url": START + "a:b"}, "Url_invalid"),
    ],
)
def test_a_bad_toast_is_refused(stage, bot, anna, card, answer, reason):
    tap = stage.people.tap(anna.user, card, "roll")
    with pytest.raises(BadRequest, match=reason):
        bot.answer_callback_query(tap.id, **answer)


def test_a_late_toast_is_refused(stage, bot, anna, card):
    tap = stage.people.tap(anna.user, card, "roll")
    stage.world.clock.skip(151)
    with pytest.raises(BadRequest, match="too old"):
        bot.answer_callback_query(tap.id)


def test_a_tap_on_a_very_old_message_comes_without_it(stage, bot, anna, card):
    stage.world.clock.skip(48 * 3600 + 1)
    stage.people.tap(anna.user, card, "roll")
    message = bot.news()[0].callback_query.message
    assert (message.is_accessible, message.message_id) == (False, card.id)


@pytest.mark.parametrize(
    ("ids", "reason"),
    [(["a", "a"], "Result_id_duplicate"), (["a" * 65], "Result_id_invalid"), (range(51), "Results_too_much")],
)
def test_bad_inline_results_are_refused(stage, bot, anna, ids, reason):
    search = stage.people.search(anna.user, "an")
    results = [InlineQueryResultArticle(str(key), "Anna", InputTextMessageContent("Sheet")) for key in ids]
    with pytest.raises(BadRequest, match=reason):
        bot.answer_inline_query(search.id, results)

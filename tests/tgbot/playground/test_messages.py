from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image
from telegram import InlineKeyboardButton as Button
from telegram import InlineKeyboardMarkup as Keyboard
from telegram import LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, Forbidden, RetryAfter

ROLL = Button("Roll", callback_data="roll")
with_write_limits = pytest.mark.parametrize("standin", [{"write_limits": True}], indirect=True)


def test_html_becomes_text_with_entities_in_utf16_units(bot, anna):
    html = (
        f'\n🎲 <b>7 &lt; <i>8</i></b> <a href="tg://user?id={anna.id}">Anna&#39;s</a> '
        '<a href="https://example.org/?a=1&amp;b=2">rules</a> &nbsp;&#x41; '
        "<blockquote expandable>/roll <code>/odds</code> </blockquote>"
    )
    sent = bot.send_message(anna.id, html, parse_mode="HTML")

    assert sent.text == "🎲 7 < 8 Anna's rules &nbsp;A /roll /odds"
    assert [(entity.type, text) for entity, text in sent.parse_entities().items()] == [
        ("bold", "7 < 8"),
        ("italic", "8"),
        ("text_mention", "Anna's"),
        ("text_link", "rules"),
        ("expandable_blockquote", "/roll /odds"),
        ("bot_command", "/roll"),
        ("code", "/odds"),
    ]
    assert sent.entities[2].user.id == anna.id
    assert sent.entities[3].url == "https://example.org/?a=1&b=2"
    assert anna.private.last.html == html


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("one<br>two", "can't parse entities"),
        ("1 < 2", "can't parse entities"),
        ("<b>open", "can't parse entities"),
        ("closed</b>", "can't parse entities"),
        ("<b><i>crossed</b></i>", "can't parse entities"),
        ("&#xD83C;", "can't parse entities"),
        ("<b> </b>", "message text is empty"),
        pytest.param("🎲" * 2048 + "!", "message is too long", id="4097 units"),
        pytest.param("<b>1</b> " * 101, "ENTITIES_TOO_LONG", id="101 entities"),
    ],
)
def test_bad_text_is_refused_and_logged(stage, bot, anna, html, reason):
    with pytest.raises(BadRequest):
        bot.send_message(anna.id, html, parse_mode="HTML")

    [call] = stage.refused
    assert (call.method, call.status) == ("sendMessage", 400)
    assert call.description.startswith(f"Bad Request: {reason}")
    assert anna.private.writes == 0


def test_a_message_at_every_limit_is_accepted(bot, anna):
    button = Button("Roll", callback_data="я" * 32, style="danger")
    keyboard = Keyboard([[button] * 8] * 12 + [[Button("Rules", url="https://example.org")] * 4])
    sent = bot.send_message(
        anna.id,
        "<b>&amp;</b>" * 100 + "x" * 3996,
        parse_mode="HTML",
        reply_markup=keyboard,
        link_preview_options=LinkPreviewOptions(is_disabled=True),
    )

    assert (len(sent.text), sent.reply_markup) == (4096, keyboard)
    assert sent.reply_markup.inline_keyboard[0][0].style == "danger"
    assert sent.link_preview_options.is_disabled


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[Button("Roll", callback_data="я" * 33)]], "button_data_invalid"),
        ([[Button("Rules", url="nowhere")]], "button_url_invalid"),
        ([[Button("Roll", callback_data="roll", style="pink")]], "invalid button style"),
        ([[Button("Roll")]], "text buttons are unallowed"),
        ([[ROLL] * 9], "reply markup is too long"),
        ([[ROLL]] * 101, "reply markup is too long"),
    ],
)
def test_a_bad_keyboard_is_refused(bot, anna, rows, reason):
    with pytest.raises(BadRequest, match=f"(?i){reason}"):
        bot.send_message(anna.id, "Turn", reply_markup=Keyboard(rows))


def test_an_edit_must_change_the_text_or_the_keyboard(bot, anna):
    sent = bot.send_message(anna.id, "<b>Turn</b>", parse_mode="HTML", reply_markup=Keyboard([[ROLL]]))
    same = {"text": "<strong>Turn</strong> ", "parse_mode": "HTML", "chat_id": anna.id, "message_id": sent.id}

    with pytest.raises(BadRequest, match="is not modified"):
        bot.edit_message_text(**same, reply_markup=sent.reply_markup)
    bot.edit_message_text(**same)

    assert (anna.private.last.buttons, anna.private.writes) == ([], 2)


def test_a_persons_message_cannot_be_edited(bot, anna):
    message = anna.says("Mine")
    with pytest.raises(BadRequest, match="can't be edited"):
        bot.edit_message_text("Changed", anna.id, message.id)


def test_a_deleted_message_cannot_be_edited_or_answered(bot, anna):
    gone = bot.send_message(anna.id, "Turn").id
    anna.deletes(anna.private.last)

    with pytest.raises(BadRequest, match="to edit not found"):
        bot.edit_message_text("Changed", anna.id, gone)
    with pytest.raises(BadRequest, match="to be replied not found"):
        bot.send_message(anna.id, "Hit", reply_parameters=ReplyParameters(gone))
    lenient = ReplyParameters(gone, allow_sending_without_reply=True)
    assert bot.send_message(anna.id, "Hit", reply_parameters=lenient).reply_to_message is None


def test_the_bot_deletes_only_its_own_recent_messages_in_a_group(stage, bot, anna, seat):
    group = seat()
    old = bot.send_message(group.id, "Old")
    stage.world.clock.skip(48 * 3600 + 1)

    bot.delete_message(group.id, bot.send_message(group.id, "New").id)
    for message in old, anna.says("Mine"):
        with pytest.raises(BadRequest, match="can't be deleted"):
            bot.delete_message(group.id, message.id)

    assert group.text == "Old\nMine"


def test_the_bot_writes_only_to_people_who_let_it(stage, bot, anna):
    with pytest.raises(BadRequest, match="Chat not found"):
        bot.send_message(404, "Hello")
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        bot.send_message(stage.person("Boris").id, "Hello")
    anna.blocks_bot()
    with pytest.raises(Forbidden, match="blocked by the user"):
        bot.send_message(anna.id, "Hello")

    anna.says("/start")
    blocked, unblocked, _ = bot.news()
    assert blocked.my_chat_member.new_chat_member.status == "kicked"
    assert unblocked.my_chat_member.new_chat_member.status == "member"


def png(width, height):
    file = BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def test_photos_travel_both_ways_within_telegrams_limits(bot, anna):
    sent = bot.send_photo(anna.id, png(40, 30), caption="Sheet")
    assert (sent.photo[-1].width, sent.caption, anna.private.last.photo) == (40, "Sheet", png(40, 30))
    refused = {b"text": "process", png(5001, 5000): "dimensions", png(210, 10): "dimensions"}
    for data, why in (refused | {png(9, 9) + bytes(10 * 2**20): "too big"}).items():
        with pytest.raises(BadRequest, match=f"(?i){why}"):
            bot.send_photo(anna.id, data)
    with pytest.raises(BadRequest, match="caption is too long"):
        bot.send_photo(anna.id, png(9, 9), caption="x" * 1025)

    anna.sends_photo(png(8, 8))
    [update] = bot.news()
    assert bot.run(bot.get_file(update.message.photo[-1]).download_as_bytearray()) == png(8, 8)


def test_files_travel_both_ways(bot, anna):
    bot.send_document(anna.id, b"{}", filename="Анна.json", caption="Sheet")
    sent = anna.private.last
    assert (sent.document.name, sent.document.data, sent.text) == ("Анна.json", b"{}", "Sheet")

    anna.sends_file("sheet.txt", b"strength 3")
    anna.sends_file("film.mkv", bytes(20 * 2**20 + 1))
    small, big = (update.message.document for update in bot.news())
    assert bot.run(bot.get_file(small).download_as_bytearray()) == b"strength 3"
    with pytest.raises(BadRequest, match="too big"):
        bot.get_file(big)


@pytest.fixture
def frozen(stage, monkeypatch):
    """Time that moves only when skipped, so that a slow machine earns no extra writes."""
    monkeypatch.setenv("PTB_TIMEDELTA", "1")
    return stage.world.clock


@with_write_limits
class TestWriteLimits:
    def test_a_chat_allows_a_short_burst(self, bot, anna, frozen):
        for _ in range(5):
            bot.send_message(anna.id, "Hit")
        with pytest.raises(RetryAfter) as flood:
            bot.send_message(anna.id, "Hit")
        assert flood.value.retry_after == timedelta(seconds=1)
        frozen.skip(1)
        bot.send_message(anna.id, "Hit")
        assert anna.private.writes == 6

    def test_edits_count_towards_a_groups_twenty_a_minute(self, bot, seat, frozen):
        group = seat()
        card = bot.send_message(group.id, "Round 1")
        for number in range(2, 21):
            frozen.skip(1)
            bot.edit_message_text(f"Round {number}", group.id, card.id)
        with pytest.raises(RetryAfter) as flood:
            bot.send_message(group.id, "Hit")
        assert flood.value.retry_after == timedelta(seconds=41)

    def test_thirty_a_second_overall(self, bot, seat, frozen):
        last, *groups = [seat() for _ in range(7)]
        for group in groups * 5:
            bot.send_message(group.id, "Hit")
        with pytest.raises(RetryAfter):
            bot.send_message(last.id, "Hit")


def test_write_limits_are_off_by_default(bot, seat):
    group = seat()
    for _ in range(31):
        bot.send_message(group.id, "Hit")
    assert group.writes == 31

import asyncio

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InlineQueryResultArticle, InputTextMessageContent

from tests.driver import quiet


async def parrot(bot):
    """Answer `/card a,b` with those buttons, and a tap with its label, taking the buttons away."""
    offset = None
    while True:
        for update in await bot.get_updates(offset, timeout=30):
            offset = update.update_id + 1
            if tap := update.callback_query:
                await tap.answer(tap.data)
                await tap.edit_message_text(f"Tapped {tap.data}")
            elif search := update.inline_query:
                content = InputTextMessageContent(f"<b>{search.query}</b>", parse_mode="HTML")
                await search.answer([InlineQueryResultArticle("1", "Sheet", content)])
            elif update.message and (update.message.text or "").startswith("/card "):
                labels = update.message.text.removeprefix("/card ").split(",")
                row = [InlineKeyboardButton(label, callback_data=label) for label in labels]
                await update.message.reply_text("Choose", reply_markup=InlineKeyboardMarkup([row]))


@pytest.fixture
def playing(loop, stage, bot, anna):
    stage.settle = stage.standin.confirmed
    task = loop.create_task(parrot(bot.raw))
    yield
    task.cancel()
    loop.run_until_complete(asyncio.wait([task]))


@pytest.mark.usefixtures("playing")
class TestAgainstABot:
    @pytest.mark.parametrize(
        ("label", "tapped"),
        [("Thug 1", "⚔️ Thug 1"), ("More", "More…"), ("+1", "+1"), ("1", "• 1"), ("Again", "↻ Again: Thug 1")],
    )
    def test_a_label_finds_its_button(self, anna, label, tapped):
        anna.says("/card ↻ Again: Thug 1,⚔️ Thug 10,⚔️ Thug 1,More dice,More…,−1,+1,• 1")
        assert anna.taps(label).text == tapped

    def test_an_unclear_label_fails_showing_the_chat(self, anna):
        anna.says("/card Thug 1,Thug 2")
        with pytest.raises(AssertionError, match=r"Roundkeeper: Choose\n\[Thug 1\] \[Thug 2\]"):
            anna.taps("Thug")

    def test_a_snapshot_keeps_buttons_that_are_gone(self, stage, anna):
        group = stage.group(anna)
        anna.adds_bot(group)
        inputs = stage.inputs
        anna.says("/card Roll,Back")
        card = group.card
        anna.taps("Roll")
        anna.opens(anna.private)
        anna.taps("Back", message=card)

        assert group.transcript() == "Anna: /card Roll,Back\n\nRoundkeeper: Tapped Back"
        assert [toast.text for toast in anna.toasts] == ["Roll", "Back"]
        assert (stage.inputs - inputs, group.writes, stage.refused) == (3, 3, [])

    def test_a_search_returns_its_results(self, stage, anna):
        stage.settle = lambda: quiet(stage.standin, 0.01)
        [result] = anna.searches("Anna")
        assert (result.title, result.text, result.html) == ("Sheet", "Anna", "<b>Anna</b>")


def test_an_unanswered_tap_fails(bot, anna):
    bot.send_message(anna.id, "Turn")
    with pytest.raises(AssertionError, match="not answered"):
        anna.presses("roll", anna.private.last)


def test_a_link_button_leads_to_the_private_chat(bot, anna, seat):
    group = seat()
    link = InlineKeyboardButton("New sheet", url="https://t.me/roundkeeper_bot?start=new")
    bot.send_message(group.id, "No sheet", reply_markup=InlineKeyboardMarkup([[link]]))

    anna.follows(anna.taps("New sheet").url)
    anna.says("strength 3")

    assert anna.private.text == "/start\n/start new\nstrength 3"

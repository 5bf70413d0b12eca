"""What someone who has read nothing meets: the tour, a reload, and /help on a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.phone import ANNA, BORIS, GROUP, PRIVATE
from tests.harness import LoadedDice

# What a 640-pixel screen leaves beside Telegram's title and its input.
CHAT_HEIGHT = 560


@pytest.mark.parametrize(
    ("locale", "roll", "order"),
    [
        ("en-US", "Roll", ("Thug 1", "Viktor")),
        pytest.param("ru-RU", "Бросок", ("Громила 1", "Виктор"), marks=pytest.mark.long),
    ],
)
def test_the_hint_leads_through_a_roll_and_a_fight(play, locale, roll, order):
    thug, hero = order
    dice = LoadedDice()
    dice.order(*order)
    dice.always(attack=2)

    async def scene(phone, launch):
        page = phone.page
        await phone.click("#hint-next")
        await expect(page.locator("#people button").nth(ANNA)).to_have_attribute("aria-pressed", "true")
        await expect(phone.messages.last).to_contain_text(f"⏳ {hero}")
        await phone.tap(roll)
        await expect(phone.messages.last).not_to_contain_text("⏳")

        await page.reload()
        await phone.settle()
        await phone.click("#hint-next")
        await expect(page.locator("#hint-next")).to_be_hidden()
        await phone.tap(thug)
        await phone.tap(roll)
        await expect(page.locator("#messages")).to_contain_text(f"{hero} → {thug}")

    play(scene, locale, dice)


@pytest.mark.long
def test_a_reload_keeps_the_seat_the_chat_and_the_language(play):
    async def scene(phone, launch):
        page = phone.page
        await page.select_option("#language", "ru")
        await phone.settle()
        await phone.click("#hint-close")
        await phone.become(BORIS)
        await phone.open(PRIVATE)
        await page.reload()
        await phone.settle()
        await expect(page.locator("header [aria-pressed=true]")).to_have_text(["Борис", "Личный чат"])
        await expect(page.locator("#chats mark")).to_have_count(0)
        await phone.open(GROUP)
        await expect(page.locator("#hint")).to_be_hidden()

    play(scene)


@pytest.mark.long
@pytest.mark.parametrize("locale", ["en-US", "ru-RU"])
def test_every_page_of_help_fits_a_phone(play, locale):
    async def scene(phone, launch):
        heights = {}
        for game in "vampire", "dh":
            await phone.say(f"/party {game}")
            await phone.say("/help")
            heights[game] = (await phone.messages.last.bounding_box())["height"]
            for topic in await phone.messages.last.locator(".keyboard button").all_text_contents():
                await phone.tap(topic)
                heights[game, topic] = (await phone.messages.last.bounding_box())["height"]
                await phone.click(".keyboard button")
        assert {page: height for page, height in heights.items() if height > CHAT_HEIGHT} == {}

    play(scene, locale)

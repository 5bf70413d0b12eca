from dataclasses import replace

from playwright.async_api import expect

from tests.browser.phone import ANNA, BORIS, GM, GROUP, PRIVATE
from tests.harness import LoadedDice
from tgbot.playground.standin.markup import parse_plain
from tgbot.playground.standin.queries import InlineResult

MARKUP = "<img src=x onerror=window.ran=1>"


def english_group(launch):
    return next(chat for chat in launch.standin.world.chats.values() if chat.title == "Friday game")


def test_an_attack_is_played_by_clicking(play):
    dice = LoadedDice()
    dice.order("Nadia", "Thug 1")
    dice.always(attack=8, soak=2)

    async def scene(phone, launch):
        page = phone.page
        await expect(page.locator("#hint")).to_contain_text("open a fight")
        await phone.tap("Vampire")
        await expect(page.locator("#hint")).to_contain_text("be a player")
        await phone.become(ANNA)
        await phone.tap("Nadia")
        await phone.become(GM)
        for label in "Add NPC", "Thug", "Start":
            await phone.tap(label)
        await expect(page.locator("#people button").nth(ANNA).locator("mark")).to_have_text("@")
        await expect(phone.messages.last.locator(".mention")).to_have_text("Nadia")

        await phone.become(BORIS)
        await phone.tap("Thug 1")
        await expect(page.locator("#toast")).to_be_visible()

        await phone.become(ANNA)
        before = await phone.messages.count()
        await phone.tap("Thug 1")
        assert await phone.messages.count() == before
        await expect(page.locator(".keyboard .success")).to_contain_text("Roll")
        await phone.tap("Roll")
        result = phone.messages.nth(before - 1)
        await expect(result).to_contain_text("Nadia → Thug 1")
        await expect(result).to_contain_text("8 8 8")
        await expect(result.locator(".keyboard")).to_have_count(0)
        await expect(phone.messages.last.locator(".keyboard")).to_be_in_viewport(ratio=1)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360

    play(scene, dice=dice)


def test_markup_in_a_name_stays_text(play):
    async def scene(phone, launch):
        await phone.become(ANNA)
        await phone.open(PRIVATE)
        await phone.click("#start")
        await phone.say(f"/new vampire {MARKUP}")
        await expect(phone.messages.last.locator("b").first).to_have_text(MARKUP)
        await phone.say("/sheets")
        await expect(phone.messages.last.locator(".keyboard")).to_contain_text("<img src=x")
        await expect(phone.page.locator("img[src=x]")).to_have_count(0)
        assert await phone.page.evaluate("window.ran") is None

    play(scene)


def test_it_starts_in_the_browsers_language_and_keeps_each_world(play):
    async def scene(phone, launch):
        async def switch(language):
            await phone.page.select_option("#language", language)
            await phone.settle()

        people = phone.page.locator("#people")
        await expect(people).to_contain_text("Глеб · Мастер")
        await phone.tap("Вампиры")
        await switch("en")
        await expect(people).to_contain_text("Greg · GM")
        await expect(phone.messages.last).to_contain_text("Irina Volskaya")
        await switch("ru")
        await expect(phone.messages.last).to_contain_text("Мастер: Глеб")

    play(scene, locale="ru-RU")


def test_commands_and_links_lead_where_they_do_in_telegram(play):
    async def scene(phone, launch):
        menu, chosen = phone.page.locator("#suggestions"), phone.page.locator("#chats [aria-pressed=true]")
        await phone.become(ANNA)
        await phone.click("#menu")
        await expect(menu).to_contain_text("/join")
        await expect(menu).not_to_contain_text("/new")
        await phone.type("/hel")
        await phone.click("#suggestions button >> text=/^.help/")
        await expect(phone.page.locator(".own").last).to_contain_text("/help@roundkeeper_bot")
        await phone.click(".bot a:text-is('/new')")
        await phone.tap("Open the private chat")
        await expect(chosen).to_have_text("Private chat")
        await expect(phone.messages.first).to_contain_text("/start")
        await phone.click("#menu")
        await expect(menu).to_contain_text("/new")
        await phone.say("/start")
        await phone.tap("Add to a group")
        await expect(chosen).to_have_text("Friday game")

    play(scene)


def test_replies_lines_files_and_deletions(play, tmp_path):
    async def scene(phone, launch):
        page, group = phone.page, english_group(launch)
        await page.type("#input", "one")
        await page.press("#input", "Shift+Enter")
        await page.type("#input", "two")
        await page.press("#input", "Enter")
        await phone.settle()
        first = list(group.messages.values())[-1]
        assert first.text.plain == "one\ntwo"

        await phone.become(ANNA)
        await phone.open(PRIVATE)
        await phone.open(GROUP)
        await phone.click(".answer")
        (tmp_path / "лист.txt").write_bytes(b"\x00\xffsheet")
        await page.set_input_files("#file", tmp_path / "лист.txt")
        await expect(page.locator(".own .quote")).to_contain_text("Greg")
        assert list(group.messages.values())[-1].document.data == b"\x00\xffsheet"

        sent = await launch.service.bot.send_document(group.id, b"{}", filename="бой.json")
        async with page.expect_download() as started:
            await phone.click(".bot .file")
        download = await started.value
        assert (download.suggested_filename, (await download.path()).read_bytes()) == ("бой.json", b"{}")
        await sent.delete()
        await expect(page.locator(".bot .file")).to_have_count(0)

    play(scene)


def test_inline_mode_posts_a_result_and_survives_no_answer(play, monkeypatch):
    async def scene(phone, launch):
        searches = launch.standin.world.searches
        await phone.type("@roundkeeper_bot nobody")
        await expect(phone.page.locator("#suggestions")).to_have_text("Nothing found")

        found = [InlineResult("1", "Nadia", "a shooter", parse_plain("Nadia's sheet"), ())]
        monkeypatch.setattr(launch.standin.people, "search", lambda *_: replace(searches.ask(), answer=found))
        await phone.type("@roundkeeper_bot nad")
        await phone.click("#suggestions button")
        await expect(phone.page.locator(".own").last).to_contain_text("via @roundkeeper_botNadia's sheet")
        await expect(phone.page.locator("#input")).to_have_value("")

    play(scene)

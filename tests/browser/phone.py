"""The playground in headless Chromium at a phone's size, used as a person would use it."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.driver import DECORATION
from tgbot.app import FEATURES
from tgbot.host.playground import launched

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_CHROMIUM = "Chromium is not on PATH; on Debian: apt install chromium fonts-noto-color-emoji"
SCREEN = {"width": 360, "height": 740}
GM, ANNA, BORIS = range(3)
GROUP, PRIVATE = range(2)

_OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SPOILT_LABELS = """spans => spans.filter(span => {
    const text = document.createRange();
    text.selectNodeContents(span);
    const [wanted, given] = [text.getBoundingClientRect(), span.getBoundingClientRect()];
    return wanted.width > given.width + 0.1 || wanted.height > 2 * parseFloat(getComputedStyle(span).fontSize);
}).map(span => span.textContent)"""


@asynccontextmanager
async def playground(dice):
    async with launched(0, FEATURES, dice) as launch:
        polling = asyncio.create_task(launch.service.poll())
        try:
            await launch.standin.confirmed()
            await launch.service.tasks.done()
            yield launch
        finally:
            polling.cancel()
            await asyncio.wait([polling])


@asynccontextmanager
async def phone_at(url, locale):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(viewport=SCREEN, device_scale_factor=2, locale=locale)
        phone = Phone(page)
        await page.goto(url)
        await phone.settle()
        yield phone
        await browser.close()


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda entry: entry.type == "error" and self.errors.append(entry.text))

    async def settle(self):
        await self.page.wait_for_selector("body[aria-busy=false]")

    async def click(self, selector):
        await self.page.locator(selector).last.click()
        await self.settle()

    async def become(self, person):
        await self.click(f"#people button >> nth={person}")

    async def open(self, chat):
        await self.click(f"#chats button >> nth={chat}")

    async def type(self, text):
        await self.page.fill("#input", text)
        await self.settle()

    async def say(self, text):
        await self.type(text)
        await self.click("#send")

    async def tap(self, label):
        """Tap the lowest button with this label, or failing that the lowest whose label contains it."""
        labels = await self.page.locator(".keyboard button").all_text_contents()
        exact = [at for at, each in enumerate(labels) if DECORATION.sub("", each) == DECORATION.sub("", label)]
        found = exact or [at for at, each in enumerate(labels) if label in each]
        assert found, f"No button {label!r} among {labels}"
        await self.click(f".keyboard button >> nth={found[-1]}")

    async def spoilt_labels(self):
        """Labels in the open chat that are cut off or wrap."""
        return await self.page.locator(".keyboard span").evaluate_all(_SPOILT_LABELS)

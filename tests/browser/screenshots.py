"""Retake the README's pictures: `python -m tests.browser.screenshots [FOLDER]`.

With a folder, every screen of the tour is written there too.
"""

import asyncio
import sys
from pathlib import Path
from random import Random

from core.dice.source import RandomDice
from tests.browser.phone import CHROMIUM, NO_CHROMIUM, SCREEN, phone_at, playground
from tests.browser.tour import TOURS

DOCS = Path(__file__).parents[2] / "docs" / "screenshots"
PUBLISHED = ("fight", "sheet", "chronicle")
LANGUAGES = ("en", "ru")
_MARGINS = 16
# A scene's heading, a note and a request, with the GM's commands between them.
_MESSAGES_SHOWN = {"chronicle": 5}
# The hour of the run would make every retake differ.
_STOP_CLOCKS = "times => times.forEach(time => time.textContent = '20:15')"


async def _picture(phone, shown):
    """The screen is made taller if that is what it takes to show the whole of the last messages."""
    first, last = [await phone.messages.nth(at).bounding_box() for at in (await phone.messages.count() - shown, -1)]
    room = await phone.page.locator("#history").bounding_box()
    extra = max(round(last["y"] + last["height"] - first["y"] - room["height"]) + _MARGINS, 0)
    await phone.page.set_viewport_size(SCREEN | {"height": SCREEN["height"] + extra})
    await phone.page.mouse.move(0, 0)
    await phone.page.locator("time").evaluate_all(_STOP_CLOCKS)
    picture = await phone.page.screenshot()
    await phone.page.set_viewport_size(SCREEN)
    return picture


async def _walk(steps, seed, language, folder):
    reported = set()
    async with playground(RandomDice(Random(seed))) as launch, phone_at(launch.url, language) as phone:
        for method, argument, *names in steps:
            own = argument[LANGUAGES.index(language)] if isinstance(argument, tuple) else argument
            await getattr(phone, method)(own)
            for label in sorted(set(await phone.spoilt_labels()) - reported):
                reported.add(label)
                print(f"{language}, after {method} {own!r}: {label!r} is cut off or wraps")
            for name in names:
                picture = await _picture(phone, _MESSAGES_SHOWN.get(name, 1))
                for each in filter(None, (folder, name in PUBLISHED and DOCS)):
                    each.mkdir(parents=True, exist_ok=True)
                    (each / f"{name}.{language}.png").write_bytes(picture)
        assert phone.errors == []


def main():
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    for steps, seed in TOURS:
        for language in LANGUAGES:
            asyncio.run(_walk(steps, seed, language, folder))


if __name__ == "__main__":
    main()

import asyncio
import os

import pytest

from tests.browser.phone import CHROMIUM, NO_CHROMIUM, phone_at, playground
from tests.harness import LoadedDice


def pytest_itemcollected(item):
    """Each of these starts a browser."""
    item.add_marker(pytest.mark.long)


@pytest.fixture
def play():
    """Run `scene(phone, launch)` in a fresh playground. The page must log no error."""
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)

    async def run(scene, locale="en-US", dice=None):
        async with playground(dice or LoadedDice()) as launch, phone_at(launch.url, locale) as phone:
            await scene(phone, launch)
            assert phone.errors == []

    return lambda *args, **kwargs: asyncio.run(run(*args, **kwargs))

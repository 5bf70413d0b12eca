"""Every card and result fits a small phone, with its buttons shown and its quotes closed."""

import pytest

from core.rulesets import RULESETS
from tests.every_state import EveryState
from tests.releases.write_cards import running_bot
from tgbot.app import FEATURES
from tgbot.i18n.glossary import LANGUAGES
from tgbot.playground.standin.payloads import message_json

SMALL_SCREEN = {"width": 360, "height": 640}

_OVERFLOW_WHEN_ALL_ARE_CALLED = """people => {
    const mark = () => Object.assign(document.createElement("mark"), { textContent: "@" });
    people.querySelectorAll("mark").forEach(each => each.remove());
    [...people.children].slice(1).forEach(each => each.append(mark()));
    return people.scrollWidth - people.clientWidth;
}"""
_HEIGHTS = """async messages => {
    const { drawMessage } = await import("/static/message.js");
    const drawn = messages.map(drawMessage);
    document.getElementById("messages").replaceChildren(...drawn);
    return drawn.map(each => Math.round(each.getBoundingClientRect().height));
}"""


def every_message(database, language):
    shown = []
    with running_bot(database) as (stage, dice):
        for game in RULESETS:
            EveryState(stage, dice, game, language, lambda *seen: shown.append(seen)).play()
    return shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_state_and_result_fits_one_screen(play, tmp_path, language):
    shown = every_message(tmp_path / "bot.sqlite3", language)
    assert not set(FEATURES.states) - {state for state, _ in shown}, "Lead tests/every_state.py to these states"

    async def measure(phone, launch):
        await phone.page.set_viewport_size(SMALL_SCREEN)
        heights = await phone.page.evaluate(_HEIGHTS, [message_json(message.stored) for _, message in shown])
        too_tall = [
            f"{height} px, {state or 'a result'}:\n{message}"
            for height, (state, message) in zip(heights, shown, strict=True)
            if height > SMALL_SCREEN["height"]
        ]
        assert not too_tall, "\n\n".join(too_tall)

    play(measure)


def test_the_header_seats_five_people_with_their_unread_marks(play):
    async def scene(phone, launch):
        assert await phone.page.locator("#people button").count() == 5
        assert await phone.page.locator("#people").evaluate(_OVERFLOW_WHEN_ALL_ARE_CALLED) == 0

    play(scene, locale="ru-RU")

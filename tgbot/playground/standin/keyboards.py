"""Inline keyboards and their limits."""

from dataclasses import dataclass

from tgbot.playground.standin.params import Params
from tgbot.playground.standin.refusals import bad_request

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64


@dataclass(frozen=True)
class Button:
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: str | None = None


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Params) -> Keyboard:
    rows = [[_button(button) for button in row] for row in markup.rows("inline_keyboard")]
    if any(len(row) > MAX_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    return tuple(tuple(row) for row in rows if row)


def _button(fields: Params) -> Button:
    button = Button(
        fields.text("text"),
        fields.optional_text("callback_data"),
        fields.optional_text("url"),
        fields.optional_text("style"),
    )
    if not button.text.strip():
        raise bad_request("can't parse inline keyboard button: the text is empty")
    if button.callback_data is None and button.url is None:
        raise bad_request("text buttons are unallowed in the inline keyboard")
    if button.callback_data is not None and not 0 < len(button.callback_data.encode()) <= MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if button.url is not None and not button.url.startswith(("https://", "http://", "tg://", "t.me/")):
        raise bad_request("BUTTON_URL_INVALID")
    if button.style not in (None, "primary", "success", "danger"):
        raise bad_request("can't parse inline keyboard button: invalid button style specified")
    return button

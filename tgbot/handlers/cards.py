"""Cards: stored messages with buttons. A conversation's place and draft belong to its card."""

import re
import time
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Self

from tgbot.i18n.markup import pages
from tgbot.kit.screens import Button, Screen
from tgbot.storage import outbox, sql
from tgbot.storage.models import Card, Message

# The first field is the version of this format.
_DATA = re.compile(r"1:([0-9]{1,12}):([0-9]{1,9}):([a-z_]+)((?::[\w-]+)*)", re.ASCII)

# Privacy mode hides ordinary talk from the bot, so a card that has stood this long is presumed buried in it.
_FRESH_SECONDS = 600
_NEAR_THE_BOTTOM = 2
_MENUS_KEPT = 20


class Kind(StrEnum):
    FIGHT = auto()
    SHEET = auto()
    MENU = auto()


class Place(StrEnum):
    """The states of the conversations."""

    LOBBY = auto()
    BOARD = auto()
    RECAP = auto()
    DECLARING = auto()
    ADJUSTING = auto()
    MOVES = auto()
    VOLLEY = auto()
    GM_MENU = auto()
    RULINGS = auto()
    NPCS = auto()
    CATCHING = auto()

    SHEETS = auto()
    CREATING = auto()
    NAMING = auto()
    SUMMARY = auto()
    SECTION = auto()
    VALUE = auto()
    RACK = auto()
    MORE = auto()
    RENAMING = auto()
    CARE = auto()
    NOTES = auto()
    OWN_TRAIT = auto()
    OWN_ITEM = auto()
    DELETING = auto()
    IMPORTING = auto()
    FORGETTING = auto()

    GREETING = auto()
    LANGUAGES = auto()
    HELP = auto()
    CHOICE = auto()
    SETTINGS = auto()
    RESTING = auto()


@dataclass(frozen=True)
class Press:
    """What a button's data claims. Anyone can make it up, so it is checked like any other input."""

    card: int
    version: int
    verb: str
    args: tuple[str, ...]

    @classmethod
    def read(cls, data: str | None) -> Self | None:
        found = _DATA.fullmatch(data or "")
        return cls(int(found[1]), int(found[2]), found[3], tuple(found[4].split(":")[1:])) if found else None


def _wire(card: Card, button: Button) -> dict[str, str]:
    if button.url:
        return {"text": button.label, "url": button.url}
    data = ":".join(map(str, (1, card.id, card.version, button.verb, *button.args)))
    return {"text": button.label or "·", "callback_data": data} | ({"style": button.style} if button.style else {})


def draw(card: Card, screen: Screen) -> None:
    keyboard = [[_wire(card, button) for button in row] for row in screen.rows if row]
    text, *overflow = pages(screen.lines)
    outbox.rewrite(card.message, str(text) + "\n…" * bool(overflow), keyboard)


def open_card(chat_id: int, thread_id: int, kind: Kind, place: Place, **details: Any) -> Card:
    """The caller draws it."""
    message = outbox.post(chat_id, thread_id, "", kept=True)
    return Card.create(message=message, kind=kind, place=place, buried_at=int(time.time()) + _FRESH_SECONDS, **details)


def close(card: Card) -> None:
    """The text stays in the chat, and the buttons go."""
    message = card.message
    card.delete_instance()
    message.kept, message.keyboard = False, []
    outbox.queue(message)


def withdraw(card: Card) -> None:
    message = card.message
    card.delete_instance()
    outbox.withdraw(message)


def forget_old_menus(chat_id: int) -> None:
    """Their messages stay as they are, and a tap on one is told that the button is old."""
    menus = Message.select(Message.id).join(Card).where(Message.chat_id == chat_id, Card.kind == Kind.MENU)
    old = menus.order_by(Message.id.desc()).offset(_MENUS_KEPT)
    Message.delete().where(Message.id.in_(old), ~Message.pending).execute()


def is_buried(card: Card) -> bool:
    return card.buried_at <= time.time()


def note_message(chat_id: int, thread_id: int, telegram_id: int) -> None:
    """Message ids count up, so each one seen tells how far up the cards have gone."""
    sql.run(
        "UPDATE card SET buried_at = 0 WHERE buried_at > 0 AND message_id IN (SELECT id FROM message"
        " WHERE chat_id = ? AND thread_id = ? AND telegram_id < ? ORDER BY telegram_id DESC LIMIT 10)",
        *(chat_id, thread_id, telegram_id - _NEAR_THE_BOTTOM),
    )

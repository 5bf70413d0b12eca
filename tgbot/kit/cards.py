"""The card store. A card is a message with buttons, kept with its state and draft."""

from collections.abc import Sequence
from typing import Any

from tgbot import clock
from tgbot.i18n.markup import Line, pages
from tgbot.kit.buttons import Button, ButtonData
from tgbot.kit.screens import InlineButton, Screen, page_of_names, told_apart
from tgbot.kit.states import CardKind, Go
from tgbot.services import tables
from tgbot.storage import outbox, sql
from tgbot.storage.models import Card as Card
from tgbot.storage.models import FightRow, Message, Table

# Privacy mode hides ordinary talk from the bot, so a card that has stood this long is presumed buried in it.
_FRESH_SECONDS = 600
_NEAR_THE_BOTTOM = 2
_MENUS_KEPT = 20
# Stored beside the draft's own fields.
_USER = "used_by"
_PAGE = "names_page"


def _where(condition: str, *values: object) -> list[Card]:
    """The newest first."""
    query = f"SELECT card.* FROM card JOIN message ON message.id = message_id WHERE {condition} ORDER BY card.id DESC"
    found = sql.every(Card, query, *values)
    for card in found:
        card.__rel__["message"] = sql.by_id(Message, card.message_id)
    return found


def by_id(card_id: int) -> Card | None:
    return next(iter(_where("card.id = ?", card_id)), None)


def of_fight(fight: FightRow) -> list[Card]:
    return _where("card.fight_id = ?", fight.id)


def of_table(table: Table, kind: CardKind) -> list[Card]:
    return _where("table_id = ? AND kind = ?", table.id, kind.name)


def of_chronicle(table: Table, kind: CardKind) -> list[Card]:
    return _where(f"{tables.IN_THE_CHRONICLE} AND kind = ?", table.first_id, table.first_id, kind.name)


def about(table: Table) -> list[Card]:
    """Those in its chat, and those elsewhere that show it or one of its fights."""
    shown = "table_id = ? OR card.fight_id IN (SELECT id FROM fight WHERE table_id = ?)"
    return _where(f"{shown} OR chat_id = ? AND thread_id = ?", table.id, table.id, table.chat_id, table.thread_id)


def recall(table: Table, person_id: int, instead: Line) -> None:
    """Take the table's cards out of a private chat, with all that is waiting to be sent there about it."""
    for card in about(table):
        if card.message.chat_id == person_id:
            withdraw(card)
    outbox.recall(person_id, table, str(instead))


def in_chat(chat_id: int, thread_id: int) -> list[Card]:
    return _where("chat_id = ? AND thread_id = ?", chat_id, thread_id)


def owned_by(person_id: int, kind: CardKind) -> Card | None:
    return next(iter(_where("owner_id = ? AND kind = ?", person_id, kind.name)), None)


def of_person(person_id: int) -> list[Card]:
    """Those in their private chat, and those elsewhere that only they may use."""
    return _where("chat_id = ? OR owner_id = ?", person_id, person_id)


def open_card(chat_id: int, thread_id: int, kind: CardKind, reply_to: int | None = None, **details: Any) -> Card:
    """A new card. It is stored when it is first drawn."""
    if kind.passing:
        _forget_old_menus(chat_id, kind)
    if kind.takes_typing and (old := owned_by(chat_id, kind)):
        withdraw(old)
    message = outbox.post(chat_id, thread_id, "", kept=True, reply_to=reply_to)
    return Card(message=message, kind=kind.name, buried_at=int(clock.now()) + _FRESH_SECONDS, **details)


def _forget_old_menus(chat_id: int, kind: CardKind) -> None:
    """Their messages stay as they are, and a tap on one is told that the button is old."""
    menus = Message.select(Message.id).join(Card).where(Message.chat_id == chat_id, Card.kind == kind.name)
    old = menus.order_by(Message.id.desc()).offset(_MENUS_KEPT)
    Message.delete().where(Message.id.in_(old), ~Message.pending).execute()


def reopen(card: Card, kind: CardKind) -> Card:
    """The same card, at the bottom of its chat."""
    withdraw(card)
    same = {"owner": card.owner_id, "fight": card.fight_id, "table": card.table_id, "version": card.version}
    return open_card(card.message.chat_id, card.message.thread_id, kind, card.message.reply_to, **same)


def renew(card: Card, kind: CardKind) -> Card:
    """The card as if it had just been posted. It moves only if there is something below it."""
    card.buried_at = int(clock.now()) + _FRESH_SECONDS
    return reopen(card, kind) if card.message.posts_below else card


def lower(card: Card) -> None:
    """Move the card to the bottom of its chat when it is next drawn. It keeps its id, and so its entries."""
    old = card.message
    card.message = outbox.post(old.chat_id, old.thread_id, "", kept=True, reply_to=old.reply_to)
    card.version, card.buried_at = card.version + 1, int(clock.now()) + _FRESH_SECONDS
    card.save()
    outbox.withdraw(old)


def forget(card: Card) -> None:
    """Delete the stored card. Its message stays in the chat, and a tap on it is told that the button is old."""
    Message.delete().where(Message.id == card.message_id, ~Message.pending, Message.refused_at.is_null()).execute()


def draw(card: Card, go: Go, screen: Screen, user: int | None) -> None:
    """`user` is whoever is working in this state. A list of names stays at its page while the state lasts."""
    page = card.draft.get(_PAGE, 0) if card.place == go.state.name else 0
    card.place, card.draft = go.state.name, go.state.dump(go.draft) | {_USER: user}
    if page:
        turn_names(card, page)
    card.save()
    rows = page_of_names(told_apart(screen.rows), page)
    keyboard = [[_wire(card, button) for button in row] for row in rows if row]
    text, *overflow = pages(screen.lines)
    outbox.rewrite(card.message, str(text) + "\n…" * bool(overflow), keyboard)


def _wire(card: Card, button: InlineButton) -> dict[str, str]:
    if isinstance(button.action, str):
        return {"text": button.label, "url": button.action}
    data = ButtonData.on(button.action, card.id, card.version).write()
    return {"text": button.label or "·", "callback_data": data} | ({"style": button.style} if button.style else {})


def has_button(card: Card, kind: type[Button]) -> bool:
    shown = (ButtonData.read(each.get("callback_data")) for row in card.message.keyboard for each in row)
    return any(each and each.verb == kind.verb for each in shown)


def user_of(card: Card) -> int | None:
    user: int | None = card.draft.get(_USER)
    return user


def take_over(card: Card, user: int) -> None:
    card.draft = card.draft | {_USER: user}


def turn_names(card: Card, page: int) -> None:
    card.draft = card.draft | {_PAGE: page}


def close(card: Card, lines: Sequence[Line] = ()) -> None:
    """The buttons go. The text stays in the chat, unless `lines` replace it."""
    message = card.message
    card.delete_instance()
    if not (lines or message.telegram_id or message.pending or message.refused_at):
        # Its place in the chat is not known, as after a restore, and a second copy would say nothing new.
        message.delete_instance()
        return
    message.kept, message.keyboard = False, []
    message.text, *rest = [str(page) for page in pages(lines)] or [message.text]
    outbox.queue(message)
    for page in rest:
        outbox.say(message.chat_id, message.thread_id, page, message.reply_to)


def keep_as_result(card: Card, story: int) -> None:
    """The message goes on to tell that story of the card's fight."""
    card.message.fight_id, card.message.story = card.fight_id, story
    card.message.save()
    card.delete_instance()


def withdraw(card: Card) -> None:
    message = card.message
    card.delete_instance()
    outbox.withdraw(message)


def is_buried(card: Card) -> bool:
    return card.message.posts_below > _NEAR_THE_BOTTOM or card.buried_at <= clock.now()

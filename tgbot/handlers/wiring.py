"""Turning plain functions of a `Visit` into python-telegram-bot handlers."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any

from telegram import Update
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    CommandHandler,
    ConversationHandler,
    MessageHandler,
    filters,
)

from core.refusal import Refusal
from tgbot.handlers.cards import Kind, Place
from tgbot.handlers.visit import Visit, current_visit
from tgbot.kit.screens import Verb
from tgbot.services.denials import Denied
from tgbot.storage.models import Card

Action = Callable[[Visit], Place | None]
Handler = BaseHandler[Update, Any, Any]
Callback = Callable[[Update, Any], Coroutine[Any, Any, Any]]


class Resume(Update):
    """Handed to a conversation just before the real update, to put it in the place of that update's card."""

    __slots__ = ()


class Release(Update):
    """Handed to it afterwards, so that nothing about a card is remembered anywhere but in the database."""

    __slots__ = ()


class _Marker(BaseHandler[Update, Any, Any]):
    def __init__(self, kind: Kind) -> None:
        super().__init__(self._place)
        self._kind = kind

    def check_update(self, update: object) -> bool:
        return isinstance(update, Resume | Release) and current_visit.get().card.kind == self._kind

    @staticmethod
    async def _place(update: Update, context: Any) -> object:
        return current_visit.get().card.place if isinstance(update, Resume) else ConversationHandler.END


def callback(action: Action) -> Callback:
    """The one place where the state that a handler returns is stored."""

    async def run(update: Update, context: Any) -> Place | None:
        visit = current_visit.get()
        place = action(visit)
        if place and visit.found_card:
            Card.update(place=place, draft=visit.card.draft).where(Card.id == visit.card.id).execute()
        return place

    return run


def command(name: str, action: Action) -> Handler:
    def run(visit: Visit) -> None:
        first_line, _, visit.below = visit.text.partition("\n")
        visit.command, visit.args = name, " ".join(first_line.split()[1:])
        action(visit)

    return CommandHandler(name, callback(run), filters=filters.UpdateType.MESSAGE)


def on(verb: Verb, action: Action) -> Handler:
    return CallbackQueryHandler(callback(action), pattern=rf"1:\d+:\d+:{verb}(:|$)")


def typed(action: Action) -> Handler:
    return MessageHandler(filters.UpdateType.MESSAGE & filters.TEXT & ~filters.COMMAND, callback(action))


def conversation(kind: Kind, states: Mapping[Place, Sequence[Handler]], anywhere: Sequence[Handler] = ()) -> Handler:
    def out_of_place(visit: Visit) -> None:
        raise Refusal(Denied.OLD_FIGHT_BUTTON if kind is Kind.FIGHT else Denied.OLD_BUTTON)

    return ConversationHandler(
        entry_points=[_Marker(kind)],
        states={place: list(handlers) for place, handlers in states.items()},
        fallbacks=[*anywhere, CallbackQueryHandler(callback(out_of_place))],
        allow_reentry=True,
        name=kind,
    )

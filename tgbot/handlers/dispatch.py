"""From an update to its card and its handler, and from a refusal to a reply."""

import logging
from functools import partial
from typing import Any

from telegram import Update
from telegram.ext import Application, CallbackContext

from core.dice.source import Dice
from core.refusal import Refusal, require
from tgbot.delivery.loop import Response
from tgbot.delivery.throttle import Flooding
from tgbot.games import refusals
from tgbot.handlers import arguments, cards
from tgbot.handlers.cards import Kind
from tgbot.handlers.visit import Anonymous, Visit, current_visit
from tgbot.handlers.wiring import Release, Resume
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.storage.models import Card, Message

log = logging.getLogger(__name__)
AnyApplication = Application[Any, Any, Any, Any, Any, Any]


def _tapped_card(visit: Visit) -> Card:
    press, query = visit.press, visit.update.callback_query
    assert query
    card = press and Card.select(Card, Message).join(Message).where(Card.id == press.card).get_or_none()
    if not press or not card or card.message.chat_id != visit.chat_id:
        # Most cards that close are a fight's, and only those are ever redrawn with a new version.
        raise Refusal(Denied.OLD_FIGHT_BUTTON if press and press.version and not visit.private else Denied.OLD_BUTTON)
    require(card.version == press.version, Denied.OLD_FIGHT_BUTTON if card.fight_id else Denied.OLD_BUTTON)
    if card.owner_id not in (None, visit.person.id) and card.owner:
        raise Refusal(Denied.NOT_YOUR_BUTTON, name=card.owner.name)
    if query.message and card.message.telegram_id != query.message.message_id:
        # A crash can send a card twice. Redraw the copy that people are using.
        card.message.telegram_id = query.message.message_id
        card.message.save()
    return card


def _open_card(visit: Visit) -> Card | None:
    """Typing in private goes to the sheet editor."""
    if not visit.private or visit.text.startswith("/"):
        return None
    return Card.get_or_none(Card.owner == visit.chat_id, Card.kind == Kind.SHEET)


class Dispatch:
    def __init__(self, application: AnyApplication, dice: Dice) -> None:
        self._application = application
        self._dice = dice
        self._error: Exception | None = None
        self._visit: Visit | None = None
        application.add_error_handler(self._keep_error)

    async def _keep_error(self, update: object, context: CallbackContext[Any, Any, Any, Any]) -> None:
        """The library would swallow it, and half a step would be committed."""
        self._error = context.error

    async def _process(self, update: Update) -> None:
        await self._application.process_update(update)
        error, self._error = self._error, None
        if error:
            raise error

    async def handle(self, update: Update, answer: Any) -> Response:
        visit = self._visit = Visit(update, self._dice, answer)
        current_visit.set(visit)
        if update.callback_query:
            visit.found_card = _tapped_card(visit)
        elif update.message and update.message.via_bot:
            # A sheet shared through inline mode is not something typed at the bot.
            return None
        elif update.message:
            visit.found_card = _open_card(visit)
            cards.note_message(visit.chat_id, visit.thread_id, update.message.message_id)
            if visit.private:
                tables.set_reachable(visit.person, True)
        if visit.found_card is None:
            await self._process(update)
        else:
            await self._process(Resume(update.update_id, update.message, callback_query=update.callback_query))
            try:
                await self._process(update)
            finally:
                await self._process(Release(update.update_id, update.message, callback_query=update.callback_query))
        return _toast(visit)

    def explain(self, update: Update, error: Exception) -> Response:
        # Whatever the failed attempt read from the database may have been rolled back.
        failed, visit = self._visit, Visit(update, self._dice)
        if failed and failed.update is update:
            visit.command, visit.args, visit.below = failed.command, failed.args, failed.below
        if not isinstance(error, Refusal | arguments.Unclear | Flooding | Anonymous):
            log.error("Update %d failed", update.update_id, exc_info=error)
        if not update.callback_query and not update.message:
            return None
        _ = visit.own_words if update.callback_query else visit.words
        if isinstance(error, Refusal):
            visit.respond(refusals.explain(_, error))
        elif isinstance(error, arguments.Unclear):
            arguments.ask_which(visit, error)
        elif isinstance(error, Flooding):
            visit.respond(_("That is too fast for me. Wait a few seconds, and send it again."))
        elif isinstance(error, Anonymous):
            arguments.ask_who(visit)
        else:
            visit.respond(_("Sorry, something went wrong on my side. Nothing has changed, so try again."))
        return _toast(visit)


def _toast(visit: Visit) -> Response:
    query = visit.update.callback_query
    return partial(query.answer, visit.toast_text, url=visit.toast_url) if query else visit.response

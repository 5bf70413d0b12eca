"""From an update to its card and its handler, and from a refusal to a reply."""

import logging
from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from telegram import Update
from telegram.ext import Application, CallbackContext

from core.dice.source import Dice
from core.refusal import Refusal, require
from tgbot.delivery import sequels
from tgbot.delivery.jobs import Answers
from tgbot.delivery.loop import Handled, Response
from tgbot.delivery.throttle import Flooding
from tgbot.i18n.language import Words
from tgbot.kit import cards, choices, conversations, navigation, updates
from tgbot.kit.buttons import ButtonData, Outdated
from tgbot.kit.conversations import Release, Resume
from tgbot.kit.feature import Event, Feature
from tgbot.kit.incoming import Anonymous, Undecided
from tgbot.kit.request import Request, current_request
from tgbot.kit.view import Bot
from tgbot.parsing.names import Unclear
from tgbot.services.denials import Denied
from tgbot.services.seating import people, seats
from tgbot.storage import outbox, scrolling
from tgbot.storage.models import Card

log = logging.getLogger(__name__)

AnyApplication = Application[Any, Any, Any, Any, Any, Any]

_NOTICEABLE_WAIT = 2.0


def _was_on_a_fight(request: Request, tap: ButtonData) -> bool:
    """The card is gone, so its button has to tell: a fight's has a version, and a verb that the fight's card knows."""
    states = (each for each in request.bot.features.states.values() if each.kind.name == "fight")
    is_known = any(tap.verb in each.handlers or tap.verb in each.kind.handlers for each in states)
    return bool(tap.version) and is_known and not request.private


def _enter_tapped_card(request: Request) -> Card:
    tap, query = request.tap, request.update.callback_query
    assert query
    card = cards.by_id(tap.card) if tap else None
    if not tap or not card or card.message.chat_id != request.chat_id:
        raise Refusal(Denied.OLD_FIGHT_BUTTON if tap and _was_on_a_fight(request, tap) else Denied.OLD_BUTTON)
    require(card.version == tap.version, Denied.OLD_FIGHT_BUTTON if card.fight_id else Denied.OLD_BUTTON)
    if card.owner_id not in (None, request.person.id) and card.owner:
        raise Refusal(Denied.NOT_YOUR_BUTTON, name=card.owner.name)
    tapped = query.message
    if tapped and tapped.message_id != card.message.telegram_id and updates.shows_card(tapped, card.id):
        # A crash can send a card twice. Redraw the copy that people are using.
        card.message.telegram_id = tapped.message_id
        card.message.save()
    if request.private and card.table:
        seats.require_present(card.table, request.person)
    request.enter(card)
    navigation.state_of(request, card).kind.who.check(request)
    return card


def _note_post(request: Request) -> None:
    if request.message:
        scrolling.note_post(request.message.chat, request.thread_id, request.message.message_id)


def _note_the_bots_place(request: Request) -> None:
    """Whether the bot is in the group. Only then do people's messages reach it, but a tap can at any time."""
    membership = updates.membership(request.update)
    if membership and not membership.is_in:
        navigation.notify(request, Event.REMOVED)
    elif seats.is_suspended(request.chat_id):
        require(not request.update.callback_query, Denied.BOT_IS_OUT)
        if membership or (request.message and updates.has_content(request.message)):
            navigation.notify(request, Event.RETURNED)


class Dispatch:
    def __init__(
        self,
        application: AnyApplication,
        features: Feature,
        dice: Dice,
        word: Callable[[Words, Refusal], Markup],
        delay: Callable[[int], float],
    ) -> None:
        """`word` turns a refusal into a sentence. `delay` says how long a chat's cards have to wait."""
        self._application = application
        self._features = features
        self._dice = dice
        self._word = word
        self._delay = delay
        self._typing = [kind for kind in {state.kind for state in features.states.values()} if kind.takes_typing]
        self._error: Exception | None = None
        application.add_handlers(conversations.handlers(features))
        application.add_error_handler(self._keep_error)

    async def _keep_error(self, update: object, context: CallbackContext[Any, Any, Any, Any]) -> None:
        """The library would swallow it, and half a step would be committed."""
        self._error = context.error

    async def _process(self, update: Update) -> None:
        await self._application.process_update(update)
        error, self._error = self._error, None
        if error:
            raise error

    def _request(self, update: Update, answers: Answers) -> Request:
        return Request(Bot(update.get_bot().username, self._features, self._dice), update, answers)

    def _note(self, request: Request) -> None:
        """What an update tells about its chat, whatever else it asks for."""
        message, membership = request.message, updates.membership(request.update)
        if request.private and (message or membership):
            was_reachable = request.person.reachable
            people.set_reachable(request.person, membership.is_in if membership else True)
            if request.person.reachable and not was_reachable:
                navigation.notify(request, Event.REACHED)
        if message is None:
            return
        old, new = message.migrate_from_chat_id, message.migrate_to_chat_id
        if old or new:
            outbox.move_chat(old or request.chat_id, new or request.chat_id)
        if not request.private or request.text.startswith("/"):
            return
        if not (request.text and navigation.is_question(request, navigation.addressee(request))):
            listening = (cards.owned_by(request.chat_id, kind) for kind in self._typing)
            request.card = next(filter(None, listening), None)

    async def handle(self, update: Update, answers: Answers) -> Handled:
        request = self._request(update, answers)
        current_request.set(request)
        if sequel := sequels.carried_by(update):
            self._features.sequels[sequel.name](request, sequel.details)
        elif request.timer_id:
            navigation.notify(request, Event.TIMER)
        else:
            await self._route(request)
        navigation.notify(request, Event.HANDLED)
        request.name_those_left_out()
        request.name_the_table()
        if request.watched:
            navigation.notify(request, Event.PLAYED)
        return Handled(request.response, request.sequel, bool(request.watched))

    async def _route(self, request: Request) -> None:
        update = request.update
        _note_post(request)
        if update.message and (update.message.via_bot or update.message.is_automatic_forward):
            # A sheet shared through inline mode, or a channel's post, is not something typed at the bot.
            return
        self._note(request)
        if request.chat_id < 0:
            _note_the_bots_place(request)
        if update.callback_query:
            _enter_tapped_card(request)
        if request.card is None:
            await self._process(update)
            return
        card = request.card
        await self._process(Resume(update.update_id, update.message, callback_query=update.callback_query))
        try:
            await self._process(update)
        finally:
            request.card = card
            await self._process(Release(update.update_id, update.message, callback_query=update.callback_query))
        if update.callback_query and (seconds := self._delay(request.chat_id)) >= _NOTICEABLE_WAIT:
            request.announce_wait(seconds)

    def explain(self, update: Update, error: Exception, answers: Answers) -> Response:
        # Whatever the failed attempt read from the database may have been rolled back.
        failed, request = current_request.get(None), self._request(update, answers)
        _note_post(request)
        if failed and failed.update is update:
            request.command, request.args, request.below = failed.command, failed.args, failed.below
            request.thread_id, request.post_id = failed.thread_id, failed.post_id
            request.chosen = failed.chosen
            request.guessed = failed.guessed and (failed.guessed[0], outbox.newest())
        if not isinstance(error, Refusal | Outdated | Unclear | Undecided | Flooding | Anonymous):
            log.error("Update %d failed", update.update_id, exc_info=error)
        if not update.callback_query and not update.message:
            return None
        _ = request.own_words if update.callback_query else request.words
        match error:
            case Refusal():
                request.respond(self._word(_, error))
            case Outdated():
                navigation.redraw(request, _enter_tapped_card(request))
                request.respond(_("This button is out of date. Choose again from what the card shows now."))
            case Unclear():
                choices.ask_which(request, error)
            case Undecided():
                choices.ask_to_decide(request, error)
            case Flooding():
                request.respond(_("That is too fast for me. Wait a few seconds, and send it again."))
            case Anonymous():
                choices.ask_who(request)
            case _:
                request.respond(_("Sorry, something went wrong on my side. Nothing has changed, so try again."))
        request.name_the_table()
        return request.response

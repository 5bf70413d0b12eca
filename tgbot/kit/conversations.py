"""The features as python-telegram-bot handlers, with a `ConversationHandler` for each kind of card."""

import re
import warnings
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from telegram import Message, Update
from telegram.ext import BaseHandler, CallbackQueryHandler, CommandHandler, ConversationHandler, filters
from telegram.warnings import PTBUserWarning

from tgbot.kit import cards, navigation, updates
from tgbot.kit.buttons import Back, Outdated, TurnNames
from tgbot.kit.feature import Command, Event, Feature, Listener
from tgbot.kit.request import Request, current_request
from tgbot.kit.states import CardKind, Handler, State, Typing

AnyHandler = BaseHandler[Update, Any, Any]

# Punctuation that belongs to the command's name: "/clue:the butler", "/help!".
_PUNCTUATION = re.compile(r"\A(?:[:,]|[.;!?]+(?!\S))")


class Resume(Update):
    """Handed to a conversation just before the real update, to put it in the state of that update's card."""

    __slots__ = ()


class Release(Update):
    """Handed to it afterwards, so that nothing about a card is remembered anywhere but in the database."""

    __slots__ = ()


def _callback(action: Callable[[Request], object]) -> Callable[[Update, Any], Coroutine[Any, Any, object]]:
    async def run(update: Update, context: Any) -> object:
        request = current_request.get()
        action(request)
        return ConversationHandler.END if isinstance(update, Release) else request.card and request.card.place

    return run


class _When(BaseHandler[Update, Any, Any]):
    """Takes the updates that pass a test, which may look at the whole request."""

    def __init__(self, fits: Callable[[object, Request], object], action: Callable[[Request], object]) -> None:
        super().__init__(_callback(action))
        self._fits = fits

    def check_update(self, update: object) -> bool:
        return bool(self._fits(update, current_request.get()))


def _marker(kind: CardKind) -> AnyHandler:
    def fits(update: object, request: Request) -> object:
        return isinstance(update, Resume | Release) and request.card and request.card.kind == kind.name

    return _When(fits, lambda request: None)


def _tap(verb: str, action: Callable[[Request], object]) -> AnyHandler:
    return _When(lambda update, request: request.tap and request.tap.verb == verb, action)


def _buttons(by_verb: Mapping[str, Handler]) -> AnyHandler:
    def press(request: Request) -> None:
        assert request.tap
        navigation.press(request, by_verb[request.tap.verb])

    return _When(lambda update, request: request.tap and request.tap.verb in by_verb, press)


def _typed(state: State[Any], typing: Typing) -> AnyHandler:
    def fits(update: object, request: Request) -> object:
        return request.text and request.card and typing.when(request, state.load(request.card.draft))

    def answer(request: Request) -> None:
        assert request.card
        state.who.check(request)
        navigation.follow(request, typing.run(request, state.load(request.card.draft)))

    return _When(fits, answer)


def _back(request: Request) -> None:
    assert request.card
    state = navigation.state_of(request, request.card)
    if state.at_rest or not state.kind.home:
        raise Outdated
    state.who.check(request)
    navigation.show(request, state.kind.home(request, request.card.draft))


def _turn_names(request: Request) -> None:
    assert request.card
    assert request.tap
    if not cards.has_button(request.card, TurnNames):
        raise Outdated
    here = navigation.where(request, request.card)
    if not here.state.at_rest:
        here.state.who.check(request)
    cards.turn_names(request.card, request.tap.button(TurnNames).page)
    navigation.show(request, here)


def _outdated(request: Request) -> None:
    raise Outdated


def _conversation(kind: CardKind, states: list[State[Any]]) -> AnyHandler:
    def handlers(state: State[Any]) -> list[AnyHandler]:
        return [_buttons(state.handlers), *([_typed(state, state.typing)] if state.typing else [])]

    with warnings.catch_warnings():
        # The library warns that its conversations are not tracked per message. Ours are, by their cards.
        warnings.filterwarnings("ignore", "If 'per_message=False'", PTBUserWarning)
        return ConversationHandler(
            entry_points=[_marker(kind)],
            states={state.name: handlers(state) for state in states if state.kind is kind},
            fallbacks=[
                _buttons(kind.handlers),
                _tap(Back.verb, _back),
                _tap(TurnNames.verb, _turn_names),
                CallbackQueryHandler(_callback(_outdated)),
            ],
            allow_reentry=True,
            name=kind.name,
        )


def _command(command: Command) -> AnyHandler:
    def run(request: Request) -> None:
        assert request.message
        after_the_name = request.text[request.message.entities[0].length :]
        first_line, _, request.below = _PUNCTUATION.sub("", after_the_name).partition("\n")
        request.args = " ".join(first_line.split())
        navigation.run(request, command)

    names = [command.name, command.short] if command.short else [command.name]
    return CommandHandler(names, _callback(run), filters=filters.UpdateType.MESSAGE)


def _sent_in_private(message: Message, text: str) -> Event | None:
    if text:
        return Event.TEXT
    if message.photo:
        return Event.PHOTO
    # A GIF is given as a document too.
    if message.document and not message.animation:
        return Event.FILE
    return Event.MEDIA if updates.has_content(message) else None


def _event(request: Request) -> Event | None:
    update, message = request.update, request.message
    if update.inline_query:
        return Event.SEARCH
    if update.edited_message:
        return Event.EDITED
    if message and request.private:
        return _sent_in_private(message, request.text)
    if not (update.effective_chat and update.effective_chat.type.endswith("group")):
        return None
    if message and message.reply_to_message and request.text:
        return Event.REPLY
    if updates.membership(update) == updates.BotsPlace(was_in=False, is_in=True):
        return Event.ADDED_TO_GROUP
    if request.movement.came:
        return Event.CAME
    return Event.WENT if request.movement.went else None


def _listener(listener: Listener) -> AnyHandler:
    def fits(update: object, request: Request) -> object:
        if listener.event is Event.CAPTION:
            return request.message and request.message.caption and listener.when(request)
        return _event(request) is listener.event and listener.when(request)

    return _When(fits, lambda request: navigation.follow(request, listener.run(request)))


def handlers(features: Feature) -> list[AnyHandler]:
    """The first that fits an update takes it."""
    states = list(features.states.values())
    return [
        *(_conversation(kind, states) for kind in dict.fromkeys(state.kind for state in states)),
        *map(_command, features.commands.values()),
        *map(_listener, features.listeners),
    ]

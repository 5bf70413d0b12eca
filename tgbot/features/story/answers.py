"""A card's question that is answered by a message: in a group a reply, and in private whatever is typed next."""

import re
from collections.abc import Callable
from typing import Any

from tgbot.kit import Event, Feature, Outcome, Request, cards
from tgbot.kit.cards import Card
from tgbot.kit.states import State

_COMMAND = re.compile("/(?!/)")

OnAnswer = Callable[[Request, Any], Outcome]


def question(request: Request, state: State[Any]) -> Card | None:
    """The card in this state that the message answers."""
    assert request.message
    replied, in_chat = request.message.reply_to_message, cards.in_chat(request.chat_id, request.thread_id)
    if replied and not replied.forum_topic_created:
        meant = [each for each in in_chat if each.message.telegram_id == replied.message_id]
    else:
        meant = [each for each in in_chat[:1] if request.private and not cards.is_buried(each)]
    return next((each for each in meant if each.place == state.name), None)


def answered(feature: Feature, state: State[Any]) -> Callable[[OnAnswer], None]:
    """Register the handler for the answer. The question leaves the chat, and a state that it returns is a new card."""

    def fits(request: Request) -> object:
        return not _COMMAND.match(request.text) and request.sender and question(request, state)

    def register(run: OnAnswer) -> None:
        def answer(request: Request) -> Outcome:
            card = question(request, state)
            assert card
            request.enter(card)
            state.kind.who.check(request)
            state.who.check(request)
            cards.withdraw(card)
            request.leave_card()
            return run(request, state.load(card.draft))

        for event in Event.TEXT, Event.REPLY:
            feature.on(event, when=fits)(answer)

    return register

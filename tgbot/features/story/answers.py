"""A card's question that is answered by a message: in a group a reply, and in private whatever is typed next."""

import re
from collections.abc import Callable
from typing import Any

from tgbot.kit import Event, Feature, Outcome, Request, cards, navigation
from tgbot.kit.cards import Card
from tgbot.kit.states import State

_COMMAND = re.compile("/(?!/)")

OnAnswer = Callable[[Request, Any], Outcome]


def question(request: Request, state: State[Any]) -> Card | None:
    """The card in this state that the message answers."""
    card = navigation.addressee(request)
    return card if card and card.place == state.name else None


def answered(feature: Feature, state: State[Any]) -> Callable[[OnAnswer], None]:
    """Register the handler for the answer. The question leaves the chat, and a state that it returns is a new card."""
    state.is_question = True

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

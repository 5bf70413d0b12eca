"""Running a command or a button behind its guard, and taking the card where the handler says."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from core.refusal import Refusal, require
from tgbot.kit import arguments, cards
from tgbot.kit.buttons import Outdated
from tgbot.kit.feature import Chats, Command, Event
from tgbot.kit.request import Request
from tgbot.kit.screens import link
from tgbot.kit.states import TABLE_MENU, Close, Go, Handler, Outcome, State
from tgbot.kit.view import View
from tgbot.services.denials import Denied
from tgbot.storage.models import Card

_ID = re.compile("[0-9]{1,12}")


def state_of(view: View, card: Card) -> State[Any]:
    return view.bot.features.states[card.place]


def where(view: View, card: Card) -> Go:
    state = state_of(view, card)
    return state(state.load(card.draft))


def in_use_by_another(request: Request, card: Card) -> bool:
    return not state_of(request, card).at_rest and cards.user_of(card) != request.sender_id


def addressee(request: Request) -> Card | None:
    """The card that a message replies to, or else in private the newest, while it is in sight."""
    assert request.message
    replied, in_chat = request.message.reply_to_message, cards.in_chat(request.chat_id, request.thread_id)
    if replied and not replied.forum_topic_created:
        return next((each for each in in_chat if each.message.telegram_id == replied.message_id), None)
    return next((each for each in in_chat[:1] if request.private and not cards.is_buried(each)), None)


def is_question(view: View, card: Card | None) -> bool:
    return card is not None and state_of(view, card).is_question


def _must_be_newest(request: Request, state: State[Any]) -> bool:
    """In private the newest question takes what is typed, and that must be the one that was tapped last."""
    if not (request.private and request.tap):
        return False
    if state.typing:
        return any(is_question(request, each) for each in cards.in_chat(request.chat_id, request.thread_id)[:1])
    return state.is_question


def follow(request: Request, outcome: Outcome) -> None:
    if isinstance(outcome, Go):
        show(request, outcome)
    elif outcome:
        assert request.card
        if lines := list(outcome.lines):
            cards.close(request.card, lines)
        else:
            cards.withdraw(request.card)


def show(request: Request, go: Go, owner: int | None = None) -> None:
    """With an `owner`, a new card's buttons work for nobody else."""
    card, kind, screen = request.card, go.state.kind, go.screen(request)
    if card is None or card.kind != kind.name or go.anew or card.message.thread_id != request.thread_id:
        owner = request.chat_id if kind.takes_typing else owner
        card = cards.open_card(request.chat_id, request.thread_id, kind, request.post_id, owner=owner)
        card.table = request.game_table if kind.of_a_table else None
    else:
        if card.draft.get(kind.subject) != getattr(go.draft, kind.subject, None):
            card.version += 1
        if _must_be_newest(request, go.state):
            card = cards.renew(card, kind)
    cards.draw(card, go, screen, request.sender_id)


def show_on(request: Request, card: Card, go: Go) -> None:
    """Show the state on a card other than the one that was tapped."""
    cards.draw(card, go, go.screen(request), request.sender_id)


def redraw(request: Request, card: Card) -> None:
    """Redraw the card. It keeps its draft, unless that is no longer legal."""
    here = where(request, card)
    with suppress(Refusal, Outdated):
        return cards.draw(card, here, here.screen(request), cards.user_of(card))
    if home := here.state.kind.home:
        return show(request, home(request, card.draft))
    return None


def redraw_elsewhere(request: Request, card: Card) -> None:
    """Redraw a card, in whichever chat it is."""
    view = request.of_table(card.message.chat_id, card.message.thread_id, card.table)
    here = where(view, card)
    with suppress(Refusal, Outdated):
        cards.draw(card, here, here.screen(view), cards.user_of(card))


def press(request: Request, handler: Handler) -> None:
    assert request.card
    assert request.tap
    here = where(request, request.card)
    handler.who.check(request)
    if request.tap.verb in here.state.handlers:
        cards.take_over(request.card, request.person.id)
    follow(request, handler.run(request, here.draft, request.tap.button(handler.button)))


def run(request: Request, command: Command) -> None:
    request.command = command.name
    if command.chats is Chats.PRIVATE and not request.private:
        return send_to_private_chat(request, command.name)
    require(command.chats is not Chats.GROUPS or not request.private, Denied.GROUP_ONLY)
    if not request.private:
        request.settle_topic(asking=command.needs_a_table)
    elif command.needs_a_table:
        notify(request, Event.COMMAND)
    command.who.check(request)
    outcome = command.run(request, **arguments.read(request, command.run, request.args))
    assert not isinstance(outcome, Close), "A command has no card to close."
    return follow(request, outcome)


def run_anew(
    request: Request, command: Command, args: str = "", below: str = "", chosen: Mapping[str, str] | None = None
) -> None:
    """Run a command from a button or a link, as if it had been typed. It takes up no card of the request's."""
    request.card, request.args, request.below = None, args, below
    request.remember(**chosen or {})
    run(request, command)
    # The command may have taken up a card of another kind, whose states this conversation does not know.
    request.card = None


def follow_link(request: Request, payload: str) -> bool:
    """A link's payload is a feature's link or a private chat's command, and then its argument. False for any other."""
    features = request.bot.features
    name, _, argument = payload.partition("_")
    if name in features.links and _ID.fullmatch(argument):
        follow(request, features.links[name](request, int(argument)))
    elif name in features.commands and features.commands[name].chats is Chats.PRIVATE:
        run_anew(request, features.commands[name], argument)
    else:
        return False
    return True


def notify(request: Request, event: Event) -> bool:
    """Hand an event that is no update to the first listener that fits. Returns whether there was one."""
    fitting = (each for each in request.bot.features.listeners if each.event is event and each.when(request))
    if listener := next(fitting, None):
        follow(request, listener.run(request))
    return listener is not None


def send_to_private_chat(request: Request, payload: str) -> None:
    _ = request.words
    request.offer_link(_("That is done in private."), link(_("Open the private chat"), request.bot.link(payload)))


def cancel(request: Request) -> bool:
    """Send the chat's newest half-done card home, or close one's own menu. It never takes back a step."""
    _, in_chat = request.words, cards.in_chat(request.chat_id, request.thread_id)
    for card in in_chat:
        state = state_of(request, card)
        if state.at_rest:
            continue
        if state.kind is TABLE_MENU and card is in_chat[0] and cards.user_of(card) == request.person.id:
            cards.close(card, [_("Cancelled.")])
            return True
        if state.kind.home:
            request.enter(card)
            state.kind.who.check(request)
            state.who.check(request)
            home = state.kind.home(request, card.draft)
            cards.draw(cards.reopen(card, state.kind), home, home.screen(request), None)
            return True
    return False

"""Cards that stay in a table's chat for days, drawn from the entries made on them: requests, contests and tasks."""

from collections.abc import Callable, Container
from typing import Any

from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Request, View, cards, navigation
from tgbot.kit.cards import Card
from tgbot.kit.states import Go, State
from tgbot.services.entries import EntryKind, seen_by_the_table
from tgbot.services.party import Happening, Party
from tgbot.table import play
from tgbot.table.party_card import post_above

_MOST_OPEN = 12
_FINISHED_KEPT = 5

IsOpen = Callable[[View, Any], bool]


class NoRoom(Reason):
    TOO_MANY = phrase("{limit} of these are open already, which is the most. Close one first.")


def _view(request: Request, party: Party) -> View:
    return request.of_table(party.table.chat_id, party.table.thread_id, party.table)


def drafts(request: Request, party: Party, state: State[Any], is_open: IsOpen) -> dict[int, Any]:
    """The drafts of the cards that are still open, by card id, the newest first."""
    found = {card.id: state.load(card.draft) for card in cards.of_table(party.table, state.kind)}
    return {key: draft for key, draft in found.items() if is_open(_view(request, party), draft)}


def _confirm(request: Request, party: Party) -> None:
    _ = request.words
    if request.chat_id != party.table.chat_id:
        request.say(_("The card is at the table now."))


def forget_finished(party: Party, state: State[Any], still_open: Container[int], *, kept: int) -> None:
    """All but the newest few, which Undo can still reopen."""
    for old in [each for each in cards.of_table(party.table, state.kind) if each.id not in still_open][kept:]:
        cards.forget(old)


def open_card(request: Request, party: Party, state: State[Any]) -> Card:
    """In the table's chat, wherever the command came from."""
    table = party.table
    reply_to = request.post_id if request.chat_id == table.chat_id else post_above(table)
    return cards.open_card(table.chat_id, table.thread_id, state.kind, reply_to, table=table, place=state.name)


def draw(request: Request, party: Party, card: Card, go: Go) -> None:
    cards.draw(card, go, go.screen(_view(request, party)), None)


def move_to_the_bottom(request: Request, card_id: int) -> None:
    card = cards.by_id(card_id)
    assert card
    cards.lower(card)
    navigation.redraw_elsewhere(request, card)


def post(
    request: Request,
    party: Party,
    state: State[Any],
    is_open: IsOpen,
    draft: Callable[[int], Any],
    first: Happening | None = None,
) -> None:
    """Post a card whose draft holds the card's own id. `first` is stored as its first entry."""
    still_open = drafts(request, party, state, is_open)
    require(len(still_open) < _MOST_OPEN, NoRoom.TOO_MANY, limit=_MOST_OPEN)
    forget_finished(party, state, still_open, kept=_FINISHED_KEPT)
    card = open_card(request, party, state)
    card.save()
    if first:
        play.keep(request, party, first, EntryKind.ROLL, seen_by=seen_by_the_table(party.table), on=card)
    draw(request, party, card, state(draft(card.id)))
    _confirm(request, party)


def post_again(request: Request, party: Party, card_id: int) -> None:
    move_to_the_bottom(request, card_id)
    _confirm(request, party)

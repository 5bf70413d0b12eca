"""Cards that stay in a table's chat for days, and are drawn from the entries that stand on them."""

from collections.abc import Callable
from typing import Any

from core.refusal import require
from tgbot.cards.chronicle import entries
from tgbot.cards.chronicle.party import post_above
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Request, View, cards, navigation
from tgbot.kit.states import Go, State
from tgbot.services.entries import Kind, seen_by_the_table
from tgbot.services.party import Happening, Party

_MOST_OPEN = 12
# Undo can still reopen these.
_FINISHED_KEPT = 5

IsOpen = Callable[[View, Any], bool]


class NoRoom(Reason):
    TOO_MANY = phrase("{limit} of these are open already, which is the most. Close one first.")


def _view(request: Request, party: Party) -> View:
    return request.of_table(party.table.chat_id, party.table.thread_id, party.table)


def drafts(request: Request, party: Party, state: State[Any], is_open: IsOpen) -> dict[int, Any]:
    """Of those that are still open, by their cards, the newest first."""
    found = {card.id: state.load(card.draft) for card in cards.of_table(party.table, state.kind)}
    return {key: draft for key, draft in found.items() if is_open(_view(request, party), draft)}


def _confirm(request: Request, party: Party) -> None:
    _ = request.words
    if request.chat_id != party.table.chat_id:
        request.say(_("The card is at the table now."))


def post(
    request: Request,
    party: Party,
    state: State[Any],
    is_open: IsOpen,
    draft: Callable[[int], Any],
    first: Happening | None = None,
) -> None:
    """At the table, wherever the command came from. The `draft` is made for its card's id."""
    table, still_open = party.table, drafts(request, party, state, is_open)
    require(len(still_open) < _MOST_OPEN, NoRoom.TOO_MANY, limit=_MOST_OPEN)
    for old in [each for each in cards.of_table(table, state.kind) if each.id not in still_open][_FINISHED_KEPT:]:
        cards.forget(old)
    reply_to = request.post_id if request.chat_id == table.chat_id else post_above(table)
    card = cards.open_card(table.chat_id, table.thread_id, state.kind, reply_to, table=table, place=state.name)
    card.save()
    if first:
        entries.keep(request, party, first, Kind.ROLL, seen_by=seen_by_the_table(table), on=card)
    go = Go(state, draft(card.id))
    cards.draw(card, go, go.screen(_view(request, party)), None)
    _confirm(request, party)


def post_again(request: Request, party: Party, card_id: int) -> None:
    card = cards.by_id(card_id)
    assert card
    cards.lower(card)
    navigation.redraw_elsewhere(request, card)
    _confirm(request, party)

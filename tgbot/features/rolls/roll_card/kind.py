"""A kind of roll card: its state with the buttons that all kinds share, and posting one at the table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from core.refusal import Refusal, require
from tgbot.features.rolls.roll_card.card import NoLine, RollCard
from tgbot.features.rolls.roll_card.draft import CloseCard, FateOnRoll, PostAgain, RollDraft, RollMine, RollTheRest
from tgbot.features.rolls.roll_card.standing import Standing, Way
from tgbot.games.refusals import explain
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Feature, Go, Outdated, Request, View, cards, navigation
from tgbot.kit.buttons import B
from tgbot.kit.cards import Card
from tgbot.kit.guards import Guard, anyone, gm
from tgbot.kit.states import CardKind
from tgbot.services import secrets
from tgbot.services.entries import EntryKind, seen_by_the_table
from tgbot.services.party import Happening, Party, Table
from tgbot.table import lookup, play, waits
from tgbot.table.party_card import post_above
from tgbot.table.waits import Wait

C = TypeVar("C", bound=RollCard[Any])

# Cards that are done with are kept for Undo and Fate, but only the newest.
_FINISHED_KEPT = 20


class TooLate(Reason):
    COUNTED = phrase("Your roll is counted. To roll again, wait for the card to show it.")
    FOR_FATE = phrase("Fate works once, on a character's latest test, and needs a point left.")


def _roll_mine(request: Request, card: RollCard[Any], tapped: RollMine) -> None:
    way = Way(tapped.untrained, tapped.expert, tapped.willpower)
    own = card.own_lines(request)
    if line := next((each for each in own if way in each.ways), None):
        require(not card.has_rolled_since(line, tapped.seen), TooLate.COUNTED)
        card.roll(request, {line: way})
    else:
        # The sheet may have changed since the card was drawn. A raised refusal would not draw it again.
        refusal = own[0].obstacle or Refusal(NoLine.NOT_THIS_WAY, name=own[0].name)
        request.respond(explain(request.own_words.about(card.draft.game), refusal))


def require_open(card: RollCard[Any]) -> None:
    if not card.is_open:
        raise Outdated


def _roll_the_rest(request: Request, card: RollCard[Any], tapped: RollTheRest) -> None:
    require_open(card)
    if any(each.awaited and card.has_rolled_since(each, tapped.seen) for each in card.lines):
        raise Outdated
    card.roll_the_rest(request)


def _spend_fate(request: Request, card: RollCard[Any], tapped: FateOnRoll) -> None:
    for line in card.lines:
        if line.member and line.line.who.character == tapped.character:
            lookup.require_control(request, card.party, line.member)
            if (choice := card.fate_for(line)) and line.entries[-1].id == tapped.entry:
                card.spend_fate(request, line, choice)
                return
    raise Refusal(TooLate.FOR_FATE)


def _post_again(request: Request, card: RollCard[Any], tapped: PostAgain) -> None:
    assert request.card
    require_open(card)
    cards.lower(request.card)


def _close(request: Request, card: RollCard[Any], tapped: CloseCard) -> None:
    require_open(card)
    card.close(request)


def _under_aliases(party: Party, draft: RollDraft) -> RollDraft:
    names = secrets.aliases(party, [party.find(each.who) for each in draft.lines])
    lines = (replace(each, who=replace(each.who, name=names.get(each.who.name, each.who.name))) for each in draft.lines)
    return replace(draft, lines=tuple(lines))


class RollCardKind(Generic[C]):
    def __init__(self, name: str, kind: CardKind, draft: type[RollDraft], card: type[C]) -> None:
        self.card = card
        self.feature = Feature()
        self.state = self.feature.state(
            name, draft, who=anyone, draw=lambda view, draft: self.read(view, draft).screen(), card=kind, at_rest=True
        )
        self.on(RollMine, who=anyone)(_roll_mine)
        self.on(RollTheRest, who=gm)(_roll_the_rest)
        self.on(FateOnRoll, who=anyone)(_spend_fate)
        self.on(PostAgain, who=gm)(_post_again)
        self.on(CloseCard, who=gm)(_close)
        if card.waiting:
            waits.on_cards(kind, self._waits)

    def read(self, view: View, draft: RollDraft) -> C:
        return self.card(view.words, Party(view.game_table, view.dice, draft.game), draft)

    def _waits(self, view: View, stored: Card) -> Iterator[Wait]:
        """Most stored cards are finished. Reading their entries is slow, and only an open one shows Close."""
        if not cards.has_button(stored, CloseCard):
            return
        draft = self.state.load(stored.draft)
        card = self.read(view, draft)
        assert card.waiting
        for person_id, lines in card.late().items():
            name = ", ".join(each.name for each in lines or card.lines)
            play, skip = (partial(self._stand_in, card, act, lines) for act in (card.roll_for, card.skip))
            key, comment = f"card {stored.id} {card.round}", draft.lines[0].roll.comment
            yield Wait(key, person_id, view.game_table, stored, card.waiting, name, play, skip, comment=comment)

    def _stand_in(
        self, card: C, act: Callable[[Request, list[Standing]], None], lines: list[Standing], request: Request
    ) -> None:
        act(request, lines)
        navigation.show(request, self.state(card.draft))
        request.watch(card.party.table)

    def on(self, button: type[B], *, who: Guard) -> Callable[[Callable[[Request, C, B], None]], object]:
        """The handler changes the card, which is then stored and drawn. A closed card takes no taps."""

        def press(run: Callable[[Request, C, B], None], request: Request, draft: RollDraft, tapped: B) -> Go:
            if draft.closed:
                raise Outdated
            card = self.read(request, draft)
            run(request, card, tapped)
            request.watch(card.party.table)
            return self.state(card.draft)

        return lambda run: self.state.on(button, who=who)(partial(press, run))

    def still_open(self, request: Request, party: Party) -> dict[int, C]:
        """The table's open cards by id, the newest first."""
        view = request.of_table(request.chat_id, request.thread_id, party.table)
        stored = cards.of_table(party.table, self.state.kind)
        found = {each.id: self.read(view, self.state.load(each.draft)) for each in stored}
        return {card_id: card for card_id, card in found.items() if card.is_open}

    def follow_attendance(self, request: Request, table: Table) -> None:
        """Redraw the table's cards that have yet to get a player's roll, and finish those that no longer wait."""
        view = request.of_table(table.chat_id, table.thread_id, table)
        for stored in cards.of_table(table, self.state.kind):
            card = self.read(view, self.state.load(stored.draft))
            if not card.draft.closed and any(each.ways for each in card.lines):
                card.go_on_without_the_away(request.on(stored))
                go = self.state(card.draft)
                cards.draw(stored, go, go.screen(view), None)

    def post(self, request: Request, party: Party, draft: RollDraft, first: Happening | None = None) -> None:
        """Post a card in the table's chat, wherever the command came from. `first` is its first entry."""
        table, kind, still_open = party.table, self.state.kind, self.still_open(request, party)
        finished = [each for each in cards.of_table(table, kind) if each.id not in still_open]
        for old in finished[_FINISHED_KEPT:]:
            cards.forget(old)
        reply_to = request.post_id if request.chat_id == table.chat_id else post_above(table)
        card = cards.open_card(table.chat_id, table.thread_id, kind, reply_to, table=table, place=self.state.name)
        card.save()
        request.watch(table)
        if first:
            play.keep(request, party, first, EntryKind.ROLL, seen_by=seen_by_the_table(table), on=card)
        if request.chat_id != table.chat_id:
            draft = _under_aliases(party, draft)
        go = self.state(replace(draft, card=card.id))
        cards.draw(card, go, go.screen(request.of_table(table.chat_id, table.thread_id, table)), None)
        self._confirm(request, party)

    def post_again(self, request: Request, party: Party, card_ids: list[int]) -> None:
        for card in filter(None, map(cards.by_id, card_ids)):
            cards.lower(card)
            navigation.redraw_elsewhere(request, card)
        self._confirm(request, party)

    def _confirm(self, request: Request, party: Party) -> None:
        if request.chat_id != party.table.chat_id:
            request.say(request.words.say(self.card.posted))

"""Whom a table is waiting for: in its fight, and on its requests, contests and chases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from core.auto.chain import too_far
from core.fight.contract import Step
from core.fight.turns import Next
from tgbot.i18n.language import Phrase, Words, phrase
from tgbot.i18n.markup import Line, clip, italic, spaced
from tgbot.kit import Request, View, cards
from tgbot.kit.cards import Card
from tgbot.kit.states import CardKind
from tgbot.services import fights, tables
from tgbot.services.fights import StoredFight
from tgbot.services.seating import seats
from tgbot.services.tables import Table
from tgbot.table.fight_card import publishing

# Telegram's ids of supergroups lie below this. Only their messages have addresses.
_SUPERGROUPS = -(10**12)
_SHOWN = 80

_TURN = phrase("⚔️ The fight is waiting for a turn: {name}.")
_DECISION = phrase("⚔️ The fight is waiting for a decision: {name}.")
_DYING = phrase("☠️ The fight is waiting for a decision of life and death: {name}.")
_PAUSE = phrase("⏸ Plans and Auto are paused until someone taps “Go on”.")


@dataclass(frozen=True)
class Wait:
    """One person holding up one card. It tells nothing that the card does not show the group."""

    # Stored. It stays the same for as long as they have done nothing about it.
    key: str
    person_id: int
    table: Table
    card: Card
    # The sentence for it, which takes the character's `name`.
    about: Phrase
    name: str
    # What a GM can do in their place. Each takes a request that is on the card: see `Request.on`.
    # A decision of life and death has neither: it is made on the card, where each answer is named.
    play: Callable[[Request], object] | None = None
    skip: Callable[[Request], object] | None = None
    # For a decision: the answers that those two give, as keys of the game's menu.
    answers: tuple[str, str] | None = None
    # What the GM has written on the card.
    comment: str = ""

    def told(self, _: Words) -> Line:
        comment = italic(_("“{text}”", text=clip(self.comment, _SHOWN))) if self.comment else None
        return spaced(_.say(self.about, name=clip(self.name, _SHOWN)), comment)

    @property
    def link(self) -> str | None:
        message = self.card.message
        if message.chat_id > _SUPERGROUPS or not message.telegram_id:
            return None
        path = (_SUPERGROUPS - message.chat_id, message.thread_id, message.telegram_id)
        return "https://t.me/c/" + "/".join(str(part) for part in path if part)


Finder = Callable[[View, Card], Iterable[Wait]]
_FINDERS: dict[CardKind, Finder] = {}


def on_cards(kind: CardKind, find: Finder) -> None:
    """A feature says whom a card of this kind waits for."""
    _FINDERS[kind] = find


def of_chronicle(view: View, table: Table) -> list[Wait]:
    """In all its topics."""
    return [wait for topic in tables.of_chronicle(table) for wait in of_table(view, topic)]


def of_table(view: View, table: Table) -> list[Wait]:
    """The fight's first, and then the oldest card's of each kind."""
    if table.private or seats.is_suspended(table.chat_id):
        return []
    there, fight = view.of_table(table.chat_id, table.thread_id, table), fights.running(table, view.dice)
    found = list(_in_fight(fight)) if fight else []
    for kind, find in _FINDERS.items():
        found += (wait for card in reversed(cards.of_table(table, kind)) for wait in find(there, card))
    return found


def _in_fight(fight: StoredFight) -> Iterator[Wait]:
    state, card = fight.state, publishing.card_in(fight, fight.table.chat_id)
    who, actor = state.waited_for, state.actor
    if not (who and card):
        return
    # Some choices, such as burning Fate, are never made for someone who is away.
    person = next(iter(tables.gms(fight.table)), None) if who.away else fight.awaited_person()
    key = f"fight {fight.row.id} {state.round} {who.id} {state.acted:d} {actor.attacks if actor else 0}"
    if fight.waits_for_go_on:
        if person_id := _awaited_in_a_pause(fight):
            yield Wait(f"{key} pause", person_id, fight.table, card, _PAUSE, who.name, _go_on, _go_on)
    elif person and state.question:
        choices = fight.rules.choices(state)
        key = " ".join([key, str(len(state.awaited)), *(each.key for each in choices)])
        if any(each.fatal for each in choices):
            yield Wait(key, person.id, fight.table, card, _DYING, who.name)
            return
        # The last choice is always the one that does nothing.
        declined, step = choices[-1], fight.rules.tactic.answer(state)
        chosen = next((each for each in choices if each.step == step), declined)
        play, skip = partial(_stand_in, answer=chosen.step), partial(_stand_in, answer=declined.step)
        yield Wait(key, person.id, fight.table, card, _DECISION, who.name, play, skip, (chosen.key, declined.key))
    elif person:
        yield Wait(key, person.id, fight.table, card, _TURN, who.name, _stand_in, _skip_turn)


def _awaited_in_a_pause(fight: StoredFight) -> int | None:
    """A player who may still roll again, or else the GM: those with plans have done their part."""
    offer, state = fight.state.retry, fight.state
    rolls = offer and not fight.orders.reacts_for(state[offer.who]) and not too_far(fight.rules, state, fight.orders)
    player = fight.player(state[offer.who]) if offer and rolls and not state[offer.who].away else None
    return next((each.id for each in (player, *tables.gms(fight.table)) if each), None)


def _skip_turn(request: Request) -> None:
    request.fight.take([Next()], author=request.person)
    publishing.refresh(request, request.fight)


def _stand_in(request: Request, answer: Step | None = None) -> None:
    request.fight.stand_in(answer)
    publishing.refresh(request, request.fight)


def _go_on(request: Request) -> None:
    request.fight.go_on(however_far=True)
    publishing.refresh(request, request.fight)

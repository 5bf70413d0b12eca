"""After a step: what the table's card says, and when it turns into a result and a new card follows."""

from collections.abc import Sequence
from itertools import zip_longest

from tgbot.cards import story
from tgbot.games.audience import Audience
from tgbot.handlers import cards
from tgbot.handlers.cards import Kind, Place
from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, pages
from tgbot.kit.screens import Screen
from tgbot.services import tables
from tgbot.services.fights import UNTOLD, StoredFight, Told
from tgbot.storage import outbox
from tgbot.storage.models import Card, Message, Person
from tgbot.views import board, lobby

# A story longer than this leaves the card, even in the middle of a turn.
_LINES_ON_A_CARD = 12


def table_audience(game: StoredFight) -> Audience:
    return Audience(Words(game.table.language, game.rules.id), game.table.open_npcs or game.table.private)


def gm_audience(game: StoredFight, gm: Person) -> Audience:
    return Audience(Words(gm.language, game.rules.id), sees_npcs=True)


def told(game: StoredFight, audience: Audience, number: int) -> list[Line]:
    taps = game.story(number)
    return [line for tap in taps for line in story.tap(audience, tap.events, tap.narration, undone=tap.undone)]


def _home(game: StoredFight, audience: Audience) -> tuple[Screen, Place]:
    fight = game.fight
    if fight.ended:
        return board.recap(audience, fight), Place.RECAP
    if fight.in_lobby:
        return lobby.lobby(audience, fight, ", ".join(gm.name for gm in tables.gms(game.table)[:3])), Place.LOBBY
    player = game.awaited_person()
    return board.turn_card(audience, fight, player.id if player else None), Place.BOARD


def home(card: Card, game: StoredFight, audience: Audience, above: Sequence[Line]) -> tuple[Screen, Place]:
    """The screen that a fight's card rests on, below the story so far."""
    screen, place = _home(game, audience)
    return board.under(above, board.for_the_gm(audience.words, screen) if card.owner_id else screen), place


def _rest(card: Card, game: StoredFight, audience: Audience, above: Sequence[Line]) -> None:
    screen, card.place = home(card, game, audience, above)
    card.version, card.draft = game.row.version, {}
    card.save()
    cards.draw(card, screen)


def _cards(game: StoredFight) -> list[Card]:
    return list(Card.select(Card, Message).join(Message).where(Card.fight == game.row))


def card_in(game: StoredFight, chat_id: int) -> Card | None:
    return next((card for card in _cards(game) if card.message.chat_id == chat_id), None)


def _is_a_result(game: StoredFight) -> bool:
    """Dice were rolled or the turn moved on, and nothing is left hanging."""
    before, after = game.as_loaded, game.fight
    if after.question or after.ended or after.in_lobby:
        return False
    places = [(fight.opened, fight.round, fight.actor and fight.actor.id) for fight in (before, after)]
    return game.rolled or places[0] != places[1]


def publish(game: StoredFight, *, anew: bool = False, undone: Told | None = None) -> None:
    """`anew` moves the card to the bottom of the chat. An undo is noted on the cards, and ends no turn."""

    def noted(audience: Audience, lines: Sequence[Line]) -> Sequence[Line]:
        return [*lines, story.undone(audience, undone.events)] if undone else lines

    table, audience, number = game.table, table_audience(game), game.row.story
    every_card = _cards(game)
    card = next((each for each in every_card if each.owner_id is None), None)
    if card and (anew or cards.is_buried(card)):
        cards.withdraw(card)
        card = None
    lines = told(game, audience, number)
    overflowing = len(lines) > _LINES_ON_A_CARD and not game.fight.question
    if any(lines) and not undone and (_is_a_result(game) or overflowing):
        if card:
            card.message.fight, card.message.story = game.row, number
            card.message.save()
            card.delete_instance()
        _retell(game, number, lines)
        game.close_story()
        card, lines = None, []
    card = card or cards.open_card(table.chat_id, table.thread_id, Kind.FIGHT, Place.BOARD, fight=game.row)
    _rest(card, game, audience, noted(audience, lines))
    for screen in every_card:
        if screen.owner and not tables.is_gm(table, screen.owner):
            cards.withdraw(screen)
        elif screen.owner:
            private = gm_audience(game, screen.owner)
            _rest(screen, game, private, noted(private, told(game, private, number)))


def publish_if_changed(game: StoredFight | None) -> None:
    if game and game.fight is not game.as_loaded:
        publish(game)


def _retell(game: StoredFight, number: int, lines: Sequence[Line]) -> None:
    posted = Message.select().where(Message.fight == game.row, Message.story == number).order_by(Message.id)
    for message, page in zip_longest(list(posted), pages(lines)):
        if message is None:
            outbox.post(game.table.chat_id, game.table.thread_id, str(page), kept=True, fight=game.row, story=number)
        elif page:
            outbox.rewrite(message, str(page), [])


def strike_through(game: StoredFight, number: int) -> None:
    """Redraw a result that has left the card, after one of its taps was undone."""
    if number not in (UNTOLD, game.row.story):
        _retell(game, number, told(game, table_audience(game), number))


def open_gm_screen(game: StoredFight, gm: Person) -> None:
    """The same card in the GM's private chat, with every number in view."""
    tables.require_gm(game.table, gm)
    for old in _cards(game):
        if old.owner_id == gm.id:
            cards.withdraw(old)
    audience = gm_audience(game, gm)
    card = cards.open_card(gm.id, 0, Kind.FIGHT, Place.BOARD, fight=game.row, owner=gm)
    _rest(card, game, audience, told(game, audience, game.row.story))


def lower_gm_screen(game: StoredFight, gm: Person) -> None:
    """Move it to the bottom of the private chat, just as it reads."""
    for card in _cards(game):
        if card.owner_id == gm.id:
            old = card.message
            card.message = outbox.post(gm.id, 0, old.text, keyboard=old.keyboard, kept=True)
            card.save()
            outbox.withdraw(old)


def retire(game: StoredFight) -> None:
    """Once a new fight opens, an old one's cards lose their buttons and its results stay as they are."""
    for card in _cards(game):
        cards.close(card)
    of_the_fight = Message.fight == game.row
    Message.delete().where(of_the_fight, ~Message.pending).execute()
    Message.update(kept=False).where(of_the_fight).execute()

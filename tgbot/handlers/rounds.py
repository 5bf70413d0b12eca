"""Driving a fight: start, next turn, next round, undo, end. Each has a button and a command."""

from core.fight.turns import End, Next, NextRound
from tgbot.handlers import publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.fight_card import own_actor, publish
from tgbot.handlers.visit import Visit
from tgbot.views import board


def begin(visit: Visit) -> None:
    visit.game.rule(visit.person, visit.game.rules.start())
    publish(visit)


def end_turn(visit: Visit) -> None:
    visit.game.act(visit.person, own_actor(visit), Next())
    publish(visit)


def next_turn(visit: Visit) -> None:
    visit.game.rule(visit.person, Next())
    publish(visit)


def next_round(visit: Visit) -> None:
    visit.game.rule(visit.person, NextRound())
    publish(visit)


def end(visit: Visit) -> None:
    visit.game.rule(visit.person, End())
    publish(visit)


def answer(visit: Visit) -> None:
    game = visit.game
    choice = visit.item(game.rules.choices(game.fight) if game.fight.question else ())
    game.answer(visit.person, choice.step)
    publish(visit)


def interject(visit: Visit) -> None:
    game = visit.game
    choice = visit.item(board.interjections(game.rules, game.fight))
    assert choice.about
    game.act(visit.person, game.fight.named(choice.about.name), choice.step)
    publish(visit)


def undo(visit: Visit) -> None:
    game = visit.last_game
    number, tap = game.undo(visit.person)
    publishing.strike_through(game, number)
    publish(visit, game, tap)


def status(visit: Visit) -> None:
    """Moving the card would drop a half-made attack, which only its maker or the GM may do."""
    game, card = visit.game, publishing.card_in(visit.game, visit.chat_id)
    declaring = card and card.place in (Place.DECLARING, Place.ADJUSTING, Place.VOLLEY)
    if declaring and game.fight.actor and not game.controls(visit.person, game.fight.actor):
        visit.say(*board.turn_card(visit.audience, game.fight, None).lines)
    else:
        publish(visit)

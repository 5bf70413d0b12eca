"""Driving a fight: start, next turn, next round, undo, end. Each has a button and a command."""

from core.fight.state import AnyCombatant
from core.fight.turns import End, Next, NextRound
from core.refusal import Refusal, Why
from tgbot.handlers import publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.usecases import fights, tables
from tgbot.usecases.denials import Denied
from tgbot.usecases.fights import Game
from tgbot.views import board, story
from tgbot.views.markup import Line


def publish(visit: Visit, game: Game | None = None, note: Line | None = None) -> None:
    """A command stands below the card, so its result goes below the command."""
    game = game or visit.game
    at_the_table = visit.chat_id == game.table.chat_id
    publishing.publish(game, anew=bool(visit.command) and at_the_table, note=note)
    if visit.command and not at_the_table:
        publishing.lower_gm_screen(game, visit.person)


def own_actor(visit: Visit) -> AnyCombatant:
    """Whoever's turn it is, provided that this person may act for them."""
    fight = visit.game.fight
    if fight.actor is None:
        raise Refusal(Why.NOBODY_CAN_ACT if fight.round else Why.NOT_STARTED)
    visit.game.require_control(visit.person, fight.actor)
    return fight.actor


def show_home(visit: Visit) -> Place:
    game, audience = visit.game, visit.audience
    screen, place = publishing.home(game, audience)
    return visit.show(board.under(publishing.told(game, audience, game.row.story), screen), place)


def actor_back(visit: Visit) -> Place:
    own_actor(visit)
    return show_home(visit)


def gm_back(visit: Visit) -> Place:
    tables.require_gm(visit.game.table, visit.person)
    return show_home(visit)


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
    game = visit.game if not visit.command else visit.running or fights.latest(visit.table, visit.dice)
    if game is None:
        raise Refusal(Denied.NO_FIGHT)
    number, tap = game.undo(visit.person)
    audience = publishing.table_audience(game)
    publishing.strike_through(game, number)
    note = story.undone(audience.words, story.tap(audience, tap.events))
    publish(visit, game, note)


def status(visit: Visit) -> None:
    publish(visit)

"""More…: everything that can be done on a turn besides attacking."""

from core.fight.contract import Move
from tgbot.handlers.cards import Place
from tgbot.handlers.fight_card import own_actor, publish
from tgbot.handlers.visit import Visit
from tgbot.kit.screens import Verb
from tgbot.views import menus


def _moves(visit: Visit) -> list[Move]:
    return menus.moves_for(visit.audience, visit.game.fight, own_actor(visit))


def more(visit: Visit) -> Place:
    return visit.show(menus.more(visit.audience, visit.game.fight, own_actor(visit)), Place.MOVES)


def follow(visit: Visit) -> Place | None:
    actor, moves = own_actor(visit), _moves(visit)
    move, index, depth = visit.item(moves), visit.number(0), visit.number(1)
    if depth in range(len(move.path)):
        screen = menus.submenu(visit.audience, visit.game.fight, actor, moves, Verb.MOVE, index, depth)
        return visit.show(screen, Place.MOVES)
    if move.risk:
        screen = menus.confirmation(visit.audience.words, actor.name, move.path, move.risk, index)
        return visit.show(screen, Place.MOVES)
    make(visit)
    return None


def make(visit: Visit) -> None:
    visit.game.act(visit.person, own_actor(visit), visit.item(_moves(visit)).step)
    publish(visit)

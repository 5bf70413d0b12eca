"""More…: everything that can be done on a turn besides attacking."""

from core.chronicle.improvising import Improvise
from core.fight.contract import Move
from tgbot.features.fights.other import DESCRIBING, OtherAction
from tgbot.features.fights.targets import enemies
from tgbot.kit import Button, Feature, InlineButton, Outcome, Request, Screen, View, find
from tgbot.kit.guards import actor
from tgbot.table import play
from tgbot.table.fight_card import menus
from tgbot.table.fight_card.states import BOARD, FIGHT, MOVES, Home, Row, audience, on_a_turn

feature = Feature()

_OFFERED_WITH_NO_ENEMY = 4


class Follow(Button, verb="follow"):
    path: str


class GoAhead(Button, verb="go_ahead"):
    path: str


def _moves(view: View) -> list[Move]:
    fight = view.fight
    sees = audience(view).sees(fight.actor)
    return [move for move in fight.rules.moves(fight.state, fight.actor) if sees or not move.telling]


@MOVES.shows(Row.ACTIONS)
def _move_buttons(view: View, draft: object) -> list[InlineButton]:
    return menus.branch_buttons(audience(view), view.fight.state, _moves(view), Follow)


@BOARD.shows(Row.NAMES, order=1)
def _on_the_board(view: View, draft: Home) -> list[InlineButton]:
    """The moves that the turn calls for, or the first few when there is nobody to attack."""
    if not on_a_turn(view) or any(enemies(view)):
        return []
    at_hand = [move for move in _moves(view) if move.at_hand]
    buttons = menus.branch_buttons(audience(view), view.fight.state, at_hand, Follow)
    return buttons or list(_move_buttons(view, draft))[:_OFFERED_WITH_NO_ENEMY]


def _draw(view: View, at: Follow) -> Screen:
    """A branch of the menu, or the question before a risky move."""
    moves, who = _moves(view), view.fight.actor
    move, depth = menus.locate(at.path, moves)
    if move.risk and depth == len(move.path):
        _ = audience(view).words
        return menus.confirmation(_, who.name, move.path, f"⚠️ {_.menu(move.risk)}", GoAhead(at.path))
    return menus.tree(audience(view), view.fight.state, who, moves, Follow, at.path)


SUBMENU = feature.state("move", Follow, who=actor, draw=_draw, card=FIGHT)


@BOARD.on(Follow, who=actor)
@MOVES.on(Follow)
@SUBMENU.on(Follow)
def follow(request: Request, draft: object, tapped: Follow) -> Outcome:
    move, depth = menus.locate(tapped.path, _moves(request))
    if isinstance(move.step, Improvise) and depth == len(move.path):
        return DESCRIBING(OtherAction(menus.path_key(move.path)))
    return SUBMENU(tapped) if move.risk or depth < len(move.path) else play.take(request, move.step)


@SUBMENU.on(GoAhead)
def go_ahead(request: Request, draft: Follow, tapped: GoAhead) -> None:
    play.take(request, find(tapped.path, _moves(request), lambda move: menus.path_key(move.path)).step)

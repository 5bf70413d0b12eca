"""The GM's menu of rulings on the fight's card."""

from dataclasses import dataclass

from core.fight.contract import Move
from core.fight.rulings import rulings
from core.fight.state import AnyCombatant
from tgbot.kit import Back, Button, Empty, Feature, InlineButton, Outcome, Request, Screen, View
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import button, crowd
from tgbot.table import lookup, play
from tgbot.table.fight_card import menus
from tgbot.table.fight_card.states import FIGHT, GM_MENU, Row, audience, hint_of_secret_moves
from tgbot.table.sheet_card import summary

feature = Feature()


@dataclass(frozen=True)
class FightRuling:
    who: int
    path: str = ""


class Pick(Button, verb="pick"):
    who: int


class Rule(Button, verb="rule"):
    who: int
    path: str


@GM_MENU.shows(Row.NAMES)
def _names(view: View, draft: Empty) -> list[InlineButton]:
    """Thug 1 comes before Thug 2, whatever they rolled."""
    return crowd(button(who.name, Pick(who.id)) for who in sorted(view.fight.state.combatants, key=lambda who: who.id))


def _rulings(view: View, who: AnyCombatant) -> list[Move]:
    sees = audience(view).sees(who)
    return [move for move in rulings(view.fight.rules, view.fight.state, who) if sees or not move.telling]


def _draw(view: View, ruling: FightRuling) -> Screen:
    _, who = audience(view).words, view.fight.state[ruling.who]
    moves = _rulings(view, who)
    screen = menus.tree(audience(view), view.fight.state, who, moves, lambda path: Rule(who.id, path), ruling.path)
    if ruling.path:
        return screen
    if view.private:
        return Screen([*summary(_, who.name, who.lasting_sheet()), *who.sheet.notes.splitlines()], screen.rows)
    return Screen([*screen.lines, *hint_of_secret_moves(view, who)], screen.rows)


RULINGS = feature.state("rulings", FightRuling, who=fight_gm, draw=_draw, card=FIGHT)
RULINGS.leads(Back, GM_MENU)
GM_MENU.on(Pick)(lambda request, draft, tapped: RULINGS(FightRuling(lookup.combatant(request, tapped.who).id)))


@RULINGS.on(Rule)
def rule(request: Request, ruling: FightRuling, tapped: Rule) -> Outcome:
    move, depth = menus.locate(tapped.path, _rulings(request, lookup.combatant(request, tapped.who)))
    if depth < len(move.path):
        return RULINGS(FightRuling(tapped.who, tapped.path))
    return play.take(request, move.step)

"""Starting a fight with one side caught unawares."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import in_play
from core.refusal import Why, require
from tgbot.features.fights.rounds import left_out_lines
from tgbot.i18n.markup import bold
from tgbot.kit import Button, Feature, Go, InlineButton, Outdated, Request, Screen, View, find
from tgbot.kit.guards import fight_gm
from tgbot.kit.screens import back, button, fitted, grid, listed, toggle
from tgbot.table import lookup, play
from tgbot.table.fight_card import board
from tgbot.table.fight_card.states import FIGHT, LOBBY, Home, Row, audience, under_the_roster

feature = Feature()


@dataclass(frozen=True)
class Caught:
    side: str | None = None
    # Whom the GM has seen ticked. Whoever joins later is shown unticked.
    listed: tuple[int, ...] = ()

    def ticked(self, fight: AnyFight) -> list[AnyCombatant]:
        return [who for who in fight.combatants if who.side == self.side and who.id in self.listed]


class Catch(Button, verb="catch"): ...


class ChooseSide(Button, verb="catch_side"):
    side: str


class Tick(Button, verb="tick"):
    who: int
    on: bool


class Spring(Button, verb="confirm"): ...


@LOBBY.shows(Row.ACTIONS, order=1)
def _catch_button(view: View, draft: Home) -> Iterator[InlineButton]:
    yield button(audience(view).words.menu("catch_unawares"), Catch())


def _draw(view: View, caught: Caught) -> Screen:
    _, state = audience(view).words, view.fight.state
    require(state.in_lobby, Why.ALREADY_STARTED)
    require(state.combatants, Why.NOBODY_IN)
    if caught.side is None:
        sides = grid(button(_.title(side), ChooseSide(side)) for side in board.sides(state))
        return under_the_roster(view, bold(_("Which side is caught unawares?")), [*sides, [back(_)]])
    ticked = caught.ticked(state)
    ticks = listed(
        button(toggle(who.name, who in ticked), Tick(who.id, who not in ticked))
        for who in state.combatants
        if who.side == caught.side
    )
    lines = [bold(_.menu("catch_unawares")), _("Those ticked are caught unawares. Tap a name to change that.")]
    rows = [*grid(ticks, most=2), [back(_), button(_("▶️ Start"), Spring(), "success")]]
    return fitted([*lines, *left_out_lines(view)], rows)


CATCHING = feature.state("catching", Caught, who=fight_gm, draw=_draw, card=FIGHT)
LOBBY.leads(Catch, CATCHING)


@CATCHING.on(ChooseSide)
def choose_side(request: Request, caught: Caught, tapped: ChooseSide) -> Go:
    state = request.fight.state
    return CATCHING(Caught(find(tapped.side, board.sides(state)), listed=tuple(who.id for who in state.combatants)))


@CATCHING.on(Tick)
def tick(request: Request, caught: Caught, tapped: Tick) -> Go:
    state = request.fight.state
    who, ticked = lookup.combatant(request, tapped.who).id, {each.id for each in caught.ticked(state)}
    return CATCHING(Caught(caught.side, listed=tuple(sorted(ticked | {who} if tapped.on else ticked - {who}))))


@CATCHING.on(Spring)
def spring(request: Request, caught: Caught, tapped: Spring) -> None:
    if caught.side is None:
        raise Outdated
    fight = request.fight
    by = tuple(who.name for who in fight.state.combatants if who.side != caught.side and in_play(fight.rules, who))
    unaware = tuple(who.name for who in caught.ticked(fight.state))
    play.take(request, fight.rules.catch_unawares(by, unaware))

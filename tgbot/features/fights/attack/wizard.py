"""From a tap on a target to Roll."""

from collections.abc import Iterator
from itertools import islice

from core.fight import declaring
from core.fight.groups import AllAttack, still_to_act
from tgbot.features.fights.declaration import draft as buttons
from tgbot.features.fights.declaration import screens
from tgbot.features.fights.declaration.draft import Aiming, Declaration
from tgbot.features.fights.declaration.wizard import Wizard
from tgbot.i18n.language import phrase
from tgbot.kit import Feature, Go, InlineButton, Outcome, Outdated, Request, View
from tgbot.kit.guards import actor
from tgbot.kit.screens import Rows, back, button
from tgbot.table import play
from tgbot.table.fight_card.states import BOARD, FIGHT, MOVES, Home, Row, enemies, on_a_turn

feature = Feature()


def _back_and_roll(view: View, draft: Declaration) -> Rows:
    _ = view.words
    return [[back(_), button(_("🎲 Roll"), buttons.Roll(), "success")]]


TARGETS = feature.state("targets", Aiming, who=actor, draw=screens.targets, card=FIGHT)
_WIZARD = Wizard(feature, Declaration, who=actor, card=FIGHT, last_rows=_back_and_roll)
DECLARING = _WIZARD.declaring

MOVES.leads(buttons.ListTargets, TARGETS)


@BOARD.shows(Row.NAMES)
def _target_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    """The first few enemies, with the last target among them."""
    if on_a_turn(view):
        rest, last = enemies(view), view.fight.actor.last_attack
        offered = list(islice(rest, screens.TARGETS_OFFERED))
        if last and all(who.id != last.target for who in offered):
            offered[-1:] = [who for who in rest if who.id == last.target] or offered[-1:]
        yield from map(screens.target_button, offered)


@BOARD.shows(Row.GROUP_ATTACK)
def _group_button(view: View, draft: Home) -> Iterator[InlineButton]:
    _, members = view.words, still_to_act(view.fight.rules, view.fight.state)
    if members[1:] and on_a_turn(view) and any(enemies(view)):
        yield button(_("👥 All attack ({n})", n=len(members)), buttons.GroupAttack(), "primary")


def _has_targets(view: View) -> bool:
    return any(declaring.targets(view.fight.rules, view.fight.state, view.fight.actor))


MOVES.offers(phrase("⚔️ Other target…"), buttons.ListTargets(), Row.ACTIONS, order=1, when=_has_targets)


@BOARD.on(buttons.Target, who=actor)
@MOVES.on(buttons.Target)
@TARGETS.on(buttons.Target)
@DECLARING.on(buttons.Target)
def choose_target(request: Request, draft: object, tapped: buttons.Target) -> Go:
    fight, target = request.fight, request.fight.state[tapped.who].name
    if draft == Aiming(group=True) or (isinstance(draft, Declaration) and isinstance(draft.step(request), AllAttack)):
        return DECLARING(Declaration.of(AllAttack(fight.actor.name, (target,))))
    return DECLARING(Declaration.of(declaring.declare(fight.rules, fight.state, fight.actor, target)))


@TARGETS.on(buttons.Spread)
def spread(request: Request, draft: object, tapped: object) -> Go:
    fight, everyone = request.fight, list(enemies(request))
    if not everyone or not still_to_act(fight.rules, fight.state):
        raise Outdated
    standing = [who for who in everyone if fight.rules.standing(who)] or everyone
    return DECLARING(Declaration.of(AllAttack(fight.actor.name, tuple(who.name for who in standing))))


@BOARD.on(buttons.GroupAttack, who=actor)
def group_attack(request: Request, draft: Home, tapped: buttons.GroupAttack) -> Outcome:
    """A lone enemy need not be chosen."""
    declared = spread(request, draft, tapped)
    return TARGETS(Aiming(group=True)) if list(enemies(request))[1:] else declared


def roll(request: Request, draft: Declaration, tapped: buttons.Roll) -> None:
    play.take(request, draft.step(request))


for _state in _WIZARD.states:
    _state.on(buttons.Roll)(roll)

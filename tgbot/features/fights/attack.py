"""Attacking, alone or as a group: from a target to Roll, Again, and /attack, which out of turn offers a plan."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from core.fight import declaring
from core.fight.groups import AllAttack, still_to_act
from tgbot.features.fights.targets import Target, enemies, opponents, target_button, target_rows, targets_offered
from tgbot.features.fights.typed_attacks import typed_attack
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, Go, InlineButton, Outcome, Outdated, Request, Screen, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import actor
from tgbot.kit.screens import back, button
from tgbot.table import play
from tgbot.table.action_wizard.attacking import Attacking, drafted, group_heading
from tgbot.table.action_wizard.draft import AttackDraft, ListTargets
from tgbot.table.action_wizard.early import actor_or_early, is_early, plan_instead
from tgbot.table.action_wizard.wizard import IN_A_FIGHT
from tgbot.table.fight_card.ground import ground
from tgbot.table.fight_card.plan_lines import repeat
from tgbot.table.fight_card.states import BOARD, FIGHT, MOVES, Home, Row, audience, on_a_turn

feature = Feature(topic=Topic.FIGHTS)


@dataclass(frozen=True)
class Aiming:
    group: bool = False


class GroupAttack(Button, verb="all_attack"): ...


class Spread(Button, verb="spread"): ...


def _draw_targets(view: View, aiming: Aiming) -> Screen:
    _, fight = view.words, view.fight
    if aiming.group:
        lines = [group_heading(view), _("Choose one target for all, or spread the attacks over everyone standing.")]
        offered, spread = enemies(view), [button(_("Spread"), Spread(), "primary")]
    else:
        lines = [_("<b>{name}</b>: choose a target.", name=fight.actor.name)]
        offered, spread = declaring.targets(fight.rules, fight.state, fight.actor), []
    return Screen([*lines, *ground(audience(view), fight.state)], [*target_rows(view, offered), [back(_), *spread]])


TARGETS = feature.state("targets", Aiming, who=actor, draw=_draw_targets, card=FIGHT)
DECLARING = IN_A_FIGHT.declaring

MOVES.leads(ListTargets, TARGETS)


@BOARD.shows(Row.NAMES)
def _target_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    """The first few enemies, with the last target among them."""
    if on_a_turn(view):
        rest, last = opponents(view), view.fight.actor.last_attack
        offered = list(islice(rest, targets_offered(view)))
        if last and all(who.id != last.target for who, _ in offered):
            last_target = [(who, is_far) for who, is_far in rest if who.id == last.target]
            offered[-1:] = last_target or offered[-1:]
        yield from (target_button(view, who, is_far) for who, is_far in offered)


@BOARD.shows(Row.GROUP_ATTACK)
def _group_button(view: View, draft: Home) -> Iterator[InlineButton]:
    _, members = view.words, still_to_act(view.fight.rules, view.fight.state)
    if members[1:] and on_a_turn(view) and any(enemies(view)):
        yield button(_("👥 All attack ({n})", n=len(members)), GroupAttack(), "primary")


def _has_targets(view: View) -> bool:
    return any(declaring.targets(view.fight.rules, view.fight.state, view.fight.actor))


MOVES.offers(phrase("⚔️ Other target…"), ListTargets(), Row.ACTIONS, order=1, when=_has_targets)


@BOARD.on(Target, who=actor)
@MOVES.on(Target)
@TARGETS.on(Target)
@DECLARING.on(Target)
def choose_target(request: Request, draft: object, tapped: Target) -> Go:
    fight, target = request.fight, request.fight.state[tapped.who].name
    step = Attacking(request, draft).step if isinstance(draft, AttackDraft) else None
    if draft == Aiming(group=True) or isinstance(step, AllAttack):
        return DECLARING(drafted(AllAttack(fight.actor.name, (target,))))
    return DECLARING(drafted(declaring.declare(fight.rules, fight.state, fight.actor, target)))


@TARGETS.on(Spread)
def spread(request: Request, draft: object, tapped: object) -> Go:
    fight, everyone = request.fight, list(enemies(request))
    if not everyone or not still_to_act(fight.rules, fight.state):
        raise Outdated
    standing = [who for who in everyone if fight.rules.standing(who)] or everyone
    return DECLARING(drafted(AllAttack(fight.actor.name, tuple(who.name for who in standing))))


@BOARD.on(GroupAttack, who=actor)
def group_attack(request: Request, draft: Home, tapped: GroupAttack) -> Outcome:
    """A lone enemy need not be chosen."""
    declared = spread(request, draft, tapped)
    return TARGETS(Aiming(group=True)) if list(enemies(request))[1:] else declared


class Again(Button, verb="again"): ...


@BOARD.shows(Row.AGAIN)
def _again_button(view: View, draft: Home) -> Iterator[InlineButton]:
    if last := repeat(audience(view), view.fight.state):
        yield button(last.label, Again(), "primary")


@BOARD.on(Again, who=actor)
def again(request: Request, draft: Home, tapped: Again) -> Outcome:
    last = repeat(audience(request), request.fight.state)
    if last is None:
        raise Outdated
    if last.attack.friends_caught(request.fight.state):
        return DECLARING(drafted(last.attack))
    return play.take(request, last.attack)


@feature.command("attack", phrase("attack: target, weapon, +N"), who=actor_or_early)
def attack(request: Request, text: Everything) -> None:
    if is_early(request):
        return plan_instead(request, request.fight, f"attack {request.args}", request.below)
    return play.take(request, *typed_attack(request, request.args))

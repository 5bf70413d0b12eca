"""Attacking, alone or as a group: from a target to Roll, Again, and /attack, which out of turn offers a plan."""

from collections.abc import Iterator
from itertools import islice

from core.fight import declaring
from core.fight.distance import is_too_far
from core.fight.groups import AllAttack, still_to_act
from core.refusal import Refusal
from tgbot.features.fights import attack_wizard
from tgbot.features.fights import declaration as buttons
from tgbot.features.fights.attack_wizard import Wizard
from tgbot.features.fights.declaration import Aiming, Declaration, enemies, opponents
from tgbot.features.fights.plan_screens import at_the_turn
from tgbot.features.fights.plans import plan
from tgbot.features.fights.typed_attacks import typed_attack
from tgbot.i18n.language import phrase
from tgbot.kit import Button, Feature, Go, InlineButton, Outcome, Outdated, Request, Topic, View
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import Guard, actor
from tgbot.kit.screens import Rows, back, button
from tgbot.table import play
from tgbot.table.fight_card.plan_lines import repeat
from tgbot.table.fight_card.states import BOARD, FIGHT, MOVES, Home, Row, audience, on_a_turn

feature = Feature(topic=Topic.FIGHTS)


def _back_and_roll(view: View, draft: Declaration) -> Rows:
    _ = view.words
    if draft.catches_friends(view):
        return [[back(_), button(_("🎲 Roll anyway"), buttons.RollAnyway(), "danger")]]
    return [[back(_), button(_("🎲 Roll"), buttons.Roll(), "success")]]


TARGETS = feature.state("targets", Aiming, who=actor, draw=attack_wizard.draw_targets, card=FIGHT)
_WIZARD = Wizard(feature, Declaration, who=actor, card=FIGHT, last_rows=_back_and_roll)
DECLARING = _WIZARD.declaring

MOVES.leads(buttons.ListTargets, TARGETS)


@BOARD.shows(Row.NAMES)
def _target_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    """The first few enemies, with the last target among them."""
    if on_a_turn(view):
        rest, last = opponents(view), view.fight.actor.last_attack
        offered = list(islice(rest, attack_wizard.targets_offered(view)))
        if last and all(who.id != last.target for who, _ in offered):
            offered[-1:] = [(who, is_far) for who, is_far in rest if who.id == last.target] or offered[-1:]
        yield from (attack_wizard.target_button(view, who, is_far) for who, is_far in offered)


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


def roll(request: Request, draft: Declaration, tapped: buttons.Roll | buttons.RollAnyway) -> Outcome:
    """Roll may be tapped before the redraw that warns of a blast has landed."""
    if isinstance(tapped, buttons.Roll) and draft.catches_friends(request):
        return DECLARING(draft)
    return play.take(request, draft.step(request))


for _state in _WIZARD.states:
    _state.on(buttons.Roll)(roll)
    _state.on(buttons.RollAnyway)(roll)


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
        return DECLARING(Declaration.of(last.attack))
    return play.take(request, last.attack)


def _is_early(request: Request) -> bool:
    """The sender has a character in the fight, and the turn is not theirs to take."""
    request.find_fight(request.groups)
    fight = request.fight
    return not fight.controls(request.person, fight.actor) and bool(fight.played_by(request.person))


def _offer_to_plan(request: Request, text: str) -> None:
    _, fight = request.words, request.fight
    # An attack that makes no sense is refused before the question, and not after it.
    try:
        typed_attack(at_the_turn(request, fight.played_by(request.person)[0]), request.args)
    except Refusal as refusal:
        if not is_too_far(refusal):
            raise
    question = _("It is {name}'s turn. Keep this attack as a plan for yours?", name=fight.actor.name)
    request.ask("plan", question, {"keep": _("📝 Plan")})
    request.stand_for("plan")
    plan(request, text)


@feature.command(
    "attack",
    phrase("attack: target, weapon, +N"),
    who=Guard(lambda request: _is_early(request) or actor.check(request)),
)
def attack(request: Request, text: Everything) -> None:
    if _is_early(request):
        return _offer_to_plan(request, text)
    return play.take(request, *typed_attack(request, request.args))

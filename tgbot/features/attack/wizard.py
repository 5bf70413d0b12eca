"""From a tap on a target to Roll."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core.fight import declaring
from core.fight.groups import AllAttack, still_to_act
from core.fight.value import MAX_MODIFIER
from tgbot.cards import publishing
from tgbot.cards.fight import BOARD, FIGHT, MOVES, Home, Row, enemies, on_a_turn
from tgbot.features.attack import draft as buttons
from tgbot.features.attack import screens
from tgbot.features.attack.draft import Aiming, Declaration
from tgbot.i18n.language import phrase
from tgbot.kit import Back, Feature, Go, InlineButton, Outcome, Outdated, Request, View, find
from tgbot.kit.guards import actor
from tgbot.kit.screens import button
from tgbot.parsing.names import amount

feature = Feature()

_TARGETS_OFFERED = 6

TARGETS = feature.state("targets", Aiming, who=actor, draw=screens.targets, card=FIGHT)
DECLARING = feature.state("declaring", Declaration, who=actor, draw=screens.declaration, card=FIGHT)
WEAPONS = feature.state("weapons", Declaration, who=actor, draw=screens.weapons, card=FIGHT)
RARE_OPTIONS = feature.state("rare_options", Declaration, who=actor, draw=screens.rare_options, card=FIGHT)
VALUES = feature.state("option_values", Declaration, who=actor, draw=screens.option_values, card=FIGHT)
FURTHER = feature.state("further_targets", Declaration, who=actor, draw=screens.further_targets, card=FIGHT)

MOVES.leads(buttons.ListTargets, TARGETS)
DECLARING.leads(buttons.ListWeapons, WEAPONS)
DECLARING.leads(buttons.ListRareOptions, RARE_OPTIONS)
DECLARING.leads(buttons.ListTargets, FURTHER)


@BOARD.shows(Row.NAMES)
def _target_buttons(view: View, draft: Home) -> Iterator[InlineButton]:
    """The first few enemies, with the last target among them."""
    if on_a_turn(view):
        rest, last = enemies(view), view.fight.actor.last_attack
        offered = list(islice(rest, _TARGETS_OFFERED))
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


@DECLARING.on(buttons.Arm)
@WEAPONS.on(buttons.Arm)
def arm(request: Request, draft: Declaration, tapped: buttons.Arm) -> Go:
    return DECLARING(draft.with_weapon(request, find(tapped.weapon, request.fight.rules.weapons(request.fight.actor))))


@DECLARING.on(buttons.Modify)
def modify(request: Request, draft: Declaration, tapped: buttons.Modify) -> Go:
    change = find(str(tapped.sign), (-1, 1)) * request.fight.rules.modifier_step
    modifier = amount(str(draft.first(request).options.modifier + change), -MAX_MODIFIER, MAX_MODIFIER)
    return DECLARING(draft.with_modifier(request, modifier))


@FURTHER.on(buttons.AlsoTarget)
def tick_target(request: Request, draft: Declaration, tapped: buttons.AlsoTarget) -> Go:
    attack, name = draft.single(request), request.fight.state[tapped.who].name
    others = tuple(each for each in attack.also if each != name)
    return FURTHER(Declaration.of(replace(attack, also=(*others, name) if tapped.on else others)))


def list_values(request: Request, draft: Declaration, tapped: buttons.ListValues) -> Go:
    return VALUES(replace(draft, option=find(tapped.option, screens.offered_options(request, draft.single(request)))))


def set_option(request: Request, draft: Declaration, tapped: buttons.SetOption) -> Go:
    attack = draft.single(request)
    options = request.fight.rules.options(request.fight.state, attack)
    option = find(tapped.option, options)
    return DECLARING(Declaration.of(attack.set(**{option: find(tapped.value, options[option])})))


def roll(request: Request, draft: Declaration, tapped: buttons.Roll) -> None:
    request.fight.take([draft.step(request)])
    publishing.publish(request)


# An option and then Roll works before the redraw lands.
for _state in DECLARING, WEAPONS, RARE_OPTIONS, VALUES, FURTHER:
    _state.on(buttons.ListValues)(list_values)
    _state.on(buttons.SetOption)(set_option)
    _state.on(buttons.Roll)(roll)
    if _state is not DECLARING:
        _state.leads(Back, DECLARING)

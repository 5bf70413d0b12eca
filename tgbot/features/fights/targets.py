"""Whom the actor can attack, as buttons."""

from collections.abc import Iterable, Iterator

from core.fight import declaring
from core.fight.distance import apart, is_too_far
from core.fight.moving import run_at
from core.fight.state import AnyCombatant
from core.refusal import Refusal
from tgbot.i18n.markup import clip, dotted, spaced
from tgbot.kit import Button, InlineButton, View
from tgbot.kit.screens import Rows, button, crowd, grid
from tgbot.table.fight_card.ground import A_CROWD

_TARGETS_OFFERED, _TARGETS_IN_A_CROWD = 6, 3
_NAME_BESIDE_METRES = 22


class Target(Button, verb="target"):
    who: int


class FarTarget(Button, verb="far_target"):
    who: int


def opponents(view: View) -> Iterator[tuple[AnyCombatant, bool]]:
    """Those of other sides whom the actor can attack or run at, the nearest first, and whether they are too far."""
    rules, state, actor = view.fight.rules, view.fight.state, view.fight.actor
    others = (who for who in state.combatants if who.side != actor.side)
    for who in sorted(others, key=lambda who: (not rules.standing(who), apart(actor, who), who.id)):
        try:
            declaring.declare(rules, state, actor, who.name)
        except Refusal as refusal:
            if is_too_far(refusal) and rules.standing(who) and run_at(rules, state, actor, who):
                yield who, True
        else:
            yield who, False


def enemies(view: View) -> Iterator[AnyCombatant]:
    """Those of other sides whom the actor can attack now."""
    return (who for who, is_far in opponents(view) if not is_far)


def targets_offered(view: View) -> int:
    """A button that gives the metres may take a whole row, and a crowd's card has few to spare."""
    state = view.fight.state
    return _TARGETS_IN_A_CROWD if state.has_distances and len(state.combatants) > A_CROWD else _TARGETS_OFFERED


def target_button(view: View, who: AnyCombatant, is_far: bool = False, *, measured: bool = True) -> InlineButton:
    _ = view.words
    if not (measured and view.fight.state.has_distances):
        return button(f"⚔️ {who.name}", Target(who.id))
    name = clip(who.name, _NAME_BESIDE_METRES, (each.name for each in view.fight.state.combatants))
    label = dotted(name, _("{n} m", n=apart(view.fight.actor, who)))
    return button(spaced("🏃", label), FarTarget(who.id)) if is_far else button(label, Target(who.id))


def target_rows(view: View, targets: Iterable[AnyCombatant]) -> Rows:
    """A long list leaves the metres to the line of the ground."""
    listed = list(targets)
    return grid(crowd(target_button(view, who, measured=len(listed) <= _TARGETS_OFFERED) for who in listed), most=3)

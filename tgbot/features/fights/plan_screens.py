"""The plan's private card: its drafts and buttons, the present plan, and the ways to a new one."""

from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from core.auto.next_turn import at_turn_of, is_their_turn
from core.auto.orders import Plan
from core.fight import declaring
from core.fight.contract import Attack, Move, Use
from core.fight.state import AnyCombatant
from core.fight.turns import Next, in_play
from core.refusal import Refusal, require
from tgbot.features.fights.targets import opponents, target_button, target_rows, targets_offered
from tgbot.games.refusals import explain
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, dotted, italic, join
from tgbot.kit import Button, Screen, View
from tgbot.kit.screens import Rows, back, button, grid, listed, toggle
from tgbot.services.denials import Denied
from tgbot.table.action_wizard.action import Action
from tgbot.table.action_wizard.draft import Draft, OpenPowers, Roll
from tgbot.table.action_wizard.using import POWERS, has_powers
from tgbot.table.fight_card import menus
from tgbot.table.fight_card.combatants import state
from tgbot.table.fight_card.plan_lines import SWITCHES, deed
from tgbot.table.fight_card.states import audience

V = TypeVar("V", bound=View)
_MEANINGS = {
    "keep_on": phrase("Every turn, until the target falls or you are wounded."),
    "any_enemy": phrase("If the target cannot be attacked, another will be."),
}


def at_the_turn(view: V, who: AnyCombatant) -> V:
    """A copy in which that combatant is the actor. It is for reading: no step may be taken in its fight."""
    fight = copy(view.fight)
    fight.state = at_turn_of(fight.rules, fight.state, who)
    return view.with_fight(fight)


@dataclass(frozen=True)
class Planning:
    # The combatant's id. With none, the card asks whose plan it is.
    who: int = 0
    # The branch of the menu of moves that is open.
    path: str = ""


def planner(view: View, draft: Planning | Draft) -> AnyCombatant:
    """The combatant whose plan it is. The right to plan is checked each time, since a card may outlast it."""
    who = view.fight.state[draft.who]
    view.fight.require_control(view.person, who)
    return who


def ahead(view: View, draft: Planning | Draft) -> View:
    return at_the_turn(view, planner(view, draft))


class PlanFor(Button, verb="plan_for"):
    who: int


class More(Button, verb="more"): ...


class Follow(Button, verb="follow"):
    path: str


class Pass(Button, verb="pass"): ...


class Switch(Button, verb="switch"):
    name: str
    on: bool


class Drop(Button, verb="drop"): ...


def controlled(view: View) -> list[AnyCombatant]:
    """The combatants whom the card's owner may plan for."""
    fight = view.fight
    return [who for who in fight.state.combatants if fight.controls(view.person, who)]


def moves(view: View) -> list[Move]:
    """The moves that can be planned. Those that need confirming are left out, since nobody will be there to ask."""
    fight = view.fight
    return [move for move in fight.rules.moves(fight.state, fight.actor) if not move.risk]


def _switches(view: View, who: AnyCombatant, plan: Plan | Draft, *, attacks: bool) -> Rows:
    offered = {"keep_on": True, "any_enemy": attacks, "auto_react": view.fight.rules.has_reactions and not who.npc}
    now = {name: getattr(plan, name) for name in SWITCHES if offered[name]}
    buttons = (button(toggle(view.words.say(SWITCHES[name]), on), Switch(name, not on)) for name, on in now.items())
    return grid(buttons, most=2)


def last_rows(view: View, action: Action) -> Rows:
    _, who = view.words, planner(view, action.draft)
    now = _("🎲 Roll") if action.rolls else _("✨ Use")
    label = now if is_their_turn(view.fight.state, who) else _("📝 Save plan")
    switches = _switches(view, who, action.draft, attacks=isinstance(action.step, Attack))
    return [*switches, [back(_), button(label, Roll(), "success")]]


def _whose(view: View) -> Screen:
    _, fight, everyone = view.words, view.fight, controlled(view)
    require(everyone, Denied.NOT_IN)
    names = listed(
        button(f"📝 {who.name}" if fight.orders.plan_of(who) else who.name, PlanFor(who.id))
        for who in everyone
        if in_play(fight.rules, who)
    )
    return Screen([_("Whose plan?")], grid(names, most=3))


def _present(view: View, who: AnyCombatant, plan: Plan) -> tuple[list[Line], Rows]:
    _, fight = view.words, view.fight
    step = plan.step(fight.rules)
    attacks = isinstance(step, Attack)
    lines: list[Line] = [
        _("📝 Plan: {plan}", plan=bold(deed(audience(view), fight.state, who, step))),
        *([italic(plan.narration)] if plan.narration else []),
        *(_.say(meaning) for name, meaning in _MEANINGS.items() if getattr(plan, name)),
    ]
    if attacks and plan.keep_on and fight.state.has_distances:
        lines.append(_("While the target is too far, you run at them."))
    if not (attacks or plan.keep_on or isinstance(step, Next | Use)):
        lines.append(_("If that leaves time, the turn will wait for you."))
    return lines, [*_switches(view, who, plan, attacks=attacks), [button(_("Drop the plan"), Drop(), "danger")]]


def home(view: View, draft: Planning) -> Screen:
    if not draft.who:
        return _whose(view)
    _, fight, reader, who = view.words, view.fight, audience(view), planner(view, draft)
    plan = fight.orders.plan_of(who)
    present, rows = _present(view, who, plan) if plan else ([], [])
    round_ = _("Round {n}", n=fight.state.round) if fight.state.round else None
    lines: list[Line] = [dotted(join(" — ", [bold(who.name), state(reader, who)]), round_), *present]
    others = [button(_("‹ Someone else"), PlanFor(0))] if controlled(view)[1:] else []
    try:
        then = ahead(view, draft)
    except Refusal as refusal:
        return Screen([*lines, explain(_, refusal)], [*rows, others])
    if is_their_turn(fight.state, who):
        hint = _("The turn has come, so what you choose is played at once.")
    else:
        hint = _("To change it, choose again.") if plan else _("No plan yet. Choose what to do when the turn comes.")
    targets = list(islice(opponents(then), targets_offered(then)))
    lines += [BLANK, hint, *(join(" — ", [each.name, state(reader, each)]) for each, _is_far in targets)]
    powers = [button(_.say(POWERS), OpenPowers())] if has_powers(then) else []
    actions = [*powers, button(_("More…"), More()), button(_("End turn"), Pass())]
    rows += grid((target_button(then, *each) for each in targets), most=3)
    return Screen(lines, [*rows, *grid(actions), others])


def other_moves(view: View, draft: Planning) -> Screen:
    view = ahead(view, draft)
    _, fight = view.words, view.fight
    if draft.path:
        return menus.tree(audience(view), fight.state, fight.actor, moves(view), Follow, draft.path)
    at_home = {who.id for who, _is_far in islice(opponents(view), targets_offered(view))}
    targets = (who for who in declaring.targets(fight.rules, fight.state, fight.actor) if who.id not in at_home)
    rows = [
        *grid(menus.branch_buttons(audience(view), fight.state, moves(view), Follow), most=3),
        *target_rows(view, targets),
    ]
    return Screen([_("<b>{name}</b>: what else?", name=fight.actor.name)], [*rows, [back(_)]])

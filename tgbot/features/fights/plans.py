"""Saying beforehand what a turn will be: Plan, and the taps of its private card."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.auto import planning
from core.auto.next_turn import declare_ahead
from core.auto.orders import Plan
from core.fight import declaring
from core.fight.distance import is_too_far
from core.fight.state import AnyCombatant
from core.fight.turns import Next
from core.refusal import Refusal
from tgbot.features.fights import plan_screens
from tgbot.features.fights.plan_screens import Planning, ahead, at_the_turn, planner
from tgbot.features.fights.targets import FarTarget, Target
from tgbot.kit import Feature, Go, InlineButton, Outdated, Request, View, cards, find, navigation
from tgbot.kit.guards import owner
from tgbot.kit.screens import Rows, link
from tgbot.kit.states import CardKind, State
from tgbot.services import fights
from tgbot.services.fights import StoredFight
from tgbot.table import lookup
from tgbot.table.action_wizard import early
from tgbot.table.action_wizard.action import Action
from tgbot.table.action_wizard.attacking import drafted
from tgbot.table.action_wizard.draft import Draft, OpenPowers, Roll
from tgbot.table.action_wizard.using import power_draft
from tgbot.table.action_wizard.wizard import Wizard
from tgbot.table.fight_card import menus, publishing
from tgbot.table.fight_card.plan_lines import SWITCHES
from tgbot.table.fight_card.states import BOARD, FIGHT, Home, Row

feature = Feature()


PLAN = CardKind("plan", lambda view, draft: HOME(Planning(draft.get("who", 0))), owner, subject="who")
HOME: State[Planning] = feature.state("plan", Planning, who=owner, draw=plan_screens.home, card=PLAN, at_rest=True)
MOVES = feature.state("plan_moves", Planning, who=owner, draw=plan_screens.other_moves, card=PLAN)


class _PlanWizard(Wizard):
    def action(self, view: View, draft: Draft) -> Action:
        return super().action(ahead(view, draft), draft)

    def last_rows(self, view: View, action: Action) -> Rows:
        return plan_screens.last_rows(view, action)

    def roll(self, request: Request, action: Action, tapped: Roll) -> Go:
        if action.refusal:
            raise action.refusal
        return _give(request, action.draft, planned(action))


WIZARD = _PlanWizard(feature, PLAN, owner, "plan_")

HOME.leads(plan_screens.More, MOVES)


@BOARD.shows(Row.LAST)
def _plan_button(view: View, draft: Home) -> Iterator[InlineButton]:
    """A link, since that stays good while the fight moves on."""
    _ = view.words
    yield link(_("📝 Plan"), view.bot.link(f"plan_{view.fight.row.id}"))


def redraw(request: Request, fight: StoredFight) -> None:
    """Redraw after a change of plan. Each card is edited in place, which costs one write and rings no phone."""
    request.watch(fight.table)
    for card in cards.of_fight(fight.row):
        if card.kind == FIGHT.name:
            view = request.elsewhere(card.message.chat_id, card.message.thread_id, fight)
            here = navigation.where(view, card)
            if here.state.at_rest:
                cards.draw(card, here, here.screen(view), None)
        elif card != request.card:
            publishing.redraw_beside(request, fight, card)


def show(request: Request, go: Go) -> None:
    """Post the plan's card in the sender's private chat, in place of their last one for this fight."""
    fight, person = request.fight, request.person.id
    view = request.elsewhere(person, request.thread_id if request.private else 0, fight)
    screen = go.screen(view)
    for old in cards.of_fight(fight.row):
        if old.kind == PLAN.name and old.owner_id == person:
            cards.withdraw(old)
    cards.draw(cards.open_card(person, view.thread_id, PLAN, fight=fight.row, owner=person), go, screen, person)


@feature.link("plan")
def open_card(request: Request, fight_id: int) -> None:
    fight = fights.open_to(request.person, fight_id, request.dice)
    request.turn_to(fight.table, fight)
    show_own(request)


def show_own(request: Request) -> None:
    own = request.fight.played_by(request.person)
    show(request, HOME(Planning(own[0].id if own else 0)))


def _switches(of: Plan | Draft | None) -> dict[str, Any]:
    return {name: getattr(of, name) for name in SWITCHES} if of else {}


def planned(action: Action) -> Plan:
    return Plan.of(action.step, action.draft.narration, **_switches(action.draft))


def give(request: Request, who: AnyCombatant, plan: Plan) -> bool:
    """Returns whether it was played at once. The caller tells of one that is kept."""
    _, fight, then = request.words, request.fight, at_the_turn(request, who).fight
    plan = planning.given(fight.rules, then.state, plan)
    try:
        planning.step_now(fight.rules, then.state, then.actor, plan)
    except Refusal as refusal:
        if plan.keep_on or not (is_too_far(refusal) and plan.target(fight.rules) and request.command):
            raise
        early.confirm(request)
        question = _("{name} is {metres} m away. Run at them until you can attack?", **refusal.details)
        request.ask("run", question, {"run": _("🏃 Run")})
        return give(request, who, replace(plan, keep_on=True))
    early.confirm(request)
    if not fight.give_plan(who, plan, by_hand=not request.command):
        return False
    publishing.publish(request)
    if request.private and not publishing.card_in(fight, request.chat_id):
        request.respond(_("The turn had come, so it is played. The result is in the group."))
    return True


def _give(request: Request, draft: Planning | Draft, plan: Plan) -> Go:
    assert request.card
    if give(request, planner(request, draft), plan):
        # The second of two quick taps must not become a plan for the turn after.
        request.card.version += 1
    else:
        redraw(request, request.fight)
    return HOME(Planning(draft.who))


@HOME.on(plan_screens.PlanFor)
def plan_for(request: Request, draft: Planning, tapped: plan_screens.PlanFor) -> Go:
    return HOME(Planning(lookup.combatant(request, tapped.who).id if tapped.who else 0))


@HOME.on(Target)
@MOVES.on(Target)
def choose_target(request: Request, draft: Planning, tapped: Target) -> Go:
    """The switches start as the present plan has them."""
    fight = ahead(request, draft).fight
    attack = declaring.declare(fight.rules, fight.state, fight.actor, lookup.combatant(request, tapped.who).name)
    return WIZARD.declaring(replace(drafted(attack), who=draft.who, **_switches(fight.orders.plan_of(fight.actor))))


@HOME.on(OpenPowers)
def choose_a_power(request: Request, draft: Planning, tapped: OpenPowers) -> Go:
    """Keep on is not carried over, since a power may cost something every turn."""
    then = ahead(request, draft)
    old = then.fight.orders.plan_of(then.fight.actor)
    return WIZARD.powers(replace(power_draft(then), who=draft.who, auto_react=old.auto_react if old else True))


@HOME.on(FarTarget)
def run_and_attack(request: Request, draft: Planning, tapped: FarTarget) -> Go:
    fight = ahead(request, draft).fight
    attack = declare_ahead(fight.rules, fight.state, lookup.combatant(request, tapped.who))
    return _give(request, draft, Plan.of(attack, keep_on=True))


@MOVES.on(plan_screens.Follow)
def follow(request: Request, draft: Planning, tapped: plan_screens.Follow) -> Go:
    move, depth = menus.locate(tapped.path, plan_screens.moves(ahead(request, draft)))
    if depth < len(move.path):
        return MOVES(replace(draft, path=tapped.path))
    return _give(request, draft, Plan.of(move.step))


@HOME.on(plan_screens.Pass)
def pass_the_turn(request: Request, draft: Planning, tapped: plan_screens.Pass) -> Go:
    return _give(request, draft, Plan.of(Next()))


@HOME.on(plan_screens.Switch)
def switch_the_plan(request: Request, draft: Planning, tapped: plan_screens.Switch) -> Go:
    who = planner(request, draft)
    if (plan := request.fight.orders.plan_of(who)) is None:
        raise Outdated
    change: dict[str, Any] = {find(tapped.name, SWITCHES): tapped.on}
    request.fight.amend_plan(who, replace(plan, **change))
    redraw(request, request.fight)
    return HOME(draft)


@HOME.on(plan_screens.Drop)
def drop(request: Request, draft: Planning, tapped: plan_screens.Drop) -> Go:
    request.fight.drop_plan(planner(request, draft))
    redraw(request, request.fight)
    return HOME(draft)


def switch_the_draft(request: Request, draft: Draft, tapped: plan_screens.Switch) -> Go:
    change: dict[str, Any] = {find(tapped.name, SWITCHES): tapped.on}
    return WIZARD.declaring(replace(draft, **change))


WIZARD.declaring.on(plan_screens.Switch)(switch_the_draft)
WIZARD.further.on(plan_screens.Switch)(switch_the_draft)

"""Plan on the turn card, and the taps of the private card that it opens."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.auto import planning
from core.auto.orders import Plan
from core.fight import declaring
from core.fight.state import AnyCombatant
from core.fight.turns import Next
from tgbot.features.fights.declaration.draft import Roll, Target
from tgbot.features.fights.declaration.wizard import Wizard
from tgbot.features.fights.plans import draft as buttons
from tgbot.features.fights.plans import screens
from tgbot.features.fights.plans.draft import PlannedAttack, Planning, ahead, planner
from tgbot.features.fights.plans.looking_ahead import at_the_turn
from tgbot.kit import Feature, Go, InlineButton, Outdated, Request, View, cards, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import link
from tgbot.kit.states import CardKind, State
from tgbot.services import fights
from tgbot.table.fight_card import menus, publishing
from tgbot.table.fight_card.plan_lines import SWITCHES
from tgbot.table.fight_card.states import BOARD, Home, Row

feature = Feature()

PLAN = CardKind("plan", lambda view, draft: HOME(Planning(draft.get("who", 0))), owner, subject="who")
HOME: State[Planning] = feature.state("plan", Planning, who=owner, draw=screens.home, card=PLAN, at_rest=True)
MOVES = feature.state("plan_moves", Planning, who=owner, draw=screens.other_moves, card=PLAN)
_WIZARD = Wizard(
    feature, PlannedAttack, who=owner, card=PLAN, last_rows=screens.last_rows, prefix="plan_", at_the_turn=ahead
)

HOME.leads(buttons.More, MOVES)


@BOARD.shows(Row.LAST)
def _plan_button(view: View, draft: Home) -> Iterator[InlineButton]:
    """A link, since that stays good while the fight moves on."""
    _ = view.words
    yield link(_("📝 Plan"), view.bot.link(f"plan_{view.fight.row.id}"))


def show(request: Request, who: AnyCombatant | None) -> None:
    """Post the plan's card in the sender's private chat, in place of their last one for this fight."""
    fight, person = request.fight, request.person.id
    view = request.elsewhere(person, request.thread_id if request.private else 0, fight)
    go = HOME(Planning(who.id if who else 0))
    screen = go.screen(view)
    for old in cards.of_fight(fight.row):
        if old.kind == PLAN.name and old.owner_id == person:
            cards.withdraw(old)
    cards.draw(cards.open_card(person, view.thread_id, PLAN, fight=fight.row, owner=person), go, screen, person)


@feature.link("plan")
def open_card(request: Request, fight_id: int) -> None:
    fight = fights.open_to(request.person, fight_id, request.dice)
    request.turn_to(fight.table, fight)
    own = request.fight.played_by(request.person)
    show(request, own[0] if own else None)


def give(request: Request, who: AnyCombatant, plan: Plan) -> bool:
    """Returns whether it was played at once. The caller tells of one that is kept."""
    _, fight, then = request.words, request.fight, at_the_turn(request, who).fight
    planning.step_now(fight.rules, then.state, then.actor, planning.given(fight.rules, then.state, plan))
    if not fight.give_plan(who, plan):
        return False
    publishing.publish(request)
    if request.private and not publishing.card_in(fight, request.chat_id):
        request.respond(_("The turn had come, so it is played. The result is in the group."))
    return True


def _give(request: Request, draft: Planning | PlannedAttack, plan: Plan) -> Go:
    assert request.card
    if give(request, planner(request, draft), plan):
        # The second of two quick taps must not become a plan for the turn after.
        request.card.version += 1
    else:
        publishing.mark(request, request.fight)
    return HOME(Planning(draft.who))


@HOME.on(buttons.PlanFor)
def plan_for(request: Request, draft: Planning, tapped: buttons.PlanFor) -> Go:
    return HOME(Planning(tapped.who))


@HOME.on(Target)
@MOVES.on(Target)
def choose_target(request: Request, draft: Planning, tapped: Target) -> Go:
    """The switches start as the present plan has them."""
    fight = ahead(request, draft).fight
    attack = declaring.declare(fight.rules, fight.state, fight.actor, fight.state[tapped.who].name)
    old = fight.orders.plan_of(fight.actor)
    switches = {name: getattr(old, name) for name in SWITCHES} if old else {}
    return _WIZARD.declaring(replace(PlannedAttack.of(attack), who=draft.who, **switches))


@MOVES.on(buttons.Follow)
def follow(request: Request, draft: Planning, tapped: buttons.Follow) -> Go:
    move, depth = menus.locate(tapped.path, screens.moves(ahead(request, draft)))
    if depth < len(move.path):
        return MOVES(replace(draft, path=tapped.path))
    return _give(request, draft, Plan.of(move.step))


@HOME.on(buttons.Pass)
def pass_the_turn(request: Request, draft: Planning, tapped: buttons.Pass) -> Go:
    return _give(request, draft, Plan.of(Next()))


@HOME.on(buttons.Switch)
def switch_the_plan(request: Request, draft: Planning, tapped: buttons.Switch) -> Go:
    who = planner(request, draft)
    if (plan := request.fight.orders.plan_of(who)) is None:
        raise Outdated
    change: dict[str, Any] = {find(tapped.name, SWITCHES): tapped.on}
    request.fight.amend_plan(who, replace(plan, **change))
    publishing.mark(request, request.fight)
    return HOME(draft)


@HOME.on(buttons.Drop)
def drop(request: Request, draft: Planning, tapped: buttons.Drop) -> Go:
    request.fight.drop_plan(planner(request, draft))
    publishing.mark(request, request.fight)
    return HOME(draft)


def switch_the_draft(request: Request, draft: PlannedAttack, tapped: buttons.Switch) -> Go:
    change: dict[str, Any] = {find(tapped.name, SWITCHES): tapped.on}
    return _WIZARD.declaring(replace(draft, **change))


def save(request: Request, draft: PlannedAttack, tapped: Roll) -> Go:
    switches = {name: getattr(draft, name) for name in SWITCHES}
    return _give(request, draft, Plan.of(draft.single(request), **switches))


for _state in _WIZARD.states:
    _state.on(buttons.Switch)(switch_the_draft)
    _state.on(Roll)(save)

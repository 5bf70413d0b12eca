"""Saying beforehand what a turn will be: /plan, and Plan with the taps of its private card."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.auto import planning
from core.auto.next_turn import declare_ahead
from core.auto.orders import Plan
from core.fight import declaring
from core.fight.distance import is_too_far
from core.fight.state import AnyCombatant
from core.fight.turns import Next, in_play
from core.refusal import Refusal, Why, require
from tgbot.features.fights import plan_screens
from tgbot.features.fights.plan_screens import Planning, ahead, at_the_turn, planner
from tgbot.features.fights.targets import FarTarget, Target
from tgbot.features.fights.typed_attacks import typed_attack
from tgbot.features.fights.typed_moves import typed_move
from tgbot.features.fights.typed_plans import Kind, take_kind, take_switches
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Event, Feature, Go, InlineButton, Outdated, Request, Topic, View, cards, find, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone, owner
from tgbot.kit.screens import Rows, link
from tgbot.kit.states import CardKind, State
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import fights
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.table import lookup
from tgbot.table.action_wizard import early, typed_power
from tgbot.table.action_wizard.action import Action
from tgbot.table.action_wizard.attacking import drafted
from tgbot.table.action_wizard.draft import Draft, OpenPowers, Roll
from tgbot.table.action_wizard.using import Using, power_draft
from tgbot.table.action_wizard.wizard import Wizard
from tgbot.table.fight_card import menus, publishing
from tgbot.table.fight_card.plan_lines import SWITCHES
from tgbot.table.fight_card.states import BOARD, FIGHT, Home, Row

feature = Feature(topic=Topic.FIGHTS)

_LONGEST_WHO = 100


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
        return _give(request, action.draft, _planned(action))


_WIZARD = _PlanWizard(feature, PLAN, owner, "plan_")

HOME.leads(plan_screens.More, MOVES)


@BOARD.shows(Row.LAST)
def _plan_button(view: View, draft: Home) -> Iterator[InlineButton]:
    """A link, since that stays good while the fight moves on."""
    _ = view.words
    yield link(_("📝 Plan"), view.bot.link(f"plan_{view.fight.row.id}"))


def _mark(request: Request, fight: StoredFight) -> None:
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
    _show_own(request)


def _show_own(request: Request) -> None:
    own = request.fight.played_by(request.person)
    show(request, HOME(Planning(own[0].id if own else 0)))


def _switches(of: Plan | Draft | None) -> dict[str, Any]:
    return {name: getattr(of, name) for name in SWITCHES} if of else {}


def _planned(action: Action) -> Plan:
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
        _mark(request, request.fight)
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
    return _WIZARD.declaring(replace(drafted(attack), who=draft.who, **_switches(fight.orders.plan_of(fight.actor))))


@HOME.on(OpenPowers)
def choose_a_power(request: Request, draft: Planning, tapped: OpenPowers) -> Go:
    """Keep on is not carried over, since a power may cost something every turn."""
    then = ahead(request, draft)
    old = then.fight.orders.plan_of(then.fight.actor)
    return _WIZARD.powers(replace(power_draft(then), who=draft.who, auto_react=old.auto_react if old else True))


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
    _mark(request, request.fight)
    return HOME(draft)


@HOME.on(plan_screens.Drop)
def drop(request: Request, draft: Planning, tapped: plan_screens.Drop) -> Go:
    request.fight.drop_plan(planner(request, draft))
    _mark(request, request.fight)
    return HOME(draft)


def switch_the_draft(request: Request, draft: Draft, tapped: plan_screens.Switch) -> Go:
    change: dict[str, Any] = {find(tapped.name, SWITCHES): tapped.on}
    return _WIZARD.declaring(replace(draft, **change))


_WIZARD.declaring.on(plan_screens.Switch)(switch_the_draft)
_WIZARD.further.on(plan_screens.Switch)(switch_the_draft)


def _head(request: Request) -> str:
    """`WHO:`, if the command begins so. A colon in a name or in the narration is not that."""
    line = f" {request.args} ".partition(" # ")[0]
    for who in request.fight.state.combatants:
        at = line.lower().find(who.name.lower())
        if ":" in who.name and at >= 0:
            line = line[:at] + " " * len(who.name) + line[at + len(who.name) :]
    return request.args[: max(line.find(":", 0, _LONGEST_WHO), 0)]


def _example(request: Request) -> str:
    return f"/plan {request.words.about(request.fight.rules.id).example('plan')}"


def _named(request: Request, head: str) -> AnyCombatant:
    fight = request.fight
    known = arguments.Name(combatant_names(fight.rules, fight.state.combatants), of_character=True)
    try:
        with lookup.among_combatants(request):
            who = fight.state.named(arguments.read(head[:-1], [known], [0], _example(request))[0])
    except Unclear as unclear:
        unclear.around = "", request.args[len(head) - 1 :]
        raise
    fight.require_control(request.person, who)
    return who


def _unnamed(request: Request) -> AnyCombatant:
    """One's own character. A GM who has none is asked."""
    _, fight = request.words, request.fight
    meant = fight.played_by(request.person) or [who for who in fight.state.combatants if in_play(fight.rules, who)]
    require(meant, Why.NOBODY_CAN_ACT)
    if len(meant) == 1:
        return meant[0]
    return fight.state[int(request.ask("who", _("Whose plan?"), {str(who.id): who.name for who in meant}))]


def _confirm(request: Request, who: AnyCombatant, *, replaced: bool) -> None:
    """A group's writes are few, so there the card's mark is the answer unless it was on already."""
    _, fight = request.words, request.fight
    in_private = request.private or request.person.reachable
    if in_private:
        _mark(request, fight)
        show(request, HOME(Planning(who.id)))
    else:
        publishing.refresh(request, fight)
    if request.tap or (replaced and not in_private):
        request.respond(_("📝 {name}: the plan is kept.", name=who.name))


def _ask_in_private(request: Request, question: Go) -> None:
    """A plan is not for the group's eyes, so what it lacks is asked on its own card."""
    _ = request.words
    early.confirm(request)
    if not (request.private or request.person.reachable):
        return navigation.send_to_private_chat(request, f"plan_{request.fight.row.id}")
    show(request, question)
    return None if request.private else request.respond(_("Finish the plan in our private chat."))


def _keep(request: Request, who: AnyCombatant, plan: Plan) -> None:
    replaced = bool(request.fight.orders.plan_of(who))
    if not give(request, who, plan):
        _confirm(request, who, replaced=replaced)


def _plan_a_power(request: Request, then: Request, args: str, switches: dict[str, Any]) -> None:
    who = request.fight.state[then.fight.actor.id]
    line, narration = typed_power.line_and_narration(request, args)
    draft = replace(power_draft(then), who=who.id, narration=narration, **switches)
    using = typed_power.read(request, Using(then, draft), line)
    if question := typed_power.next_question(_WIZARD, using):
        return _ask_in_private(request, question)
    using.declared()
    with using.discreetly():
        return _keep(request, who, _planned(using))


def _plan_as_typed(request: Request, who: AnyCombatant, head: str) -> None:
    then = at_the_turn(request, who)
    typed, rest = take_switches(request.args[len(head) :])
    kind, args = take_kind(then, rest)
    if kind is not Kind.ATTACK and "any_enemy" in typed:
        raise Refusal(Unreadable.LEFT_OVER, text=typed["any_enemy"], example=_example(request))
    switches = dict.fromkeys(typed, True)
    try:
        if kind is Kind.USE:
            return _plan_a_power(request, then, args, switches)
        step, narration = typed_attack(then, args) if kind is Kind.ATTACK else typed_move(then, args)
    except Unclear as unclear:
        # The command runs again with the answer, and must be read as the same kind.
        raise unclear.after(" ".join([head, *typed.values(), kind, ""])) from None
    return _keep(request, who, Plan.of(step, narration, **switches))


@feature.command("plan", phrase("keep an attack, a power or a move for your next turn"), who=anyone)
def plan(request: Request, text: Everything) -> None:
    request.find_fight(
        [each.table for each in plan_screens.fights_of(request) if not each.table.private] or request.groups
    )
    fight = request.fight
    require(fight.involves(request.person), Denied.NOT_IN)
    require(fight.state.opened, Why.NOT_STARTED)
    if request.private and not text:
        return _show_own(request)
    head = _head(request)
    return _plan_as_typed(request, _named(request, head) if head else _unnamed(request), head)


def _own_plans(request: Request) -> dict[str, tuple[StoredFight, AnyCombatant]]:
    own = ((fight, who) for fight in plan_screens.fights_of(request) for who in fight.played_by(request.person))
    return {f"{fight.row.id} {who.id}": (fight, who) for fight, who in own if fight.orders.plan_of(who)}


@feature.on(Event.CANCEL, when=_own_plans)
def cancel_plan(request: Request) -> None:
    _, planned = request.words, _own_plans(request)
    key = next(iter(planned))
    if len(planned) > 1:
        key = request.ask("plan", _("Whose plan?"), {key: who.name for key, (_fight, who) in planned.items()})
    fight, who = planned[key]
    fight.drop_plan(who)
    _mark(request, fight)
    request.say(_("{name}: the plan is dropped.", name=who.name))

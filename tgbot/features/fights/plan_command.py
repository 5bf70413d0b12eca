"""/plan gives a plan in words, and /cancel drops it."""

from dataclasses import replace
from typing import Any

from core.auto.orders import Plan
from core.fight.state import AnyCombatant
from core.fight.turns import in_play
from core.refusal import Refusal, Why, require
from tgbot.features.fights.plan_screens import Planning, at_the_turn
from tgbot.features.fights.plans import HOME, WIZARD, give, planned, redraw, show, show_own
from tgbot.features.fights.typed_attacks import typed_attack
from tgbot.features.fights.typed_moves import typed_move
from tgbot.features.fights.typed_plans import Kind, take_kind, take_switches
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Event, Feature, Go, Request, Topic, navigation
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import fights
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.table import lookup
from tgbot.table.action_wizard import early, typed_power
from tgbot.table.action_wizard.using import Using, power_draft
from tgbot.table.fight_card import publishing

feature = Feature(topic=Topic.FIGHTS)

_LONGEST_WHO = 100


def _fights_of(request: Request) -> list[StoredFight]:
    """The group's running fight or, in private, each that the sender plays in or runs."""
    running = filter(None, (fights.running(table, request.dice) for table in [request.table, *request.groups]))
    return [fight for fight in running if fight.involves(request.person)]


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
        redraw(request, fight)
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
    if question := typed_power.next_question(WIZARD, using):
        return _ask_in_private(request, question)
    using.declared()
    with using.discreetly():
        return _keep(request, who, planned(using))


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
    fought_at = [each.table for each in _fights_of(request) if not each.table.private]
    request.find_fight(fought_at or request.groups)
    fight = request.fight
    require(fight.involves(request.person), Denied.NOT_IN)
    require(fight.state.opened, Why.NOT_STARTED)
    if request.private and not text:
        return show_own(request)
    head = _head(request)
    who = _named(request, head) if head else _unnamed(request)
    return _plan_as_typed(request, who, head)


def _own_plans(request: Request) -> dict[str, tuple[StoredFight, AnyCombatant]]:
    own = ((fight, who) for fight in _fights_of(request) for who in fight.played_by(request.person))
    return {f"{fight.row.id} {who.id}": (fight, who) for fight, who in own if fight.orders.plan_of(who)}


@feature.on(Event.CANCEL, when=_own_plans)
def cancel_plan(request: Request) -> None:
    _, own = request.words, _own_plans(request)
    key = next(iter(own))
    if len(own) > 1:
        key = request.ask("plan", _("Whose plan?"), {key: who.name for key, (_fight, who) in own.items()})
    fight, who = own[key]
    fight.drop_plan(who)
    redraw(request, fight)
    request.say(_("{name}: the plan is dropped.", name=who.name))

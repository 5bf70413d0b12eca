"""/plan, in the group or in private."""

from core.auto.orders import Plan
from core.fight.state import AnyCombatant
from core.fight.turns import in_play
from core.refusal import Why, require
from tgbot.features.fights.declaration.typed import typed_attack
from tgbot.features.fights.plans import card
from tgbot.features.fights.plans.looking_ahead import NoPlanning, at_the_turn, fights_of
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Event, Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.table.fight_card import publishing

feature = Feature(topic=Topic.FIGHTS)

_LONGEST_WHO = 100


def _head(request: Request) -> str:
    """`WHO:`, if the command begins so. A colon in a name or in the narration is not that."""
    line = f" {request.args} ".partition(" # ")[0]
    for who in request.fight.state.combatants:
        at = line.lower().find(who.name.lower())
        if ":" in who.name and at >= 0:
            line = line[:at] + " " * len(who.name) + line[at + len(who.name) :]
    return request.args[: max(line.find(":", 0, _LONGEST_WHO), 0)]


def _named(request: Request, head: str) -> AnyCombatant:
    fight = request.fight
    known = arguments.Name(combatant_names(fight.rules, fight.state.combatants))
    example = f"/plan {request.words.about(fight.rules.id).example('plan')}"
    try:
        who = fight.state.named(arguments.read(head[:-1], [known], [0], example)[0])
    except Unclear as unclear:
        unclear.around = "", request.args[len(head) - 1 :]
        raise
    require(fight.controls(request.person, who), NoPlanning.NOT_YOURS, name=who.name)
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
        publishing.mark(request, fight)
        card.show(request, who)
    else:
        publishing.refresh(request, fight)
    if request.tap or (replaced and not in_private):
        request.respond(_("📝 {name}: the plan is kept.", name=who.name))


@feature.command("plan", phrase("keep an attack for your next turn"), who=anyone)
def plan(request: Request, text: Everything) -> None:
    request.find_fight([each.table for each in fights_of(request) if not each.table.private] or request.groups)
    fight = request.fight
    require(fight.involves(request.person), Denied.NOT_IN)
    require(fight.state.opened, Why.NOT_STARTED)
    if request.private and not text:
        return card.show(request, next(iter(fight.played_by(request.person)), None))
    head = _head(request)
    who = _named(request, head) if head else _unnamed(request)
    try:
        attack, narration = typed_attack(at_the_turn(request, who), request.args[len(head) :].strip())
    except Unclear as unclear:
        raise unclear.after(f"{head} ") from None
    replaced = bool(fight.orders.plan_of(who))
    if not card.give(request, who, Plan.of(attack, narration)):
        _confirm(request, who, replaced=replaced)
    return None


def _own_plans(request: Request) -> dict[str, tuple[StoredFight, AnyCombatant]]:
    own = ((fight, who) for fight in fights_of(request) for who in fight.played_by(request.person))
    return {f"{fight.row.id} {who.id}": (fight, who) for fight, who in own if fight.orders.plan_of(who)}


@feature.on(Event.CANCEL, when=_own_plans)
def drop(request: Request) -> None:
    _, planned = request.words, _own_plans(request)
    key = next(iter(planned))
    if len(planned) > 1:
        key = request.ask("plan", _("Whose plan?"), {key: who.name for key, (_fight, who) in planned.items()})
    fight, who = planned[key]
    fight.drop_plan(who)
    publishing.mark(request, fight)
    request.say(_("{name}: the plan is dropped.", name=who.name))

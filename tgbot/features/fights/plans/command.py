"""/plan, in the group or in private."""

from core.auto.orders import Plan
from core.fight.state import AnyCombatant
from core.fight.turns import in_play
from core.refusal import Why, require
from tgbot.features.fights.declaration.typed import typed_attack
from tgbot.features.fights.plans import card
from tgbot.games.names import combatant_names
from tgbot.i18n.language import phrase
from tgbot.kit import Feature, Request, Topic
from tgbot.kit.arguments import Everything
from tgbot.kit.guards import anyone
from tgbot.parsing import arguments
from tgbot.parsing.names import Unclear
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.table.fight_card import publishing
from tgbot.table.fight_card.combatants import names
from tgbot.table.planning import NoPlanning, at_the_turn, fights_of

feature = Feature(topic=Topic.FIGHTS)

_LONGEST_WHO = 100


def _fight(request: Request) -> StoredFight:
    _, found = request.words, fights_of(request)
    require(found, Denied.NOT_IN if request.running else Denied.NO_FIGHT)
    by_id = {str(each.row.id): each for each in [each for each in found if each.state.opened] or found}
    if len(by_id) == 1:
        return next(iter(by_id.values()))
    labels = {key: names(each.played_by(request.person) or each.state.combatants) for key, each in by_id.items()}
    return by_id[request.ask("fight", _("In which fight?"), labels)]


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
    request.fight = fight = _fight(request)
    require(fight.state.opened, Why.NOT_STARTED)
    if request.private and not text:
        return card.show(request, next(iter(fight.played_by(request.person)), None))
    head = _head(request)
    who = _named(request, head) if head else _unnamed(request)
    ahead = at_the_turn(request, who)
    ahead.args = request.args[len(head) :].strip()
    try:
        attack, narration = typed_attack(ahead)
    except Unclear as unclear:
        raise unclear.after(f"{head} ") from None
    replaced = bool(fight.orders.plan_of(who))
    if not card.give(request, who, Plan.of(attack, narration)):
        _confirm(request, who, replaced=replaced)
    return None

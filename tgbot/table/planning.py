"""Helpers for the commands that make or drop plans."""

from copy import copy
from typing import TypeVar

from core.auto.next_turn import at_turn_of
from core.fight.state import AnyCombatant
from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Request, View
from tgbot.services import fights, tables
from tgbot.services.fights import StoredFight
from tgbot.table.fight_card import publishing

V = TypeVar("V", bound=View)


class NoPlanning(Reason):
    AWAY = phrase("{name} is marked as away and gets no turns. /join at the table brings a player back.")
    NOT_YOURS = phrase("{name}: only their player or the GM can make this plan.")


def at_the_turn(view: V, who: AnyCombatant) -> V:
    """A copy in which that combatant is the actor. It is for reading: no step may be taken in its fight."""
    require(not who.away, NoPlanning.AWAY, name=who.name)
    ahead, fight = copy(view), copy(view.fight)
    fight.state = at_turn_of(fight.rules, fight.state, who)
    ahead.fight = ahead.latest = fight
    return ahead


def fights_of(request: Request) -> list[StoredFight]:
    """The group's running fight or, in private, each that the sender plays in or runs."""
    person = request.person
    elsewhere = [*tables.played_at(person), *tables.run_by(person)] if request.private else []
    running = filter(
        None, (fights.running(table, request.dice) for table in dict.fromkeys([request.table, *elsewhere]))
    )
    return [fight for fight in running if fight.involves(person)]


def drop_own(request: Request) -> bool:
    """Drop the plan of the sender's character. Returns whether there was one."""
    _ = request.words
    own = ((fight, who) for fight in fights_of(request) for who in fight.played_by(request.person))
    planned = {f"{fight.row.id} {who.id}": (fight, who) for fight, who in own if fight.orders.plan_of(who)}
    if not planned:
        return False
    key = next(iter(planned))
    if len(planned) > 1:
        key = request.ask("plan", _("Whose plan?"), {key: who.name for key, (_fight, who) in planned.items()})
    fight, who = planned[key]
    fight.drop_plan(who)
    publishing.mark(request, fight)
    request.say(_("{name}: the plan is dropped.", name=who.name))
    return True

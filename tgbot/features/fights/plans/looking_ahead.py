"""The fights that someone can plan in, and the turn that a plan is for."""

from copy import copy
from typing import TypeVar

from core.auto.next_turn import at_turn_of
from core.fight.state import AnyCombatant
from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.kit import Request, View
from tgbot.services import fights
from tgbot.services.fights import StoredFight

V = TypeVar("V", bound=View)


class NoPlanning(Reason):
    AWAY = phrase("{name} is marked as away and gets no turns. /join at the table brings a player back.")
    NOT_YOURS = phrase("{name}: only their player or the GM can make this plan.")


def at_the_turn(view: V, who: AnyCombatant) -> V:
    """A copy in which that combatant is the actor. It is for reading: no step may be taken in its fight."""
    require(not who.away, NoPlanning.AWAY, name=who.name)
    fight = copy(view.fight)
    fight.state = at_turn_of(fight.rules, fight.state, who)
    return view.with_fight(fight)


def fights_of(request: Request) -> list[StoredFight]:
    """The group's running fight or, in private, each that the sender plays in or runs."""
    running = filter(None, (fights.running(table, request.dice) for table in [request.table, *request.groups]))
    return [fight for fight in running if fight.involves(request.person)]

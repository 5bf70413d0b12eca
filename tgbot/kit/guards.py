"""Who may use a command, a state or a button. The kit checks it before any handler runs."""

from collections.abc import Callable
from dataclasses import dataclass

from core.refusal import require
from tgbot.kit.request import Request
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.storage.models import Table


@dataclass(frozen=True)
class Guard:
    """`check` raises a refusal that says who may."""

    check: Callable[[Request], object]
    # Whether /help lists its commands for the GM.
    for_gm: bool = False


def _run_by(request: Request) -> list[Table]:
    """Someone who only plays is refused by their table, and is not taken for the GM of an empty one."""
    return (tables.run_by(request.person) or request.groups[:1]) if request.private else []


def _require_gm(request: Request) -> None:
    table = request.find_table(_run_by(request)) if request.command else request.game_table
    tables.require_gm(table, request.person)


def _require_ruling_gm(request: Request) -> None:
    tables.require_gm(request.find_fight(_run_by(request), or_ended=False), request.person)


def _require_fight_gm(request: Request) -> None:
    if request.command:
        request.find_fight(_run_by(request))
    tables.require_gm(request.last_fight.table, request.person)


def _require_actor(request: Request) -> None:
    if request.command:
        request.find_fight(request.groups)
    request.fight.require_turn(request.person)


def _require_a_seat(request: Request) -> None:
    table = request.game_table
    require(not request.private or table.private or table in request.groups, Denied.NO_SEAT)


anyone = Guard(lambda request: None)
owner = Guard(lambda request: require(request.card and request.card.owner_id == request.person.id, Denied.OLD_BUTTON))
gm = Guard(_require_gm, for_gm=True)
# For a GM's command that works in a fight and out of one, and so in a fight of one's own too.
ruling_gm = Guard(_require_ruling_gm, for_gm=True)
fight_gm = Guard(_require_fight_gm, for_gm=True)
gm_unless_new = Guard(lambda request: tables.require_gm_unless_new(request.table, request.person), for_gm=True)
# A table's card in a private chat may show secrets, so it stops working for someone who has lost their seat.
own_screen = Guard(lambda request: request.private and gm.check(request))
seated = Guard(_require_a_seat)
# The player whose turn it is, or the GM.
actor = Guard(_require_actor)

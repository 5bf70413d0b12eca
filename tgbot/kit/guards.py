"""Who may use a command, a state or a button. The kit checks it before any handler runs."""

from collections.abc import Callable
from dataclasses import dataclass

from core.refusal import require
from tgbot.kit.request import Request
from tgbot.services import tables
from tgbot.services.denials import Denied


@dataclass(frozen=True)
class Guard:
    """`check` raises a refusal that says who may."""

    check: Callable[[Request], object]
    # Whether /help lists its commands for the GM.
    for_gm: bool = False


anyone = Guard(lambda request: None)
owner = Guard(lambda request: require(request.card and request.card.owner_id == request.person.id, Denied.OLD_BUTTON))
gm = Guard(lambda request: tables.require_gm(request.game_table, request.person), for_gm=True)
# A table's card in a private chat may show secrets, so it stops working for someone who is no longer its GM.
own_screen = Guard(lambda request: request.private and gm.check(request))
gm_unless_new = Guard(lambda request: tables.require_gm_unless_new(request.table, request.person), for_gm=True)
# In a private chat, the fight may be another table's.
fight_gm = Guard(lambda request: tables.require_gm(request.last_fight.table, request.person), for_gm=True)
# The player whose turn it is, or the GM.
actor = Guard(lambda request: request.fight.require_control(request.person, request.fight.actor))

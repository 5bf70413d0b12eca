"""An attack as /attack and /plan take it."""

from typing import Annotated

from core.fight import declaring
from core.fight.contract import Attack
from core.value import MAX_MODIFIER
from tgbot.games.names import combatant_names
from tgbot.kit import Request, arguments
from tgbot.kit.arguments import Narration
from tgbot.parsing.arguments import Measure, Name, Signed, glossary_name
from tgbot.table.fight_card.states import audience

_MOST_METRES = 9999


def _targets(request: Request) -> Name[str]:
    """A name such as "thug" is clear enough once only one thug can be attacked."""
    fight = request.fight
    legal = [who.name for who in declaring.targets(fight.rules, fight.state, fight.actor)]
    return Name(combatant_names(fight.rules, fight.state.combatants), offered=legal)


def _weapons(request: Request) -> Name[str]:
    return glossary_name(audience(request).words, sorted(request.fight.rules.weapons(request.fight.actor)))


def _declare(
    request: Request,
    target: Annotated[str, _targets],
    weapon: Annotated[str | None, _weapons] = None,
    modifier: Annotated[int, Signed(MAX_MODIFIER)] = 0,
    metres: Annotated[int | None, Measure(_MOST_METRES, "metres")] = None,
    narration: Narration = "",
) -> tuple[Attack, str]:
    fight = request.fight
    attack = declaring.declare(fight.rules, fight.state, fight.actor, target, weapon, metres)
    return attack.set(modifier=modifier), narration


def typed_attack(request: Request, args: str) -> tuple[Attack, str]:
    """The actor's attack in the command's arguments, and its narration."""
    return _declare(request, **arguments.read(request, _declare, args))

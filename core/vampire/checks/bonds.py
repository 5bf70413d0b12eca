"""Blood bonds."""

from enum import Enum, auto

from core.frozen import replace
from core.refusal import require
from core.sheet.form import MAX_ITEMS
from core.vampire.sheet.sheet import FULL_BOND, Fighter, Sheet

# From this step on, a thrall has to defy the bond to harm the donor.
PROTECTIVE = 2
DEFIANT = "defiant"


class Bonded(Enum):
    CANNOT_HARM = auto()


def _entry(sheet: Sheet, donor: str) -> str:
    """A bond that was typed on the sheet may be in another case."""
    return next((name for name in sheet.bonds if name.casefold() == donor.casefold()), donor)


def step(sheet: Sheet, donor: str) -> int:
    return sheet.bonds.get(_entry(sheet, donor), 0)


def deepened(sheet: Sheet, donor: str) -> Sheet:
    """The sheet after a drink from the donor. A full bond erases the others, and prevents new ones."""
    donor, before = _entry(sheet, donor), step(sheet, donor)
    fully_bound = FULL_BOND in sheet.bonds.values()
    no_room = max(len(sheet.bonds) - bool(before), len(sheet.drank_from)) >= MAX_ITEMS
    if donor in sheet.drank_from or fully_bound or no_room:
        return sheet
    after = before + 1 + (not before and sheet.of_clan("tremere"))
    others = {} if after == FULL_BOND else sheet.bonds
    return replace(sheet, bonds={**others, donor: after}, drank_from=(*sheet.drank_from, donor))


def require_free_to_harm(who: Fighter, target: str) -> None:
    """Defiance that was won for a scene is not enough: an attack takes one that was won for the turn."""
    defiant = any(each.name == DEFIANT and each.rounds for each in who.effects)
    require(defiant or step(who.sheet, target) < PROTECTIVE, Bonded.CANNOT_HARM, name=who.name, other=target)

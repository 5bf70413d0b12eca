"""What the effects of powers make of a combatant."""

from core.fight.sums import bonus_terms, total
from core.vampire.powers.rows import BLOOD, Lay, Mark, Power
from core.vampire.powers.table import EFFECTS, SEES_UNSEEN
from core.vampire.sheet.gear import NO_ARMOUR, Armour, Weapon
from core.vampire.sheet.sheet import Fighter
from core.vampire.sheet.traits import GENERATIONS


def _laid(who: Fighter) -> list[Lay]:
    """An effect that the GM has only named has no source, and does nothing here."""
    return [EFFECTS[each.name] for each in who.effects if each.source and each.name in EFFECTS]


def marked(who: Fighter, mark: Mark) -> list[str]:
    """The names of the combatant's effects that carry this mark."""
    return [each.name for each in _laid(who) if mark in each.marks] if who.effects else []


def under(who: Fighter, source: Fighter, *names: str) -> bool:
    return any(each.name in names and each.source == source.name for each in who.effects)


def _holds(who: Fighter, laid: Lay) -> bool:
    """A new coat of venom adds doses, and another way of a power may give other bonuses."""
    alike = (each for each in who.effects if each.source and each.name == laid.name)
    return BLOOD not in laid.bonuses.values() and any(laid.bonuses.keys() <= each.bonuses.keys() for each in alike)


def in_force(who: Fighter, row: Power) -> bool:
    """Using it again would change nothing. Whoever is hidden may still have to roll to stay so."""
    lays = [each for each in row.outcomes if isinstance(each, Lay)]
    if not lays or not all(each.on_user for each in row.outcomes):
        return False
    return all(_holds(who, each) and not (row.pool and Mark.HIDDEN in each.marks) for each in lays)


def bonus(who: Fighter, name: str) -> int:
    return total(bonus_terms(who, name)) if who.effects else 0


def rating(who: Fighter, trait: str) -> int:
    return max(who.sheet[trait] + bonus(who, trait), 0)


def generation(who: Fighter) -> int:
    return max(who.sheet.generation + bonus(who, "generation"), min(GENERATIONS))


def arsenal(who: Fighter) -> dict[str, Weapon]:
    if not who.effects:
        return who.sheet.arsenal
    return {each.weapon.id: each.weapon for each in _laid(who) if each.weapon} | who.sheet.arsenal


def worn(who: Fighter) -> Armour:
    return NO_ARMOUR if marked(who, Mark.UNARMOURED) else who.sheet.worn


def unseen(who: Fighter, by: Fighter) -> bool:
    """Whether `who` is hidden from `by`. Their own side always knows where they are."""
    return bool(marked(who, Mark.HIDDEN)) and who.side != by.side and not under(by, who, SEES_UNSEEN)

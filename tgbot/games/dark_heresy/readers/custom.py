"""A typed weapon, armour or talent."""

from dataclasses import replace

from core.dark_heresy.combat.ranges import USUAL_RANGES
from core.dark_heresy.sheet.gear import Arms, Weapon
from core.dark_heresy.sheet.sheet import Sheet
from core.value import MAX_NAME
from tgbot.games.dark_heresy.readers import armour, powers, weapons
from tgbot.games.dark_heresy.readers.training import TALENT_NAMES
from tgbot.parsing.text import lists

# What a gun of each class has, where its numbers were not typed.
_USUAL = {
    Arms.PISTOL: {"metres": USUAL_RANGES[Arms.PISTOL], "clip": 6},
    Arms.BASIC: {"metres": USUAL_RANGES[Arms.BASIC], "clip": 30},
    Arms.HEAVY: {"metres": USUAL_RANGES[Arms.HEAVY], "clip": 40},
}


def _weapon(text: str, kind: Arms) -> Weapon | None:
    name, printed = weapons.parse(text)
    printed.given = {**_USUAL.get(kind, {}), **printed.given, "kind": kind}
    return printed.weapon(name) if lists.is_name(name) and not printed.leftover else None


def classes(text: str) -> list[Arms]:
    """Those that make a weapon of the text."""
    name, printed = weapons.parse(text)
    return [kind for kind in printed.classes(name) if _weapon(text, kind)]


def is_incomplete(text: str) -> bool:
    """A gun whose range or clip had to be assumed."""
    given = weapons.parse(text)[1].given
    return any(key not in given for kind in classes(text) for key in _USUAL.get(kind, ()))


def at_fault(rack: str, text: str) -> list[str]:
    if rack == "weapons":
        return weapons.at_fault(text)
    return armour.at_fault(text) if rack == "armour" else []


def add(sheet: Sheet, rack: str, text: str) -> Sheet | None:
    if rack == "psychic_powers":
        return powers.add(sheet, text)
    if rack == "talents":
        talent = TALENT_NAMES.get(text) or text
        others = (each for each in sheet.talents if each.casefold() != talent.casefold())
        return replace(sheet, talents=(*others, talent)) if len(talent) <= MAX_NAME else None
    if rack == "armour":
        pieces = armour.custom(text)
        if not pieces:
            return None
        kept = (each for each in sheet.armour if armour.stem(each) != armour.stem(pieces[0]))
        return replace(sheet, armour=(*kept, *pieces))
    kinds = classes(text)
    # Numbers are assumed only for a class that is certain.
    weapon = _weapon(text, kinds[0]) if kinds and not (kinds[1:] and is_incomplete(text)) else None
    if weapon is None:
        return None
    for old in [each.id for each in sheet.weapons if each.id.casefold() == weapon.id.casefold()]:
        sheet = sheet.without_weapon(old)
    return replace(sheet, weapons=(*sheet.weapons, weapon))

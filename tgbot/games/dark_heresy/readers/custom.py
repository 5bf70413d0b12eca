"""A typed weapon, armour or talent."""

from dataclasses import replace

from core.dark_heresy.sheet import Sheet
from core.fight.value import MAX_NAME
from tgbot.games.dark_heresy.readers import armour, weapons
from tgbot.games.dark_heresy.readers.training import TALENT_NAMES
from tgbot.parsing.text import lists


def add(sheet: Sheet, rack: str, text: str) -> Sheet | None:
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
    name, printed = weapons.parse(text)
    weapon = printed.weapon(name) if lists.is_name(name) and not printed.leftover else None
    if weapon is None:
        return None
    for old in [each.id for each in sheet.weapons if each.id.casefold() == name.casefold()]:
        sheet = sheet.without_weapon(old)
    return replace(sheet, weapons=(*sheet.weapons, weapon))

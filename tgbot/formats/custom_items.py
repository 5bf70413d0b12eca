"""A weapon, armour or talent that a person types for their sheet."""

from dataclasses import replace
from typing import Any

from core.dark_heresy.sheet import Sheet as DarkHeresySheet
from core.fight.contract import AnyRuleset
from core.fight.form import MAX_ITEMS
from core.fight.value import MAX_NAME
from core.refusal import Why, require
from core.vampire.sheet import Sheet as VampireSheet
from tgbot.formats.dark_heresy import armour, weapons
from tgbot.formats.dark_heresy.training import TALENT_NAMES
from tgbot.formats.decoding import storable
from tgbot.formats.text import lists
from tgbot.formats.unreadable import Unreadable
from tgbot.formats.vampire import gear


def _vampire(sheet: VampireSheet, rack: str, text: str) -> VampireSheet | None:
    item = gear.custom(rack, text)
    return gear.with_item(sheet, item) if item else None


def _dark_heresy(sheet: DarkHeresySheet, rack: str, text: str) -> DarkHeresySheet | None:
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


def add(rules: AnyRuleset, sheet: Any, rack: str, text: str) -> Any:
    """An item of the same name is replaced."""
    text = " ".join(storable(text).replace("−", "-").split())
    require(rack in rules.form.racks and 0 < len(text) <= lists.LONGEST_ITEM, Unreadable.CUSTOM_ITEM)
    added = _vampire(sheet, rack, text) if isinstance(sheet, VampireSheet) else _dark_heresy(sheet, rack, text)
    require(added, Unreadable.CUSTOM_ITEM)
    require(len(rules.form.held(added, rack)) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    return added

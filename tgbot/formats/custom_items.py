"""A weapon, armour or talent that a person types for their sheet."""

from typing import Any

from core.fight.contract import AnyRuleset
from core.fight.form import MAX_ITEMS
from core.refusal import Why, require
from tgbot.formats.decoding import storable
from tgbot.formats.games import CUSTOM_ITEMS
from tgbot.formats.text import lists
from tgbot.formats.unreadable import Unreadable


def add(rules: AnyRuleset, sheet: Any, rack: str, text: str) -> Any:
    """An item of the same name is replaced."""
    text = " ".join(storable(text).replace("−", "-").split())
    require(rack in rules.form.racks and 0 < len(text) <= lists.LONGEST_ITEM, Unreadable.CUSTOM_ITEM)
    added = CUSTOM_ITEMS[rules.id](sheet, rack, text) if rules.id in CUSTOM_ITEMS else None
    require(added, Unreadable.CUSTOM_ITEM)
    require(len(rules.form.held(added, rack)) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    return added

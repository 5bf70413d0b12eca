"""A weapon, armour or talent that a person types for their sheet."""

from typing import Any

from core.fight.contract import AnyRuleset
from core.fight.form import MAX_ITEMS
from core.refusal import Why, require
from tgbot.games.registry import GAMES
from tgbot.parsing.decoding import storable
from tgbot.parsing.text import lists
from tgbot.parsing.unreadable import Unreadable


def add(rules: AnyRuleset, sheet: Any, rack: str, text: str) -> Any:
    """An item of the same name is replaced."""
    text = " ".join(storable(text).replace("−", "-").split())
    require(rack in rules.form.racks and 0 < len(text) <= lists.LONGEST_ITEM, Unreadable.CUSTOM_ITEM)
    added = GAMES[rules.id].with_own_item(sheet, rack, text)
    require(added, Unreadable.CUSTOM_ITEM)
    require(len(rules.form.held(added, rack)) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    return added

"""A weapon, armour or talent that a person types for their sheet."""

import re
from collections.abc import Sequence
from typing import Any

from core.fight.contract import AnyRuleset
from core.refusal import Refusal, Why, require
from core.sheet.form import MAX_ITEMS
from tgbot.games.registry import GAMES
from tgbot.parsing.decoding import storable
from tgbot.parsing.text import lists
from tgbot.parsing.unreadable import Unreadable


def tidy(text: str) -> str:
    return " ".join(storable(text).replace("−", "-").split())


def classes(rules: AnyRuleset, rack: str, text: str) -> Sequence[str]:
    """What must be chosen from before it can be added; nothing if that is clear."""
    options = GAMES[rules.id].item_classes(rack, tidy(text)) if len(text) <= lists.LONGEST_ITEM else ()
    return options if options[1:] else ()


def fits(rules: AnyRuleset, sheet: Any, rack: str, text: str) -> bool:
    """Whether the text is an item, or would be one without some words. With a colon, those may be a note's."""
    if len(text) > lists.LONGEST_ITEM:
        return False
    if ":" not in text:
        for word in GAMES[rules.id].words_at_fault(rack, tidy(text)):
            text = re.sub(rf"\b{re.escape(word)}\b", "", text, flags=re.IGNORECASE)
    return bool(classes(rules, rack, text) or GAMES[rules.id].with_own_item(sheet, rack, tidy(text)))


def add(rules: AnyRuleset, sheet: Any, rack: str, text: str) -> Any:
    """An item of the same name is replaced."""
    text = tidy(text)
    require(len(text) <= lists.LONGEST_ITEM, Unreadable.TOO_LONG, limit=lists.LONGEST_ITEM)
    require(text and rack in rules.form.racks, Unreadable.CUSTOM_ITEM)
    added = GAMES[rules.id].with_own_item(sheet, rack, text)
    if not added:
        words = GAMES[rules.id].words_at_fault(rack, text)
        raise Refusal(Unreadable.ITEM_WORDS, text=", ".join(words)) if words else Refusal(Unreadable.CUSTOM_ITEM)
    require(len(rules.form.held(added, rack)) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
    return added

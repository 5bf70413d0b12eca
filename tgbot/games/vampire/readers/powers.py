"""A power of one's own, as people write it: `Grave Touch: manipulation+occult diff 7, 1 blood, lethal`."""

import re
from dataclasses import replace
from typing import Any

from core.refusal import Refusal
from core.value import read
from core.vampire.powers.rows import OwnPower
from core.vampire.powers.table import POWERS
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Sheet
from core.vampire.sheet.traits import TRAITS
from tgbot.i18n.matching import tokens
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text import lists

_OUTCOMES = {"power_heals": "heal", "power_drains": "drain"} | {harm.value: harm.value for harm in Harm}
_COSTS = {"blood": "blood", "power_blood": "blood", "willpower": "willpower", "power_will": "willpower"}
_WORDS = Lexicon((*TRAITS, *_OUTCOMES, *_COSTS, "roll_difficulty", "roll_against"), "vampire", "rolls")
_CATALOGUE = Lexicon(POWERS, "vampire")
_NOT_WHOLE = re.compile(r"-\s*\d|\d[./]\d")


def _fields(part: str) -> list[tuple[str, Any]] | None:
    """What one part between commas says; None if any word of it is not understood."""
    words = [key or word for key, word in _WORDS.phrases(tokens(part))]
    match words:
        case [word] if word in _OUTCOMES:
            return [("outcome", _OUTCOMES[word])]
        case [number, cost] if number.isdecimal() and cost in _COSTS:
            return [(_COSTS[cost], number)]
        case [cost, number] if number.isdecimal() and cost in _COSTS:
            return [(_COSTS[cost], number)]
    found: list[tuple[str, Any]] = []
    if "roll_difficulty" in words[:-1]:
        at = words.index("roll_difficulty")
        found.append(("difficulty", words[at + 1]))
        del words[at : at + 2]
    at = words.index("roll_against") if "roll_against" in words[:-1] else len(words)
    pools = {"pool": words[:at], "resisted_by": words[at + 1 :]}
    found += [(name, traits) for name, traits in pools.items() if traits]
    return found if all(trait in TRAITS for traits in pools.values() for trait in traits) else None


def add(sheet: Sheet, text: str) -> Sheet | None:
    name, _, details = (each.strip() for each in text.partition(":"))
    parts = [_fields(part) for part in details.split(",")]
    if not lists.is_name(name) or _CATALOGUE.get(name) or not all(parts) or _NOT_WHOLE.search(details):
        return None
    given = [field for part in parts for field in part or ()]
    fields = dict(given)
    if len(fields) < len(given) or ("pool" not in fields and fields.keys() & {"difficulty", "resisted_by"}):
        return None
    try:
        power = read(OwnPower, {"id": name, **fields})
    except Refusal:
        return None
    return replace(sheet, powers=(*(each for each in sheet.powers if each.id.casefold() != name.casefold()), power))

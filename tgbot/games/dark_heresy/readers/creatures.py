"""The creature traits of a stat block."""

import re
from dataclasses import replace

from core.dark_heresy.sheet.armoury import ARMOUR
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Quality, Weapon
from core.dark_heresy.sheet.sheet import Sheet
from tgbot.games.dark_heresy.readers.armour import PARTS
from tgbot.i18n.matching import tokens
from tgbot.parsing.findings import Findings
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text import lists

_TRAITS = Lexicon(CREATURE_TRAITS, "dark_heresy")


def trait(found: Findings, text: str) -> bool:
    """Take a creature trait, if that is what the text is. Anything said besides its rating goes to the notes."""
    name, details = lists.name_and_details(text)
    key = _TRAITS.get(name)
    if key is None:
        return False
    numbers, rated = re.findall(r"[0-9]{1,4}", details), CREATURE_TRAITS[key].highest > 1
    if not rated:
        found.put(key, "trait_present")
    elif len(numbers) == 1:
        found.put(key, int(numbers[0]))
    else:
        found.unclear(key, text)
    if len(tokens(details)) > rated:
        found.note(text)
    return True


def reconciled(sheet: Sheet, traits: list[str]) -> Sheet:
    """Stat blocks print natural armour and weapons twice: among the traits, and among the gear."""
    items = (lists.name_and_details(item) for line in traits for item in re.split(r"[,;](?![^()]*\))", line))
    named = {word for name, details in items if _TRAITS.get(name) == "natural_weapons" for word in tokens(details)}

    def marked(weapon: Weapon) -> Weapon:
        natural = weapon.melee and named & set(tokens(weapon.id)) and not weapon.has(Quality.NATURAL)
        return replace(weapon, qualities=(*weapon.qualities, Quality.NATURAL)) if natural else weapon

    worn = (
        each
        for each in sheet.armour
        if each.id in ARMOUR or (each.points, each.covers) != (sheet.natural_armour, PARTS)
    )
    return replace(sheet, weapons=tuple(map(marked, sheet.weapons)), armour=tuple(worn))

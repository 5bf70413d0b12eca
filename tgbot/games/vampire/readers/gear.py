"""Vampire weapons and armour, as people write them."""

import re
from dataclasses import replace

from core.sheet.form import MAX_ITEMS
from core.vampire.sheet.gear import ARMOUR, WEAPONS, Armour, Arms, Weapon
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Sheet
from tgbot.i18n.glossary import SHARED, spellings
from tgbot.i18n.matching import tokens
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Doubtful
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import lists

KNOWN = Lexicon((*WEAPONS, *ARMOUR), "vampire")
_RACKS = {"weapons": Lexicon(WEAPONS, "vampire"), "armour": Lexicon(ARMOUR, "vampire"), "gear": KNOWN}
_DETAILS = Lexicon((*Arms, *Harm, "strength", "damage"), "vampire", HEADINGS)
_ARMOUR_NUMBERS = re.compile(r"[\s(\[:,;|–—-]*(\d{1,2}) ?/ ?(\d{1,2})(?: ?/ ?-?(\d{1,2}))?[\s)\].]*")
_NOT_WHOLE = re.compile(r"-\d|\d[./]\d")
_METRES = re.compile(rf"\b([1-9][0-9]{{0,2}}) ?(?:{'|'.join(spellings(SHARED, 'metres'))})\b", re.IGNORECASE)
_HIGHEST = 10


def _numbers(text: str) -> list[int]:
    return [int(word) for word in tokens(text) if word.isdecimal() and len(word) < 5]


def _details(text: str) -> list[str | None]:
    return [key for key, _ in _DETAILS.phrases([word for word in tokens(text) if not word.isdecimal()])]


def is_detail(text: str) -> bool:
    return all(_details(_METRES.sub("", text))) and not KNOWN.get(text)


def _weapon(name: str, details: str) -> Weapon | None:
    ranges, details = _METRES.findall(details), _METRES.sub("", details)
    keys, ratings = _details(details), _numbers(details)
    skills, harms = [each for each in Arms if each in keys], [each for each in Harm if each in keys]
    if "strength" in keys and not skills:
        skills = [Arms.BRAWL if Harm.BASHING in harms else Arms.MELEE]
    if not all(keys) or len(skills) != 1 or len(harms) > 1 or len(ratings) != 1 or _NOT_WHOLE.search(details):
        return None
    usual = Harm.BASHING if skills[0] is Arms.BRAWL else Harm.LETHAL
    most_ranges = 1 if skills[0] is Arms.FIREARMS else 0
    if ratings[0] > _HIGHEST or len(ranges) > most_ranges:
        return None
    return Weapon(name, skills[0], ratings[0], harms[0] if harms else usual, sum(map(int, ranges)))


def _armour(name: str, details: str) -> Armour | None:
    found = _ARMOUR_NUMBERS.fullmatch(details)
    points = [int(each) for each in found.groups("0")] if found else []
    return Armour(name, *points) if points and max(points) <= _HIGHEST else None


def custom(rack: str, text: str) -> Weapon | Armour | None:
    """`Machete, melee, 2, lethal`, or `Jacket 2/1/1` for close, ranged and the penalty to Defense."""
    read = _weapon if rack == "weapons" else _armour
    return next((item for name, details in lists.cuts(text) if (item := read(name, details))), None)


def at_fault(rack: str, text: str) -> list[str]:
    if rack not in ("weapons", "armour"):
        return []
    words = [word for word in tokens(_METRES.sub("", lists.name_and_details(text)[1])) if not word.isdecimal()]
    return words if rack == "armour" else [phrase for key, phrase in _DETAILS.phrases(words) if key is None]


def with_item(sheet: Sheet, item: Weapon | Armour) -> Sheet:
    if isinstance(item, Armour):
        return replace(sheet, armour=(item,))
    return replace(sheet, weapons=(*(each for each in sheet.weapons if each.id.casefold() != item.id.casefold()), item))


def carry(found: Findings, sheet: Sheet, item: Weapon | Armour, text: str) -> Sheet:
    if item.id == "unarmed" or item in (*sheet.weapons, *sheet.armour):
        return sheet
    taken = any(each.id.casefold() == item.id.casefold() for each in sheet.weapons)
    is_full = bool(sheet.armour) if isinstance(item, Armour) else taken or len(sheet.weapons) >= MAX_ITEMS
    if is_full:
        found.skip(text)
        return sheet
    return with_item(sheet, item)


def catalogued(key: str) -> Weapon | Armour:
    return WEAPONS[key] if key in WEAPONS else ARMOUR[key]


def _differs(item: Weapon | Armour, details: str) -> bool:
    printed = [number for number in _numbers(details) if number <= _HIGHEST]
    if isinstance(item, Armour):
        return printed != [item.close, item.ranged, item.penalty][: len(printed)]
    harms = [each for each in Harm if each in _details(details)]
    return printed[:1] not in ([], [item.rating]) or harms not in ([], [item.damage])


def _item(found: Findings, rack: str, text: str) -> Weapon | Armour | None:
    known = _RACKS[rack]
    plain = lists.without_calibre(lists.counted(text)[1])
    name, details = lists.name_and_details(plain)
    if key := known.get(plain) or KNOWN.translated(name, details.strip(" ()")):
        if _differs(catalogued(key), details):
            found.doubt(Doubtful.CATALOGUE_WINS, key, text)
        elif plain != lists.counted(text)[1] or not (known.get(plain) or all(_details(details))):
            found.note(text)
        return catalogued(key)
    if rack == "gear" and (key := lists.among_gear(known, plain)):
        found.doubt(Doubtful.GUESSED, key, text)
        return catalogued(key)
    if rack == "gear":
        lists.belonging(found, text)
    elif not lists.is_name(name):
        found.skip(text)
    elif item := custom(rack, plain):
        return item
    elif item := custom(rack, lists.without_remarks(plain, is_detail)):
        found.note(text)
        return item
    elif key := lists.guess(known, plain):
        found.doubt(Doubtful.GUESSED, key, text)
        return catalogued(key)
    else:
        found.no_numbers(name, text)
    return None


def equip(found: Findings, sheet: Sheet, rack: str, lines: list[str]) -> Sheet:
    for text in lists.manageable(found, lines, is_detail, KNOWN):
        if item := _item(found, rack, text):
            sheet = carry(found, sheet, item, text)
    return sheet


def add(sheet: Sheet, rack: str, text: str) -> Sheet | None:
    item = custom(rack, text)
    return with_item(sheet, item) if item else None

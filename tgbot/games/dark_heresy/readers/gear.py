"""Putting listed weapons and armour on a Dark Heresy sheet. A known name wins over its printed numbers."""

from dataclasses import replace

from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.gear import Armour, Arms, Weapon
from core.dark_heresy.sheet.sheet import Sheet
from core.sheet.form import MAX_ITEMS
from tgbot.games.dark_heresy.readers import armour, weapons
from tgbot.games.dark_heresy.readers.details import MEDIKIT
from tgbot.i18n.glossary import spellings
from tgbot.i18n.matching import fold
from tgbot.parsing.findings import Findings
from tgbot.parsing.imported import Doubtful
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text import lists

KNOWN = Lexicon((*WEAPONS, *ARMOUR), "dark_heresy")
_WEAPONS, _ARMOUR = Lexicon(WEAPONS, "dark_heresy"), Lexicon(ARMOUR, "dark_heresy")


def _known_weapon(found: Findings, sheet: Sheet, key: str, printed: weapons.Printed, text: str) -> Weapon:
    weapon = WEAPONS.get(f"mono_{key}", WEAPONS[key]) if printed.mono else WEAPONS[key]
    loses_mono = printed.mono and not weapon.id.startswith("mono_")
    if loses_mono or printed.differs(weapon, sheet.bonus("strength")):
        found.doubt(Doubtful.CATALOGUE_WINS, weapon.id, text)
    elif printed.leftover:
        found.skip(f"{weapons.parse(text)[0]}: {' '.join(printed.leftover)}")
    return weapon


def _weapon(found: Findings, sheet: Sheet, text: str) -> Weapon | None:
    name, printed = weapons.parse(text)
    if key := _WEAPONS.translated(name, " ".join(printed.leftover)):
        return _known_weapon(found, sheet, key, printed, text)
    if not lists.is_name(name):
        found.skip(text)
    elif weapon := printed.weapon(name, sheet.bonus("strength")):
        if weapon.melee and not printed.adds_strength:
            found.doubt(Doubtful.INCLUDES_STRENGTH, name, text)
        if printed.leftover:
            found.skip(f"{name}: {' '.join(printed.leftover)}")
        if weapon.melee and "metres" in printed.given:
            found.note(text)
        return weapon
    elif key := lists.guess(_WEAPONS, name):
        found.doubt(Doubtful.GUESSED, key, text)
        return _known_weapon(found, sheet, key, printed, text)
    else:
        found.no_numbers(name, text)
    return None


def _armed(found: Findings, sheet: Sheet, text: str) -> Sheet:
    count, plain = lists.counted(text)
    weapon = _weapon(found, sheet, plain)
    if weapon is None or weapon.id == "unarmed":
        return sheet
    # Only grenades are counted.
    copies = count if weapon.kind is Arms.THROWN else int(weapon not in sheet.weapons)
    if sheet.arsenal.get(weapon.id, weapon) != weapon or len(sheet.weapons) + copies > MAX_ITEMS:
        found.skip(text)
        return sheet
    return replace(sheet, weapons=sheet.weapons + (weapon,) * copies)


def _pieces(found: Findings, text: str) -> list[Armour]:
    name, details = lists.name_and_details(lists.counted(text)[1])
    understood = lists.without_remarks(text, armour.is_detail)
    if key := _ARMOUR.translated(name, details.strip(" ()")):
        if armour.differs(ARMOUR[key], lists.name_and_details(understood)[1]):
            found.doubt(Doubtful.CATALOGUE_WINS, key, text)
        elif not armour.is_detail(details):
            found.note(text)
        return [ARMOUR[key]]
    # Bare numbers, as in "Head 2, Body 4", are called armour in the language that they came in.
    unnamed = next(word for word in spellings("dark_heresy", "armour") if word.isascii() == fold(text).isascii())
    if pieces := armour.pieces(unnamed.capitalize(), text) or armour.custom(text):
        return pieces
    if pieces := armour.custom(understood):
        found.note(text)
        return pieces
    if not lists.is_name(name):
        found.skip(text)
    elif key := lists.guess(_ARMOUR, name):
        found.doubt(Doubtful.GUESSED, key, text)
        return [ARMOUR[key]]
    else:
        found.no_numbers(name, text)
    return []


def _armoured(found: Findings, sheet: Sheet, text: str) -> Sheet:
    worn = {piece.id: piece for piece in sheet.armour}
    for piece in _pieces(found, text):
        old = worn.get(piece.id, piece)
        if old.points != piece.points:
            piece = replace(piece, id=f"{piece.id[:50]} ({piece.points})")
            old = worn.get(piece.id, piece)
        if piece.id in worn or len(worn) < MAX_ITEMS:
            covers = tuple(part for part in armour.PARTS if part in old.covers + piece.covers)
            worn[piece.id] = replace(piece, covers=covers)
        else:
            found.skip(text)
    return replace(sheet, armour=tuple(worn.values()))


def equip(found: Findings, sheet: Sheet, listed: dict[str, list[str]]) -> Sheet:
    for text in lists.manageable(found, listed["weapons"], weapons.is_detail, KNOWN):
        sheet = _armed(found, sheet, text)
    for text in lists.manageable(found, listed["armour"], armour.is_detail, KNOWN):
        sheet = _armoured(found, sheet, text)
    for text in lists.manageable(found, listed["gear"]):
        plain = lists.without_calibre(lists.counted(text)[1])
        key = KNOWN.get(lists.name_and_details(plain)[0]) or lists.among_gear(KNOWN, plain)
        if key in ARMOUR:
            sheet = _armoured(found, sheet, text)
        elif key and sheet.copies(key):
            found.skip(text)
        elif key or weapons.parse(plain)[1].given.keys() >= {"dice", "damage"}:
            sheet = _armed(found, sheet, text)
        elif MEDIKIT.get(plain) and lists.counted(text)[0] == 1:
            sheet = replace(sheet, medikit=1)
        else:
            lists.belonging(found, text)
    return sheet

"""The price of a dot."""

from collections.abc import Iterator

from core.sheet.experience import Experience, Offer
from core.sheet.form import Change
from core.vampire.sheet.form import VampireForm
from core.vampire.sheet.sheet import Kind, Sheet
from core.vampire.sheet.traits import CLAN_DISCIPLINES, DISCIPLINES, PATHS, PATHS_OF

_FORM = VampireForm()
# Section -> the price of a first dot, if XP can buy one, and of each dot already held.
_PRICES = {"attributes": (0, 4), "talents": (3, 2), "skills": (3, 2), "knowledges": (3, 2), "virtues": (0, 2)}
_WILLPOWER = 1
# A first dot, and each dot held of one of the clan's Disciplines and of any other. A ghoul's clan is the master's.
_DISCIPLINES = {Kind.VAMPIRE: (10, 5, 7), Kind.GHOUL: (20, 15, 25)}
_CAITIFF = 6
_NEW_PATH, _PATH = 7, 4


def _discipline(sheet: Sheet, key: str, dots: int) -> Offer:
    first, in_clan, other = _DISCIPLINES[sheet.kind]
    change = Change(key, dots, dots + 1)
    if not dots:
        return Offer("disciplines", change, first)
    if sheet.clan not in CLAN_DISCIPLINES:
        # Only the player knows a bloodline's Disciplines.
        return Offer("disciplines", change, None, (dots * in_clan, dots * other))
    if sheet.vampire and sheet.clan == "caitiff":
        return Offer("disciplines", change, dots * _CAITIFF)
    return Offer("disciplines", change, dots * (in_clan if key in CLAN_DISCIPLINES[sheet.clan] else other))


def least_price(sheet: Sheet, key: str, dots: int) -> int:
    """The lowest XP price of the dot after `dots`, or 0 if XP cannot buy it."""
    if key in DISCIPLINES:
        offer = _discipline(sheet, key, dots)
        return offer.price or min(offer.usual)
    if key in PATHS:
        return dots * _PATH or _NEW_PATH
    first, each = next((prices for section, prices in _PRICES.items() if key in _FORM.sections[section]), (0, 0))
    return dots * (_WILLPOWER if key == "willpower" else each) or first


def _primary(sheet: Sheet, school: str) -> str:
    return max(PATHS_OF[school], key=sheet.written)


def _secondary_paths(sheet: Sheet) -> Iterator[Offer]:
    """The primary path rises with its Discipline, and no other passes it."""
    for school, paths in PATHS_OF.items():
        for key in paths:
            if key != _primary(sheet, school) and (dots := sheet.written(key)) < sheet.written(school):
                yield Offer("disciplines", Change(key, dots, dots + 1), least_price(sheet, key, dots))


def _can_rise(sheet: Sheet, key: str) -> bool:
    cursed = sheet.vampire and (sheet.clan, key) == ("nosferatu", "appearance")
    return not cursed and sheet.written(key) + 1 in _FORM.choices(sheet, key)


class VampireExperience(Experience[Sheet]):
    awards = (1, 2, 3, 4, 5)

    def offers(self, sheet: Sheet) -> Iterator[Offer]:
        for section in _PRICES:
            for key in _FORM.sections[section]:
                dots = sheet.written(key)
                price = least_price(sheet, key, dots)
                if price and _can_rise(sheet, key):
                    yield Offer(section, Change(key, dots, dots + 1), price)
        if sheet.kind in _DISCIPLINES:
            yield from (_discipline(sheet, key, sheet.written(key)) for key in DISCIPLINES if _can_rise(sheet, key))
            yield from _secondary_paths(sheet)

    def raised(self, sheet: Sheet, offer: Offer) -> Sheet:
        key, dots = offer.change.key, int(offer.change.new)
        for school, paths in PATHS_OF.items():
            primary = _primary(sheet, school)
            if key in paths:
                # A path that was only implied has to be written down beside the new one.
                sheet = _FORM.assign(sheet, primary, sheet.written(primary))
            elif key == school and 0 < sheet.traits.get(primary, 0) < dots:
                sheet = _FORM.assign(sheet, primary, sheet.written(primary) + 1)
        return _FORM.set(sheet, key, dots)

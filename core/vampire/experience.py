"""The price of a dot."""

from collections.abc import Iterator

from core.fight.experience import Experience, Offer
from core.fight.form import Change
from core.vampire.form import VampireForm
from core.vampire.sheet import Kind, Sheet
from core.vampire.traits import CLAN_DISCIPLINES, DISCIPLINES

_FORM = VampireForm()
# Section -> the price of a first dot, if XP can buy one, and of each dot already held.
_PRICES = {"attributes": (0, 4), "talents": (3, 2), "skills": (3, 2), "knowledges": (3, 2), "virtues": (0, 2)}
_WILLPOWER = 1
# A first dot, and each dot held of one of the clan's Disciplines and of any other. A ghoul's clan is the master's.
_DISCIPLINES = {Kind.VAMPIRE: (10, 5, 7), Kind.GHOUL: (20, 15, 25)}
_CAITIFF = 6


def _discipline(sheet: Sheet, key: str) -> Offer:
    dots, (first, in_clan, other) = sheet.written(key), _DISCIPLINES[sheet.kind]
    change = Change(key, dots, dots + 1)
    if not dots:
        return Offer("disciplines", change, first)
    if sheet.clan not in CLAN_DISCIPLINES:
        # Only the player knows a bloodline's Disciplines.
        return Offer("disciplines", change, None, (dots * in_clan, dots * other))
    if sheet.vampire and sheet.clan == "caitiff":
        return Offer("disciplines", change, dots * _CAITIFF)
    return Offer("disciplines", change, dots * (in_clan if key in CLAN_DISCIPLINES[sheet.clan] else other))


def _can_rise(sheet: Sheet, key: str) -> bool:
    cursed = sheet.vampire and (sheet.clan, key) == ("nosferatu", "appearance")
    return not cursed and sheet.written(key) + 1 in _FORM.choices(sheet, key)


class VampireExperience(Experience[Sheet]):
    awards = (1, 2, 3, 4, 5)

    def offers(self, sheet: Sheet) -> Iterator[Offer]:
        for section, (first, each) in _PRICES.items():
            for key in _FORM.sections[section]:
                dots = sheet.written(key)
                price = dots * (_WILLPOWER if key == "willpower" else each) or first
                if price and _can_rise(sheet, key):
                    yield Offer(section, Change(key, dots, dots + 1), price)
        if sheet.kind in _DISCIPLINES:
            yield from (_discipline(sheet, key) for key in DISCIPLINES if _can_rise(sheet, key))

    def raised(self, sheet: Sheet, offer: Offer) -> Sheet:
        return _FORM.set(sheet, offer.change.key, offer.change.new)

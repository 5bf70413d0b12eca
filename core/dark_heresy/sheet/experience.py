"""Advances: characteristics at the career's price, skills, talents and powers at the price that the player enters."""

from collections.abc import Iterator
from itertools import pairwise

from core.dark_heresy.checks.insanity_scales import INSANITY, degree
from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet import careers
from core.dark_heresy.sheet.form import RANKS, DarkHeresyForm
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import TALENTS
from core.frozen import replace
from core.sheet.experience import Experience, Offer
from core.sheet.form import Change, Rating

_FORM = DarkHeresyForm()
ADVANCE = 5
SANITY_PRICE = 100
LOWEST_PRICE = 100
_USUAL = (LOWEST_PRICE, 200, 300, 400, 500)
_NEXT_RANK: dict[Rating, str] = dict(pairwise(RANKS))


class DarkHeresyExperience(Experience[Sheet]):
    awards = (50, 100, 200, 300)

    def offers(self, sheet: Sheet) -> Iterator[Offer]:
        for key, prices in careers.CAREERS.get(sheet.career, {}).items():
            left, score = prices[sheet.advances.get(key, 0) :], sheet.rating(key) + ADVANCE
            if left and score in _FORM.choices(sheet, key):
                yield Offer("characteristics", Change(key, sheet.rating(key), score), left[0])
        listed = ("basic_skills", "advanced_skills")
        skills = [(section, key, _FORM.value(sheet, key)) for section in listed for key in _FORM.sections[section]]
        for section, key, rank in (*skills, *(("extras", *own) for own in _FORM.own_traits(sheet).items())):
            if rank in _NEXT_RANK:
                yield Offer(section, Change(key, rank, _NEXT_RANK[rank]), None, _USUAL)
        if sheet.insanity > degree(INSANITY, sheet.insanity).begins:
            yield Offer("mind", Change(INSANITY, sheet.insanity, sheet.insanity - 1), SANITY_PRICE)
        for key in TALENTS:
            if key not in sheet.talents:
                yield Offer("talents", Change(key, 0, 1, item=True), None, _USUAL)
        for key in POWERS if sheet.psy_rating else ():
            if all(power.id != key for power in sheet.powers):
                yield Offer("psychic_powers", Change(key, 0, 1, item=True), None, _USUAL)

    def raised(self, sheet: Sheet, offer: Offer) -> Sheet:
        key, new = offer.change.key, offer.change.new
        if offer.section in _FORM.racks:
            return _FORM.give(sheet, offer.section, key)
        if offer.section == "extras":
            return _FORM.set_own_trait(sheet, key, RANKS[str(new)])
        if offer.section == "characteristics":
            sheet = replace(sheet, advances={**sheet.advances, key: sheet.advances.get(key, 0) + 1})
        return _FORM.set(sheet, key, new)

    def rank(self, sheet: Sheet) -> int | None:
        return careers.rank(sheet.xp_spent) if sheet.career else None

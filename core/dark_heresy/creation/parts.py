"""The steps of making an acolyte, each with its options and its dice."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto

from core.dark_heresy.creation import acolyte
from core.dark_heresy.creation.acolyte import (
    ADVANCES,
    CAREER,
    CHOSEN,
    DIE,
    FORTUNE,
    MINOR_POWERS,
    REROLLED,
    SCORES,
    UNPRICED,
    WORLD,
    chosen,
    origin,
)
from core.dark_heresy.creation.origins import ORIGINS, WORLD_TABLE, look_up
from core.dark_heresy.powers.rows import DISCIPLINES, POWERS, PSYCHIC_TALENTS
from core.dark_heresy.sheet.careers import CAREERS
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.dice.source import Dice
from core.refusal import Why, require
from core.sheet.creation import CreationStep, Draft, Option, Throw, any_of
from core.sheet.form import Rating

_CANCEL = "no_purchase"
# A career's glossary id, and a price's.
_CAREER, _PRICE = "career_", "price_"


_NO_CAREER = CreationStep((), done=True, facts={"career": "no_career"}, settled=True)


class NoAdvance(Enum):
    TOO_DEAR = auto()


class Part(ABC):
    """`take` and `drop` are given only keys that `stage` offers, and `fill` is not asked of a settled stage."""

    @abstractmethod
    def stage(self, draft: Draft) -> CreationStep: ...

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        return draft

    def drop(self, draft: Draft, key: str) -> Draft:
        return draft

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        return draft


def _table_throw(draft: Draft, step: str, table: Mapping[str, int], prefix: str = "") -> tuple[Throw, ...]:
    """A career's die may have been read on another world's table, and then it explains nothing."""
    face, result = int(draft.at(step).get(DIE, 0)), chosen(draft, step)
    return (Throw(step, (face,), prefix + result),) if face and look_up(table, face) == result else ()


class World(Part):
    def stage(self, draft: Draft) -> CreationStep:
        world = chosen(draft, WORLD)
        options = tuple(Option(key, taken=key == world) for key in ORIGINS)
        return CreationStep(options, bool(world), single=True, throws=_table_throw(draft, WORLD, WORLD_TABLE))

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        return self._moved(draft, {CHOSEN: key})

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        """Chance never takes away a career that the player chose."""
        career = "" if DIE in draft.at(CAREER) else chosen(draft, CAREER)
        faces = [face for face in range(1, 101) if not career or career in ORIGINS[look_up(WORLD_TABLE, face)].careers]
        face = any_of(faces, dice)
        return self._moved(draft, {CHOSEN: look_up(WORLD_TABLE, face), DIE: face})

    def _moved(self, draft: Draft, picks: dict[str, Rating]) -> Draft:
        moved = draft.with_picks(WORLD, picks)
        return moved if chosen(draft, CAREER) in origin(moved).careers else _with_career(moved, {})


def _with_career(draft: Draft, picks: dict[str, Rating]) -> Draft:
    """Prices and kits go by career, so another one starts its XP afresh."""
    if picks.get(CHOSEN) != chosen(draft, CAREER):
        draft = draft.with_picks(ADVANCES, {}).with_picks(MINOR_POWERS, {})
    return draft.with_picks(CAREER, picks)


class Career(Part):
    def stage(self, draft: Draft) -> CreationStep:
        career, allowed = chosen(draft, CAREER), origin(draft).careers
        barred = tuple(_CAREER + key for key in CAREERS if key not in allowed)
        return CreationStep(
            tuple(Option(_CAREER + key, taken=key == career) for key in allowed),
            bool(career),
            single=True,
            facts={"home_world": chosen(draft, WORLD)} if chosen(draft, WORLD) else {},
            throws=_table_throw(draft, CAREER, allowed, _CAREER),
            granted={"barred_careers": barred} if barred else {},
        )

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        return _with_career(draft, {CHOSEN: key.removeprefix(_CAREER)})

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        draft = draft if chosen(draft, WORLD) else World().fill(draft, dice)
        face = dice.roll("career", 100)
        return _with_career(draft, {CHOSEN: look_up(origin(draft).careers, face), DIE: face})


def _two_dice(key: str, dice: Dice) -> dict[str, Rating]:
    return {f"{key}_{die}": dice.roll("characteristic", 10) for die in (1, 2)}


class Scores(Part):
    def stage(self, draft: Draft) -> CreationStep:
        if not (throws := acolyte.score_throws(draft)):
            return CreationStep((), done=False)
        rerolls = int(REROLLED not in draft.at(SCORES))
        options = tuple(Option(throw.key) for throw in throws if rerolls)
        return CreationStep(options, done=True, left={"rerolls": rerolls}, settled=True, throws=throws)

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        return draft.with_picks(SCORES, {**draft.at(SCORES), REROLLED: key, **_two_dice(REROLLED, dice)})

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        return draft.with_picks(SCORES, dict(die for key in CHARACTERISTICS for die in _two_dice(key, dice).items()))


class Fortune(Part):
    def stage(self, draft: Draft) -> CreationStep:
        throws = acolyte.fortune_throws(draft)
        return CreationStep((), done=bool(throws), settled=bool(throws), throws=throws)

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        wounds, fate = (dice.roll("wounds", 10) + 1) // 2, dice.roll("fate", 10)
        return draft.with_picks(FORTUNE, {"wounds": wounds, "fate": fate, "divination": dice.roll("divination", 100)})


class Kit(Part):
    def stage(self, draft: Draft) -> CreationStep:
        if not chosen(draft, CAREER):
            return _NO_CAREER
        sheet = acolyte.before_advances(draft)
        granted = {
            "skills": tuple(sheet.skills),
            "talents": sheet.talents,
            "weapons": tuple(weapon.id for weapon in sheet.weapons),
            "armour": tuple(piece.id for piece in sheet.armour),
        }
        return CreationStep((), done=True, settled=True, granted=granted)


def _powers_left(draft: Draft) -> int:
    return acolyte.powers_due(acolyte.before_advances(draft).rating("willpower")) - len(draft.at(MINOR_POWERS))


def without_spare_powers(draft: Draft) -> Draft:
    """Another world or a re-roll may have lowered Willpower."""
    left = _powers_left(draft)
    return draft.with_picks(MINOR_POWERS, dict(list(draft.at(MINOR_POWERS).items())[:left])) if left < 0 else draft


class MinorPowers(Part):
    def stage(self, draft: Draft) -> CreationStep:
        options = tuple(Option(key, taken=key in draft.at(MINOR_POWERS)) for key in DISCIPLINES[MINOR_POWERS])
        left = _powers_left(draft)
        return CreationStep(options, not left, left={"powers_left": left}, facts={"psy_rating": 1}, refunds=True)

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        known = draft.at(MINOR_POWERS)
        if key in known:
            return self.drop(draft, key)
        require(_powers_left(draft), Why.TOO_MANY_ITEMS, limit=len(known))
        return draft.with_picks(MINOR_POWERS, {**known, key: 1})

    def drop(self, draft: Draft, key: str) -> Draft:
        return draft.with_picks(MINOR_POWERS, {each: 1 for each in draft.at(MINOR_POWERS) if each != key})

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        draft = draft if _powers_left(draft) else draft.with_picks(MINOR_POWERS, {})
        for _ in range(_powers_left(draft)):
            unknown = [option.key for option in self.stage(draft).options if not option.taken]
            draft = self.take(draft, any_of(unknown, dice), dice)
        return draft


class Advances(Part):
    """A skill or a talent takes two taps, since only the player's book has its price."""

    def stage(self, draft: Draft) -> CreationStep:
        if not chosen(draft, CAREER):
            return _NO_CAREER
        sheet, bought = acolyte.acolyte(draft), acolyte.purchases(draft)
        offers, left = acolyte.offers(sheet), {"xp": sheet.xp}
        if unpriced := draft.at(ADVANCES).get(UNPRICED):
            prices = [Option(f"{_PRICE}{price}") for price in offers[str(unpriced)].usual if price <= sheet.xp]
            return CreationStep((*prices, Option(_CANCEL)), done=False, left=left, facts={"buying": unpriced})
        options = []
        for key, first in acolyte.offers(acolyte.before_advances(draft)).items():
            if key in CHARACTERISTICS:
                price, short = offers[key].price, f"{key}_short"
                options.append(Option(key, sheet.rating(key), price, key in bought, first.section, short))
            elif key not in POWERS and (sheet.psy_rating or key not in PSYCHIC_TALENTS):
                rank = first.change.new if key in bought else first.change.old
                shown = (rank if sheet.skills[key] else "skill_held") if key in sheet.skills else None
                options.append(Option(key, shown, bought.get(key), key in bought, first.section))
        return CreationStep(tuple(options), done=True, left=left, refunds=True)

    def take(self, draft: Draft, key: str, dice: Dice) -> Draft:
        bought = acolyte.purchases(draft)
        if unpriced := draft.at(ADVANCES).get(UNPRICED):
            priced = {} if key == _CANCEL else {str(unpriced): int(key.removeprefix(_PRICE))}
            return draft.with_picks(ADVANCES, bought | priced)
        if key in bought and key not in CHARACTERISTICS:
            return self.drop(draft, key)
        sheet = acolyte.acolyte(draft)
        offer = acolyte.offers(sheet)[key]
        price = offer.price or min(offer.usual)
        require(price <= sheet.xp, NoAdvance.TOO_DEAR, left=sheet.xp, needed=price)
        if offer.price is None:
            return draft.with_picks(ADVANCES, {**bought, UNPRICED: key})
        return draft.with_picks(ADVANCES, {**bought, key: bought.get(key, 0) + 1})

    def drop(self, draft: Draft, key: str) -> Draft:
        bought = acolyte.purchases(draft)
        bought[key] = bought[key] - 1 if key in CHARACTERISTICS else 0
        return draft.with_picks(ADVANCES, {each: n for each, n in bought.items() if n})

    def fill(self, draft: Draft, dice: Dice) -> Draft:
        """Only characteristics, whose prices are known. What they cannot use is kept for later."""
        draft = draft.with_picks(ADVANCES, acolyte.purchases(draft))
        if not self._affordable(draft):
            draft = draft.with_picks(ADVANCES, {})
        while affordable := self._affordable(draft):
            draft = self.take(draft, any_of(affordable, dice), dice)
        return draft

    def _affordable(self, draft: Draft) -> list[str]:
        sheet = acolyte.acolyte(draft)
        return [key for key, offer in acolyte.offers(sheet).items() if offer.price and offer.price <= sheet.xp]

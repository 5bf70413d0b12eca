"""The acolyte that a draft describes. A draft keeps faces, not scores, so a change of world rolls nothing again."""

from core.dark_heresy.creation.kits import KITS
from core.dark_heresy.creation.origins import ORIGINS, Origin
from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet.careers import STARTING_XP
from core.dark_heresy.sheet.experience import DarkHeresyExperience
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.templates import equipped
from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.frozen import replace
from core.sheet.creation import Draft, Throw
from core.sheet.experience import Offer

WORLD, CAREER, SCORES, FORTUNE, KIT, MINOR_POWERS, ADVANCES = (
    "home_world", "career", "characteristics", "fortune", "kit", "minor_powers", "advances",
)  # fmt: skip
# The keys of the picks that are not traits.
CHOSEN, DIE, REROLLED, UNPRICED = "chosen", "die", "rerolled", "unpriced"

_EXPERIENCE = DarkHeresyExperience()
# Dice may be rolled before a world is chosen. Until then they are read with no adjustment.
_NO_WORLD = replace(ORIGINS["imperial_world"], adjustments={})


def chosen(draft: Draft, step: str) -> str:
    return str(draft.at(step).get(CHOSEN, ""))


def origin(draft: Draft) -> Origin:
    return ORIGINS.get(chosen(draft, WORLD), _NO_WORLD)


def score_throws(draft: Draft) -> tuple[Throw, ...]:
    picks = draft.at(SCORES)

    def throw(key: str) -> Throw:
        first, plus = _pair(draft, key), origin(draft).base(key)
        faces, replaced = (_pair(draft, REROLLED), first) if picks.get(REROLLED) == key else (first, ())
        return Throw(key, faces, sum(faces) + plus, plus, replaced)

    return tuple(map(throw, CHARACTERISTICS)) if picks else ()


def _pair(draft: Draft, key: str) -> tuple[int, ...]:
    return tuple(int(draft.at(SCORES)[f"{key}_{die}"]) for die in (1, 2))


def fortune_throws(draft: Draft) -> tuple[Throw, ...]:
    if not (picks := draft.at(FORTUNE)):
        return ()
    wounds, fate, divination = (int(picks[key]) for key in ("wounds", "fate", "divination"))
    world = origin(draft)
    return (
        Throw("wounds", (wounds,), wounds + world.wounds, world.wounds),
        Throw("fate", (fate,), world.fate_on(fate)),
        Throw("divination", (divination,), divination),
    )


def powers_due(willpower: int) -> int:
    return (willpower // 10 + 1) // 2


def before_advances(draft: Draft) -> Sheet:
    scores = {throw.key: int(throw.result) for throw in score_throws(draft)}
    sheet = Sheet(traits=scores, home_world=chosen(draft, WORLD), career=chosen(draft, CAREER), xp=STARTING_XP)
    if throws := fortune_throws(draft):
        wounds, fate, divination = (int(throw.result) for throw in throws)
        sheet = replace(sheet, wounds=wounds, fate=fate, divination=f"#{divination}")
    if sheet.career == "psyker":
        powers = tuple(POWERS[key] for key in POWERS if key in draft.at(MINOR_POWERS))
        sheet = replace(sheet, psy_rating=1, powers=powers)
    return equipped(sheet, KITS[sheet.career]) if sheet.career else sheet


def offers(sheet: Sheet) -> dict[str, Offer]:
    return {offer.change.key: offer for offer in _EXPERIENCE.offers(sheet)}


def purchases(draft: Draft) -> dict[str, int]:
    """A characteristic -> its advances; a skill or talent -> the price that was entered for it."""
    return {key: int(n) for key, n in draft.at(ADVANCES).items() if key != UNPRICED}


def acolyte(draft: Draft) -> Sheet:
    sheet = before_advances(draft)
    for key, n in sorted(purchases(draft).items()):
        for _ in range(n if key in CHARACTERISTICS else 1):
            offer = offers(sheet)[key]
            price = offer.price or n
            sheet = _EXPERIENCE.raised(replace(sheet, xp=sheet.xp - price, xp_spent=sheet.xp_spent + price), offer)
    return sheet

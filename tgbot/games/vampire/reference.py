"""The figures behind the Vampire reference, read from the rules."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby

from babel.units import format_unit

from core.sheet.downtime import DAY, WEEK
from core.vampire.checks import named_checks
from core.vampire.checks.beast import TO_CALM
from core.vampire.checks.consequences import TO_STAY_AWAKE
from core.vampire.checks.dice import DIFFICULTY, NEW_TARGET
from core.vampire.combat.actions import MOST_AIM
from core.vampire.combat.attack import ALL_OUT_DICE, HEART_PENALTY, LEVELS_TO_STAKE, WILLPOWER_DICE
from core.vampire.combat.banes import DIFFICULTIES, MOST_LEVELS, SETITE_SUNLIGHT
from core.vampire.combat.blood import GIOVANNI_BITE, MORTAL_BLOOD, MOST_IN_A_DRAUGHT, SAFE_TO_LOSE
from core.vampire.creation.budgets import BUDGETS, MOST_FOR_FLAWS, freebie_price
from core.vampire.sheet.downtime import AGGRAVATED_COST, HEALING_HOURS, MONTH
from core.vampire.sheet.experience import least_price
from core.vampire.sheet.gear import ARMOUR, WEAPONS, Armour, Arms, Weapon
from core.vampire.sheet.health import BOXES, LEVELS, Harm
from core.vampire.sheet.sheet import HUNGER, MAX_COVER, Kind, Sheet
from core.vampire.sheet.traits import CLAN_DISCIPLINES, CLANS, GENERATIONS, GHOUL, SPECIALTY_FROM, TORPOR
from tgbot.games.reference import line, text
from tgbot.games.vampire import powers
from tgbot.games.vampire.sheet import GLUE
from tgbot.i18n.language import Words, minus
from tgbot.i18n.markup import Line

_LEVELS = {level: (marked, penalty) for marked, (level, penalty, _looks) in enumerate(LEVELS)}
_GENERATIONS_A_LINE = 4
_TORPORS_A_LINE = 6
_RUNGS_A_LINE = 4
_CLANS_A_LINE = 7
# A trait of each kind that has a price. To a Brujah, Potence is a clan Discipline and Auspex is not.
_PRICED = ("strength", "brawl", "courage", "humanity", "willpower", "allies", "potence", "auspex")
_LADDERS = {
    "provocations": named_checks.PROVOCATIONS,
    "frights": named_checks.FRIGHTS,
    "grounds": named_checks.GROUNDS,
    "sins": named_checks.SINS,
}
_HOURS_IN = {"months": MONTH, "weeks": WEEK, "days": DAY, "hours": 1}


def _in_lines(cells: list[str], width: int) -> str:
    return "\n".join(" · ".join(cells[at : at + width]) for at in range(0, len(cells), width))


def _generations() -> str:
    """`15–13: 10/1/5 · 12: 11/1/5`"""
    cells = []
    for limits, alike in groupby(sorted(GENERATIONS, reverse=True), GENERATIONS.__getitem__):
        first, *rest = alike
        span = f"{first}–{rest[-1]}" if rest else first
        cells.append(f"{span}:{GLUE}{limits.pool}/{limits.per_turn}/{limits.highest_trait}")
    return _in_lines(cells, _GENERATIONS_A_LINE)


def _duration(language: str, number: int, units: str) -> str:
    return format_unit(number, f"duration-{units.removesuffix('s')}", locale=language).replace(" ", GLUE)


def _healing_times(language: str, harm: Harm) -> str:
    """Each in the largest unit that it is a whole number of."""
    cells = []
    for hours in HEALING_HOURS[harm]:
        units = next(units for units, size in _HOURS_IN.items() if hours % size == 0)
        cells.append(_duration(language, hours // _HOURS_IN[units], units))
    return " · ".join(cells)


def _torpor_lengths(language: str) -> str:
    cells = [f"{humanity}:{GLUE}{_duration(language, *length)}" for humanity, length in enumerate(TORPOR)]
    return _in_lines(cells[::-1], _TORPORS_A_LINE)


def _xp_prices(clan: str, dots: int) -> dict[str, int]:
    return {key: least_price(Sheet(kind=Kind.VAMPIRE, clan=clan), key, dots) for key in _PRICED}


_FIGURES = {
    "xp_first": _xp_prices("brujah", 0),
    "xp_each": _xp_prices("brujah", 1),
    "xp_caitiff": _xp_prices("caitiff", 1)["potence"],
    "freebies": {kind: budget.freebies for kind, budget in BUDGETS.items()},
    "freebie_price": {kind: {key: freebie_price(kind, key) for key in _PRICED} for kind in BUDGETS},
    "most_for_flaws": MOST_FOR_FLAWS,
    "specialty_from": SPECIALTY_FROM,
    "aggravated_cost": AGGRAVATED_COST,
    "all_out": ALL_OUT_DICE,
    "bane_easiest": min(DIFFICULTIES),
    "bane_hardest": max(DIFFICULTIES),
    "bane_levels": MOST_LEVELS,
    "boxes": BOXES,
    "brujah": named_checks.BRUJAH_FRENZY,
    "checks": {name: row.difficulty for name, row in named_checks.ROWS.items()},
    "easiest_hunt": named_checks.EASIEST_HUNT,
    "ghoul_frenzy": minus(named_checks.GHOUL_FRENZY),
    "giovanni": GIOVANNI_BITE,
    "hunger": HUNGER,
    "setite": SETITE_SUNLIGHT,
    "to_calm": TO_CALM,
    "to_stay_awake": TO_STAY_AWAKE,
    "difficulty": DIFFICULTY,
    "draught": MOST_IN_A_DRAUGHT,
    "generations": _generations(),
    "ghoul": GHOUL,
    "heart": minus(-HEART_PENALTY),
    "levels_to_stake": LEVELS_TO_STAKE,
    "max_cover": MAX_COVER,
    "mortal_blood": MORTAL_BLOOD,
    "most_aim": MOST_AIM,
    "new_target": NEW_TARGET,
    "penalties": " · ".join(minus(-penalty) for marked, penalty in _LEVELS.values() if marked),
    "safe_to_lose": SAFE_TO_LOSE,
    "willpower": WILLPOWER_DICE,
}


@cache
def _figures(language: str) -> dict[str, object]:
    return {
        **_FIGURES,
        "bashing_times": _healing_times(language, Harm.BASHING),
        "lethal_times": _healing_times(language, Harm.LETHAL),
        "torpor_lengths": _torpor_lengths(language),
    }


def _weapon(_: Words, weapon: Weapon) -> list[Line]:
    gunshot = weapon.skill is Arms.FIREARMS and weapon.damage is Harm.LETHAL
    return [
        line(_, "rating", rating=weapon.rating),
        line(_, weapon.skill, rating=weapon.rating),
        *([line(_, "short_range", metres=weapon.short_range)] if weapon.skill is Arms.FIREARMS else []),
        line(_, "gunshot" if gunshot else "damage", harm=_.name(weapon.damage)),
    ]


def _armour(_: Words, armour: Armour) -> list[Line]:
    return [
        line(_, "close", dice=minus(-armour.close)),
        line(_, "ranged", dice=minus(-armour.ranged)),
        line(_, "armour_penalty", penalty=minus(-armour.penalty)),
    ]


def _ladder(_: Words, numbers: Mapping[str, int]) -> list[Line]:
    cells = [f"{_.name(key)}{GLUE}{number}" for key, number in numbers.items()]
    return [*_in_lines(cells, _RUNGS_A_LINE).splitlines()]


def _from_tables(_: Words, key: str) -> list[Line]:
    if key in _LADDERS:
        return _ladder(_, _LADDERS[key])
    if key == "clan":
        return [*_in_lines([_.name(clan) for clan in CLANS], _CLANS_A_LINE).splitlines()]
    if own := CLAN_DISCIPLINES.get(key):
        return [line(_, "clan_disciplines", names=", ".join(map(_.name, own)))]
    if key in WEAPONS:
        return _weapon(_, WEAPONS[key])
    if key in ARMOUR:
        return _armour(_, ARMOUR[key])
    if key in _LEVELS:
        marked, penalty = _LEVELS[key]
        return [line(_, "level", marked=marked, boxes=BOXES, penalty=minus(-penalty))]
    return []


def describe(_: Words, key: str) -> list[Line]:
    return [*_from_tables(_, key), *powers.describe(_, key), *text(_, key, _figures(_.language))]

"""The figures behind the Vampire reference, read from the rules."""

from itertools import groupby

from core.vampire.attack import HEART_PENALTY, LEVELS_TO_STAKE
from core.vampire.dice import DIFFICULTY, NEW_TARGET
from core.vampire.gear import ARMOUR, WEAPONS, Armour, Arms, Weapon
from core.vampire.health import BOXES, LEVELS, Harm
from core.vampire.sheet import MAX_COVER
from core.vampire.traits import GENERATIONS, GHOUL
from tgbot.views.markup import Line
from tgbot.views.reference import line, text
from tgbot.words.language import Words, minus

_LEVELS = {level: (marked, penalty) for marked, (level, penalty, _looks) in enumerate(LEVELS)}
_GENERATIONS_A_LINE = 4


def _generations() -> str:
    """`15–13: 10/1/5 · 12: 11/1/5`"""
    cells = []
    for limits, alike in groupby(sorted(GENERATIONS, reverse=True), GENERATIONS.__getitem__):
        first, *rest = alike
        span = f"{first}–{rest[-1]}" if rest else first
        cells.append(f"{span}:\N{NO-BREAK SPACE}{limits.pool}/{limits.per_turn}/{limits.highest_trait}")
    starts = range(0, len(cells), _GENERATIONS_A_LINE)
    return "\n".join(" · ".join(cells[at : at + _GENERATIONS_A_LINE]) for at in starts)


_FIGURES = {
    "boxes": BOXES,
    "difficulty": DIFFICULTY,
    "generations": _generations(),
    "ghoul": GHOUL,
    "heart": minus(-HEART_PENALTY),
    "levels_to_stake": LEVELS_TO_STAKE,
    "max_cover": MAX_COVER,
    "new_target": NEW_TARGET,
    "penalties": " · ".join(minus(-penalty) for marked, penalty in _LEVELS.values() if marked),
}


def _weapon(_: Words, weapon: Weapon) -> list[Line]:
    gunshot = weapon.skill is Arms.FIREARMS and weapon.damage is Harm.LETHAL
    return [
        line(_, "rating", rating=weapon.rating),
        line(_, weapon.skill, rating=weapon.rating),
        line(_, "gunshot" if gunshot else "damage", harm=_.name(weapon.damage)),
    ]


def _armour(_: Words, armour: Armour) -> list[Line]:
    return [
        line(_, "close", dice=minus(-armour.close)),
        line(_, "ranged", dice=minus(-armour.ranged)),
        line(_, "armour_penalty", penalty=minus(-armour.penalty)),
    ]


def _from_tables(_: Words, key: str) -> list[Line]:
    if key in WEAPONS:
        return _weapon(_, WEAPONS[key])
    if key in ARMOUR:
        return _armour(_, ARMOUR[key])
    if key in _LEVELS:
        marked, penalty = _LEVELS[key]
        return [line(_, "level", marked=marked, boxes=BOXES, penalty=minus(-penalty))]
    return []


def describe(_: Words, key: str) -> list[Line]:
    return [*_from_tables(_, key), *text(_, key, _FIGURES)]

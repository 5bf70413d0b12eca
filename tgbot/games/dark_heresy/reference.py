"""The figures behind the Dark Heresy reference, read from the rules."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from core.dark_heresy.checks.d100 import CAP, FATIGUE, PENALTIES
from core.dark_heresy.combat import locations
from core.dark_heresy.combat.attack import FULL_AIM, HALF_AIM
from core.dark_heresy.combat.firearms import jams_from
from core.dark_heresy.combat.movement import CHARGE, PACES
from core.dark_heresy.combat.options import MODES, OUTNUMBERING, RANGES, Mode
from core.dark_heresy.combat.ranges import FURTHEST, POINT_BLANK
from core.dark_heresy.combat.reactions import POWER_FIELD_CHANCE
from core.dark_heresy.combat.shot import MOST_ACCURATE_DICE
from core.dark_heresy.combat.upkeep import BLEEDING_OUT, RIBS_KILL
from core.dark_heresy.combat.wounds import LAST_ROW
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.downtime import SECONDS_A_ROUND
from core.dark_heresy.sheet.experience import ADVANCE, SANITY_PRICE
from core.dark_heresy.sheet.gear import FULL, Armour, Arms, Quality, Weapon
from core.dark_heresy.sheet.sheet import COVERS
from core.dark_heresy.sheet.traits import GRADES, SIZES
from tgbot.games.dark_heresy import powers
from tgbot.games.dark_heresy.sheet import profile, rate_of_fire
from tgbot.games.reference import line, text
from tgbot.i18n.language import Words, signed
from tgbot.i18n.markup import Line, dotted


def _modifiers(table: Mapping[Any, int]) -> dict[str, str]:
    return {str(key): signed(modifier) for key, modifier in table.items()}


def _gun(*qualities: Quality) -> Weapon:
    """A weapon with only these qualities, to ask the rules what they do."""
    return replace(WEAPONS["autogun"], pen=0, qualities=qualities)


def _locations(_: Words) -> str:
    spans = ((location, list(rolls)) for location, rolls in groupby(range(1, 101), locations.at))
    return " · ".join(f"{rolls[0]}–{rolls[-1]} {_.name(location)}" for location, rolls in spans)


def _figures(_: Words) -> dict[str, object]:
    return {
        "accurate_dice": MOST_ACCURATE_DICE,
        "advance": signed(ADVANCE),
        "aim": _modifiers({"half": HALF_AIM, "full": FULL_AIM}),
        "bleeding_out": BLEEDING_OUT,
        "burst_jam": jams_from(_gun(), Mode.FULL_AUTO),
        "cap": CAP,
        "covers": ", ".join(map(str, COVERS)),
        "fatigue": signed(FATIGUE),
        "furthest": FURTHEST,
        "grades": " · ".join(f"{_.name(grade)} {signed(modifier)}" for grade, modifier in GRADES.items()),
        "jam": jams_from(_gun(), Mode.STANDARD),
        "jam_with": {quality: jams_from(_gun(quality), Mode.STANDARD) for quality in Quality},
        "last_row": LAST_ROW,
        "locations": _locations(_),
        "mode": _modifiers(MODES),
        "mono_pen": signed(_gun().mono().pen),
        "outnumbering": _modifiers(OUTNUMBERING),
        "pace": {pace: strides for pace, (_cost, strides) in PACES.items()} | {"charge": CHARGE},
        "parry": _modifiers({quality: _gun(quality).parry_bonus for quality in Quality}),
        "penalty": _modifiers({condition: by for condition, (by, _tests) in PENALTIES.items()}),
        "point_blank": POINT_BLANK,
        "power_field": POWER_FIELD_CHANCE,
        "range": _modifiers(RANGES),
        **powers.figures(),
        "ribs_kill": RIBS_KILL,
        "trait": {key: _modifiers(row.bonuses) for key, row in CREATURE_TRAITS.items()},
        "sanity_price": SANITY_PRICE,
        "seconds": SECONDS_A_ROUND,
        "sizes": " · ".join(f"{_.name(size)} {signed(modifier)}" for size, modifier in SIZES.items()),
    }


def _reload(_: Words, halves: int) -> str:
    count, action = (halves, "half") if halves % FULL else (halves // FULL, "full_action")
    return _.name(action) if count == 1 else f"{count} × {_.name(action)}"


def _handling(_: Words, weapon: Weapon) -> list[Line]:
    if weapon.kind in (Arms.MELEE, Arms.THROWN):
        return [line(_, weapon.kind)]
    return [
        line(_, "shooting", metres=weapon.metres, rate=rate_of_fire(weapon)),
        line(_, "loading", clip=weapon.clip, reload=_reload(_, weapon.reload)),
    ]


def weapon_lines(_: Words, weapon: Weapon) -> list[Line]:
    # The rate of fire has a line of its own, with its name.
    damage = profile(_, replace(weapon, rate=(0, 0, 0)))
    qualities = [line(_, "qualities", names=", ".join(map(_.name, weapon.qualities)))] if weapon.qualities else []
    return [dotted(_.title(weapon.kind), damage), *_handling(_, weapon), *qualities]


def _armour(_: Words, armour: Armour) -> list[Line]:
    return [
        line(_, "points", points=armour.points),
        line(_, "covers", parts=", ".join(line(_, part) for part in armour.covers)),
        *([line(_, "primitive_armour")] if armour.primitive else []),
    ]


def _gear(_: Words, key: str) -> list[Line]:
    if key in WEAPONS:
        return weapon_lines(_, WEAPONS[key])
    return _armour(_, ARMOUR[key]) if key in ARMOUR else []


def describe(_: Words, key: str) -> list[Line]:
    return [*_gear(_, key), *powers.describe(_, key), *text(_, key, _figures(_))]

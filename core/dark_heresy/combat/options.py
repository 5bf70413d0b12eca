"""The ways to make an attack, and the target number that they add up to."""

from enum import StrEnum, auto
from typing import Literal

from core.dark_heresy.checks.d100 import target_number, unstacked_terms
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Arms, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Footing
from core.dark_heresy.sheet.traits import SIZES
from core.fight.revisions import Since
from core.fight.state import UNSEEN
from core.fight.sums import Sum
from core.value import Modifier, Value


class Mode(StrEnum):
    STANDARD = auto()
    SEMI_AUTO = auto()
    FULL_AUTO = auto()
    SUPPRESS = auto()
    CHARGE = auto()
    ALL_OUT = auto()
    GUARDED = auto()
    MULTIPLE = auto()
    TWO_WEAPONS = auto()


class Range(StrEnum):
    POINT_BLANK = auto()
    SHORT = auto()
    NORMAL = auto()
    LONG = auto()
    EXTREME = auto()


Outnumbering = Literal["two_to_one", "three_to_one"]

MODES = {
    Mode.STANDARD: 0,
    Mode.SEMI_AUTO: 10,
    Mode.FULL_AUTO: 20,
    Mode.SUPPRESS: -20,
    Mode.CHARGE: 10,
    Mode.ALL_OUT: 20,
    Mode.GUARDED: -10,
    Mode.MULTIPLE: 0,
    Mode.TWO_WEAPONS: -20,
}
RANGES = {Range.POINT_BLANK: 30, Range.SHORT: 10, Range.NORMAL: 0, Range.LONG: -10, Range.EXTREME: -30}
OUTNUMBERING = {None: 0, "two_to_one": 10, "three_to_one": 20}
BURSTS = (Mode.SEMI_AUTO, Mode.FULL_AUTO, Mode.SUPPRESS)
MELEE_MODES = (Mode.STANDARD, Mode.CHARGE, Mode.ALL_OUT, Mode.GUARDED, Mode.MULTIPLE, Mode.TWO_WEAPONS)


class Options(Value):
    mode: Mode = Mode.STANDARD
    range: Range = Range.NORMAL
    called: Location | None = None
    modifier: Modifier = 0
    # Spend the turn's spare Half action, if there is one, on Aim.
    aim: bool = False
    # Spend a Fate point on one more degree, if the attack hits.
    fate: bool = False
    outnumbering: Outnumbering | None = None
    into_melee: bool = False
    light: Literal["fog", "darkness"] | None = None

    @property
    def far(self) -> bool:
        return self.range in (Range.LONG, Range.EXTREME)


def rate(weapon: Weapon, mode: Mode) -> int:
    """The rounds that this mode fires; 0 if the weapon lacks it."""
    single, short, long = weapon.rate
    if mode in BURSTS:
        return short if mode is Mode.SEMI_AUTO else long
    return single if mode in (Mode.STANDARD, Mode.TWO_WEAPONS) else 0


def blind(who: Fighter) -> bool:
    return who.has("blinded") or any(injury.kind == "blind" for injury in who.sheet.injuries)


def _darkness(by: Fighter, options: Options, penalty: int) -> list[tuple[str, int]]:
    penalty *= options.light == "darkness"
    return [("darkness", penalty), ("dark_sight", -penalty * by.sheet.ignores(Hazard.DARKNESS))]


def _prone_term(target: Fighter) -> str:
    return UNSEEN if target.sheet.hides("prone") else "target_prone"


def _in_melee(by: Fighter, target: Fighter, weapon: Weapon, options: Options, revision: int) -> list[tuple[str, int]]:
    footing = target.sheet.stance.footing
    return [
        (options.outnumbering or "", OUTNUMBERING[options.outnumbering]),
        *_darkness(by, options, -20),
        ("target_armed", -20 * (revision >= Since.ARMED_TARGETS and weapon.id == "unarmed" and target.sheet.armed)),
        ("defensive", -10 * weapon.has(Quality.DEFENSIVE)),
        (by.known_as("prone"), -10 * by.has("prone")),
        ("blinded", -30 * blind(by)),
        ("target_grappling", 20 * target.grappling),
        (_prone_term(target), 10 * target.has("prone")),
        ("target_running", 20 * (footing is Footing.RUNNING)),
        ("defensive_stance", -20 * (footing is Footing.DEFENSIVE_STANCE)),
    ]


def _shooting(by: Fighter, target: Fighter, weapon: Weapon, options: Options, revision: int) -> list[tuple[str, int]]:
    return [
        (options.range, 0 if options.far and "marksman" in by.sheet.talents else RANGES[options.range]),
        ("into_melee", -20 * options.into_melee),
        ("fog", -20 * (options.light == "fog")),
        *_darkness(by, options, -30),
        (by.known_as("prone"), -10 * (revision >= Since.PRONE_SHOOTERS and by.has("prone"))),
        ("unbraced", -30 * (weapon.kind is Arms.HEAVY and not by.sheet.stance.braced)),
        ("pinned", -20 * by.has("pinned")),
        (_prone_term(target), -10 * (target.has("prone") and options.range is not Range.POINT_BLANK)),
        ("target_running", -20 * (target.sheet.stance.footing is Footing.RUNNING)),
    ]


def attack_number(by: Fighter, target: Fighter, weapon: Weapon, options: Options, aim: int, revision: int) -> Sum:
    talents = by.sheet.talents
    berserk = options.mode is Mode.CHARGE and "berserk_charge" in talents
    deadeye = not weapon.melee and "deadeye_shot" in talents
    theirs = unstacked_terms(target, "attacked", *(() if weapon.melee else ("shot_at",)))
    return target_number(
        by,
        "weapon_skill" if weapon.melee else "ballistic_skill",
        (options.mode, 20 if berserk else MODES[options.mode]),
        ("aim", 0 if weapon.has(Quality.INACCURATE) else aim),
        ("accurate", 10 * (aim > 0 and weapon.has(Quality.ACCURATE))),
        ("called", (-10 if deadeye else -20) * bool(options.called)),
        *(_in_melee if weapon.melee else _shooting)(by, target, weapon, options, revision),
        ("size", SIZES[target.sheet.size]),
        ("target_surprised", 30 * target.has("surprised")),
        ("target_stunned", 20 * target.has("stunned")),
        *((term.key, term.value) for term in theirs),
        ("modifier", options.modifier),
        also=("attack", "melee" if weapon.melee else "ranged"),
    )

"""Metres as bands of range, and who stands near enough to be hit as well."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache

from core.dark_heresy.combat import melee
from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.options import BURSTS, Mode, Range
from core.dark_heresy.combat.turn import Scene
from core.dark_heresy.sheet.gear import Arms, Quality, Weapon
from core.dark_heresy.sheet.sheet import ChosenRange, Fighter, Sheet
from core.fight.distance import REACH, NoWay, apart, gap
from core.fight.revisions import Since
from core.refusal import Refusal, require

POINT_BLANK = 3
# Metres for each point of Strength Bonus.
THROW = 3
# In multiples of the weapon's range.
FURTHEST = 4
# How far from its first target a burst spreads.
BURST = 3
# With distances, these stand in for a range or a radius that was never given. The radius is a frag grenade's.
USUAL_RANGES = {Arms.PISTOL: 30, Arms.BASIC: 100, Arms.HEAVY: 120}
USUAL_FLAME = 20
USUAL_RADIUS = 4
# It stands in for the range of an NPC's throw where the table is told metres, which would give its Strength away.
USUAL_THROW = 3 * THROW


class NoReach(Enum):
    TOO_FAR = auto()
    TOO_SCATTERED = auto()
    UNKNOWN = auto()


def _range(sheet: Sheet, weapon: Weapon) -> int:
    return weapon.metres or (max(THROW * sheet.bonus("strength"), 1) if weapon.kind is Arms.THROWN else 0)


@lru_cache(maxsize=256)
def _bands(reach: int, flame: bool) -> Mapping[Range, range]:
    if flame:
        return {Range.NORMAL: range(reach + 1)}
    stops = (POINT_BLANK + 1, (reach + 1) // 2, 2 * reach + 1, 3 * reach, FURTHEST * reach + 1)
    covered, start = {}, 0
    for band, stop in zip(Range, stops, strict=True):
        if stop > start:
            covered[band], start = range(start, stop), stop
    return covered


def bands(sheet: Sheet, weapon: Weapon) -> Mapping[Range, range]:
    """The metres that each band covers. A gun whose range was never given has none."""
    if weapon.melee:
        return {Range.NORMAL: range(POINT_BLANK + 1)}
    reach = _range(sheet, weapon)
    return _bands(reach, weapon.has(Quality.FLAME)) if reach else {}


def _band_at(sheet: Sheet, weapon: Weapon, metres: int) -> Range | None:
    flame = weapon.has(Quality.FLAME)
    reach = _range(sheet, weapon) or (USUAL_FLAME if flame else USUAL_RANGES[weapon.kind])
    for each, covered in _bands(reach, flame).items():
        if metres in covered:
            return each
    return None


def band(by: Fighter, target: Fighter, weapon: Weapon) -> Range | None:
    """The band of a shot or throw in a fight with distances, or None if it cannot be made."""
    if by.sheet.stance.melee:
        return Range.NORMAL if weapon.kind is Arms.PISTOL and not gap(by, target) else None
    return _band_at(by.sheet, weapon, apart(by, target))


def require_band(by: Fighter, target: Fighter, weapon: Weapon) -> Range:
    if found := band(by, target, weapon):
        return found
    melee.require_unengaged(by, target)
    require(not by.sheet.stance.melee, melee.NoRoom.NOT_IN_MELEE, key=weapon.id)
    raise Refusal(NoWay.BEYOND_RANGE, name=target.name, metres=apart(by, target), key=weapon.id)


def into_melee(by: Fighter, target: Fighter) -> bool:
    return bool(target.sheet.stance.melee) and not by.sheet.stance.melee


def radius(weapon: Weapon) -> int:
    return (weapon.radius or USUAL_RADIUS) if weapon.has(Quality.BLAST) and not weapon.melee else 0


def in_the_blast(fight: Fight, target: Fighter, weapon: Weapon) -> tuple[str, ...]:
    """Everyone else within the radius, the thrower too."""
    others = (each for each in fight.combatants if each.id != target.id and not each.sheet.dead and not each.fled)
    return tuple(each.name for each in others if apart(each, target) <= radius(weapon))


def require_near(by: Fighter, first: Fighter, further: Fighter, weapon: Weapon, mode: Mode) -> None:
    """Refuses a further target whom the attack on the first cannot hit. A flame hits all along its range."""
    if not radius(weapon):
        melee.require_unengaged(by, further)
    if weapon.has(Quality.FLAME) and not weapon.melee and not radius(weapon):
        require_band(by, further, weapon)
        return
    limit, metres = max(radius(weapon), BURST if mode in BURSTS else REACH), apart(first, further)
    require(metres <= limit, NoReach.TOO_SCATTERED, name=further.name, other=first.name, metres=metres, limit=limit)


def is_chosen(fight: Fight, by: Fighter, target: Fighter) -> bool:
    """Whether a range that was chosen earlier holds for a shot between these two."""
    if fight.revision < Since.RANGE_IS_BETWEEN_TWO:
        return by.at is None and by.last_attack is not None
    return target.id in by.sheet.stance.ranges


def preset(fight: Fight, by: Fighter, target: Fighter, weapon: Weapon) -> Range:
    """With no distances, the band that follows from the range last chosen between these two."""
    if weapon.melee or not is_chosen(fight, by, target):
        return Range.NORMAL
    if by.last_attack and fight.revision < Since.RANGE_IS_BETWEEN_TWO:
        return Range(str(by.last_attack.options["range"]))
    chosen = by.sheet.stance.ranges[target.id]
    return (_band_at(by.sheet, weapon, chosen.metres) or Range.EXTREME) if chosen.typed else Range(chosen.band)


def remember(scene: Scene, by: Fighter, target: Fighter, weapon: Weapon, band: Range, typed: int | None) -> None:
    """Note the range of a shot in a fight with no distances. Normal range, unless its metres were typed, says none."""
    if scene.fight.revision < Since.RANGE_IS_BETWEEN_TWO:
        return
    if typed is None and band is preset(scene.fight, by, target, weapon):
        return
    covered = bands(by.sheet, weapon).get(band, range(0))
    if typed is not None and typed in covered:
        chosen = ChosenRange(band, typed, typed=True)
    elif band is not Range.NORMAL:
        if by.npc and weapon.kind is Arms.THROWN:
            covered = _bands(USUAL_THROW, False).get(band, range(0))
        chosen = ChosenRange(band, covered.start, typed=False)
    else:
        chosen = None
    for one, other in (by, target), (target, by):
        rest = {id_: each for id_, each in scene.now(one).sheet.stance.ranges.items() if id_ != other.id}
        scene.restance(one, ranges=rest | ({other.id: chosen} if chosen else {}))

"""Ammunition, jams and overheating, and the actions that put a gun right."""

from enum import Enum, auto

from core.dark_heresy.checks.d100 import attempt
from core.dark_heresy.combat.damage import land
from core.dark_heresy.combat.decisions import Blow
from core.dark_heresy.combat.options import BURSTS, Mode, rate
from core.dark_heresy.combat.turn import Scene, able, roll, take_action
from core.dark_heresy.combat.wounds import destroy_weapon
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.gear import FULL, Arms, Harm, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter
from core.fight.contract import Step
from core.fight.events import Who
from core.refusal import Why, require

_VENTED_PLASMA = Weapon("overheats", Arms.PISTOL, 1, 10, 2, Harm.ENERGY)


class NoShot(Enum):
    COOLING = auto()
    DROPPED = auto()
    EMPTY = auto()
    JAMMED = auto()


def at_hand(who: Fighter, key: str) -> Weapon:
    require(key in who.sheet.arsenal, Why.NOT_CARRIED, name=who.name, key=key)
    require(key not in who.sheet.stance.dropped, NoShot.DROPPED, key=key)
    return who.sheet.arsenal[key]


def require_ready(who: Fighter, weapon: Weapon, round_: int) -> None:
    require(weapon.id not in who.sheet.jammed, NoShot.JAMMED, key=weapon.id)
    require(who.sheet.rounds(weapon), NoShot.EMPTY, key=weapon.id)
    require(who.sheet.stance.cooling.get(weapon.id, 0) <= round_, NoShot.COOLING, key=weapon.id)


def rounds_fired(who: Fighter, weapon: Weapon, mode: Mode) -> int:
    return min(rate(weapon, mode), who.sheet.rounds(weapon))


def jams_from(weapon: Weapon, mode: Mode) -> int:
    if weapon.melee:
        return 101
    if weapon.has(Quality.UNRELIABLE) or weapon.has(Quality.OVERHEATS):
        return 91
    return 94 if mode in BURSTS else 96


def _cool(scene: Scene, who: Fighter, weapon: Weapon, idle_rounds: int) -> None:
    cooling = scene.now(who).sheet.stance.cooling
    scene.restance(who, cooling={**cooling, weapon.id: scene.fight.round + idle_rounds + 1})


def fire(scene: Scene, who: Fighter, weapon: Weapon, rounds: int) -> None:
    sheet = scene.now(who).sheet
    scene.write(who, sheet.loaded(weapon, sheet.rounds(weapon) - rounds))
    if weapon.has(Quality.RECHARGE):
        _cool(scene, who, weapon, 1)


def misfire(scene: Scene, who: Fighter, weapon: Weapon) -> None:
    if weapon.kind is Arms.THROWN:
        scene.notice(Deed.DUD, who, key=weapon.id)
    elif weapon.has(Quality.OVERHEATS):
        _overheat(scene, who, weapon)
    elif weapon.has(Quality.RELIABLE) and roll(scene, "reliable", "reliable", 1, 10) < 10:
        scene.notice(Deed.MISFIRED, who, key=weapon.id)
    else:
        scene.amend(who, jammed=(*scene.now(who).sheet.jammed, weapon.id))
        scene.notice(Deed.JAMMED, who, key=weapon.id)


def _overheat(scene: Scene, who: Fighter, weapon: Weapon) -> None:
    face = roll(scene, "overheat", "overheats", 1, 10)
    if face >= 9:
        destroy_weapon(scene, who, weapon.id)
        land(scene, who, Blow(Who.of(who), who.id, weapon, (Location.RIGHT_ARM,)))
        return
    idle = roll(scene, "overheat", "", 1, 10)
    _cool(scene, who, weapon, idle)
    scene.notice(Deed.OVERHEATED, who, idle, weapon.id)
    if face >= 6:
        land(scene, who, Blow(Who.of(who), who.id, _VENTED_PLASMA, (Location.RIGHT_ARM,)))


class Reload(Step):
    """Takes as much of the turn as it needs. A longer one goes on next turn."""

    do = "reload"
    by: str
    weapon: str

    def play(self, scene: Scene) -> None:
        who = able(scene.fight, self.by)
        weapon, sheet = at_hand(who, self.weapon), who.sheet
        require(weapon.reload and sheet.rounds(weapon) < weapon.clip, Why.NOTHING_TO_CHANGE)
        require(weapon.id not in sheet.jammed, NoShot.JAMMED, key=weapon.id)
        progress = dict(sheet.stance.reloading)
        done = progress.pop(weapon.id, 0)
        needed = max(((weapon.reload + 1) // 2 if "rapid_reload" in sheet.talents else weapon.reload) - done, 1)
        spent = min(needed, max(sheet.stance.halves, 1))
        take_action(scene, self.by, self.do, spent)
        if spent < needed:
            scene.restance(who, reloading={**progress, weapon.id: done + spent})
            scene.notice(Deed.RELOADING, who, needed - spent, weapon.id)
        else:
            scene.write(who, scene.restance(who, reloading=progress).sheet.loaded(weapon, weapon.clip))
            scene.notice(Deed.RELOADED, who, key=weapon.id)


class ClearJam(Step):
    do = "clear_jam"
    by: str
    weapon: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL)
        weapon = at_hand(who, self.weapon)
        require(weapon.id in who.sheet.jammed, Why.NOTHING_TO_CHANGE)
        if attempt(scene, who, "ballistic_skill", action=self.do):
            cleared = scene.amend(who, jammed=tuple(each for each in who.sheet.jammed if each != weapon.id))
            scene.write(who, cleared.sheet.loaded(weapon, 0))
            scene.notice(Deed.CLEARED_JAM, who, key=weapon.id)

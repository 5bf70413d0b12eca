"""Moving and taking up a position. The bot counts metres and keeps no map."""

from typing import Literal

from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.turn import NoAction, Scene, take_action
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.gear import FULL, HALF, Arms
from core.dark_heresy.sheet.sheet import COVERS, Fighter, Footing, Sheet
from core.dark_heresy.sheet.traits import SIZES
from core.fight.contract import Step
from core.fight.moving import Moving
from core.fight.revisions import REVISION, Since
from core.refusal import Why, require

# Each pace's cost, and its metres for each point of Agility Bonus.
PACES = {"half": (HALF, 1), "full": (FULL, 2), "run": (FULL, 6), "disengage": (FULL, 1)}
CHARGE = 3


def stride(sheet: Sheet, revision: int = REVISION) -> int:
    """Size changes movement, but never to a standstill. Unnatural Agility does not raise it."""
    bonus = sheet["agility"] // 10
    return max(bonus + SIZES[sheet.size] // 10, min(bonus, 1)) if revision >= Since.SIZE_CHANGES_MOVEMENT else bonus


def paces(fight: Fight, who: Fighter) -> dict[str, int]:
    one, slowed = stride(who.sheet, fight.revision), 2 if who.has("slowed") else 1
    return {
        pace: strides * one // slowed * (cost <= who.sheet.stance.halves) for pace, (cost, strides) in PACES.items()
    }


def leave_position(scene: Scene, who: Fighter) -> None:
    scene.amend(scene.restance(who, braced=False), cover=0)


class MoveAction(Moving):
    pace: Literal["half", "full", "run", "disengage"]

    def play(self, scene: Scene) -> None:
        cost, strides = PACES[self.pace]
        who = take_action(scene, self.by, self.do, cost)
        who.require_free_of("prone", NoAction.PRONE)
        metres = strides * stride(who.sheet, scene.fight.revision) // (2 if who.has("slowed") else 1)
        leave_position(scene, who)
        scene.restance(who, metres=who.sheet.stance.metres + metres)
        if self.pace == "run":
            scene.restance(who, footing=Footing.RUNNING)
        scene.notice({"run": Deed.RAN, "disengage": Deed.DISENGAGED}.get(self.pace, Deed.MOVED), who, metres)


class Stand(Step):
    do = "stand"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL if scene.fight.named(self.by).has("knocked_flat") else HALF)
        require(who.has("prone"), Why.NOTHING_TO_CHANGE)
        scene.put(who.without("knocked_flat"))
        scene.relieve(who, "prone")


class Brace(Step):
    do = "brace"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        heavy = any(weapon.kind is Arms.HEAVY for weapon in who.sheet.weapons)
        require(heavy and not who.sheet.stance.braced, Why.NOTHING_TO_CHANGE)
        scene.restance(who, braced=True)
        scene.notice(Deed.BRACED, who)


def _cover(scene: Scene, who: Fighter, cover: int) -> None:
    require(cover in (0, *COVERS), Why.BAD_OPTION, key="cover")
    require(who.sheet.cover != cover, Why.NOTHING_TO_CHANGE)
    scene.amend(who, cover=cover)
    scene.notice(Deed.TOOK_COVER if cover else Deed.LEFT_COVER, who, cover)


class TakeCover(Step):
    do = "take_cover"
    by: str
    cover: int

    def play(self, scene: Scene) -> None:
        _cover(scene, take_action(scene, self.by, self.do, HALF), self.cover)


class SetCover(Step):
    do = "set_cover"
    who: str
    cover: int

    def play(self, scene: Scene) -> None:
        _cover(scene, scene.fight.named(self.who), self.cover)

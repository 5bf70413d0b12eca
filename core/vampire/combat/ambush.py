"""The ambush check, and the free attacks that follow a failed one."""

from enum import Enum, auto

from core.fight.contract import Step
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.combat.attack import notices
from core.vampire.combat.turn import Scene
from core.vampire.events import Deed
from core.vampire.sheet.sheet import Fight, FreeAttack, Status


class NoAmbush(Enum):
    NEEDS_TWO_SIDES = auto()


class Ambush(Step):
    do = "ambush"
    by: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()

    def play(self, scene: Scene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        ambushers = [scene.fight.named(name) for name in self.by]
        targets = [scene.fight.named(name) for name in self.targets]
        named_once = len({*self.by, *self.targets}) == len(ambushers) + len(targets)
        require(ambushers and targets and named_once, NoAmbush.NEEDS_TWO_SIDES)
        scene.fight = replace(scene.fight, opened=True)
        scene.notice(Deed.AMBUSHED, ambushers[0], other=", ".join(self.by))
        unaware = tuple(target.id for target in targets if not notices(scene, target))
        for ambusher in ambushers:
            scene.ask(FreeAttack(ambusher.id, unaware))


def can_be_made(fight: Fight, free_attack: FreeAttack) -> bool:
    by = fight[free_attack.who]
    able = by.sheet.status is Status.ACTIVE and not by.has("bound", "stunned") and not (by.fled or by.away)
    return able and any(
        who.id in free_attack.unaware and who.sheet.status is not Status.DEAD and not who.fled
        for who in fight.combatants
    )

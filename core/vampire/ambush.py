"""The ambush check, and the free attacks that follow a failed one."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.fight.contract import Step
from core.fight.events import Who
from core.fight.sums import effect_terms, open_terms
from core.refusal import Why, require
from core.vampire.attack import roll_pool
from core.vampire.events import AmbushChecked, Deed
from core.vampire.sheet import Fight, Fighter, FreeAttack, Status
from core.vampire.turn import Scene, wound_penalty


class NoAmbush(Enum):
    NEEDS_TWO_SIDES = auto()


@dataclass(frozen=True)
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
        unaware = tuple(target.id for target in targets if not _notices(scene, target))
        for ambusher in ambushers:
            scene.ask(FreeAttack(ambusher.id, unaware))


def _notices(scene: Scene, who: Fighter) -> bool:
    sheet = who.sheet
    if sheet.status is not Status.ACTIVE and scene.fight.revision > 1:
        scene.tell(AmbushChecked(Who.of(who), False, (), None))
        return False
    own = open_terms(("wits", sheet["wits"]), ("courage", sheet["courage"]), ("wounds", -wound_penalty(who)))
    pool = own + effect_terms(who)
    roll = roll_pool(scene, f"notice:{who.name}", pool)
    scene.tell(AmbushChecked(Who.of(who), roll.successes > 0, pool, roll))
    return roll.successes > 0


def can_be_made(fight: Fight, free_attack: FreeAttack) -> bool:
    by = fight[free_attack.who]
    able = by.sheet.status is Status.ACTIVE and not by.has("bound", "stunned") and not (by.fled or by.away)
    return able and any(
        who.id in free_attack.unaware and who.sheet.status is not Status.DEAD and not who.fled
        for who in fight.combatants
    )

"""Cover, taken with an action or given by the GM."""

from core.fight.contract import Step
from core.fight.grappling import require_free
from core.refusal import Why, require
from core.vampire.combat.turn import Scene, take_action
from core.vampire.events import Deed
from core.vampire.sheet.sheet import Cover, Fighter


def _cover(scene: Scene, who: Fighter, cover: int) -> None:
    require(who.sheet.cover != cover, Why.NOTHING_TO_CHANGE)
    scene.amend(who, cover=cover)
    scene.notice(Deed.TOOK_COVER if cover else Deed.LEFT_COVER, who, cover)


class TakeCover(Step):
    do = "take_cover"
    by: str
    cover: Cover

    def play(self, scene: Scene) -> None:
        require_free(scene.fight.named(self.by))
        _cover(scene, take_action(scene, self.by), self.cover)


class SetCover(Step):
    do = "set_cover"
    who: str
    cover: Cover

    def play(self, scene: Scene) -> None:
        _cover(scene, scene.fight.named(self.who), self.cover)

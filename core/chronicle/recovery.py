"""Recover: what a sheet's owner can do for it between fights."""

from core.fight.contract import Step
from core.fight.events import SheetEvent, Who
from core.fight.scene import AnyScene
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import Change


class Recovered(SheetEvent):
    path: tuple[str | int, ...]
    changes: tuple[Change, ...]


class TakeCare(Step):
    do = "take_care"
    who: str
    path: tuple[str | int, ...]
    # Which of those with this path, from 0: two injuries may be of one kind.
    index: int = 0

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        alike = [care for care in scene.rules.downtime.care(who.sheet) if care.path == self.path]
        require(0 <= self.index < len(alike), Why.NOTHING_TO_CHANGE)
        sheet = alike[self.index].sheet
        scene.write(who, sheet)
        # What lasts only for a fight, such as being out of it after burning Fate, is not kept between fights.
        changes = scene.rules.form.changes(who.sheet, replace(sheet, stance=who.sheet.stance))
        scene.tell(Recovered(Who.of(who), self.path, changes))

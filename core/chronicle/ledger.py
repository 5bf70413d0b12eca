"""Spending and regaining points: blood, Willpower, Fate."""

from typing import Self

from core.fight.contract import Step
from core.fight.events import Event, Who
from core.fight.scene import AnyScene
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import Change


class PointsChanged(Event):
    who: Who
    points: str
    # Players are not told an NPC's.
    old: int | None
    new: int | None
    reason: str = ""
    # Given only if the points have changed it, as the last of a vampire's blood does.
    state: Change | None = None

    def public(self) -> Self:
        return replace(self, old=None, new=None) if self.who.npc else self


class ChangePoints(Step):
    """Change how many points are left. The rating stays as it is."""

    do = "change_points"
    who: str
    points: str
    amount: int
    # The amount is what will be left, not what is added.
    exactly: bool = False
    reason: str = ""

    def play(self, scene: AnyScene) -> None:
        form, who = scene.rules.form, scene.fight.named(self.who)
        require(self.points in form.points, Why.BAD_OPTION, key=self.points)
        require(scene.rules.alive(who.sheet), Why.CANNOT_ACT, name=who.name)
        old, most = form.points_left(who.sheet, self.points)
        new = self.amount + (0 if self.exactly else old)
        require(0 <= new <= most, Why.PAST_A_BOUND, name=who.name, key=self.points, left=old, most=most)
        require(new != old, Why.NOTHING_TO_CHANGE)
        sheet = form.with_points(who.sheet, self.points, new)
        scene.write(who, sheet)
        scene.tell(PointsChanged(Who.of(who), self.points, old, new, self.reason, form.state_change(who.sheet, sheet)))

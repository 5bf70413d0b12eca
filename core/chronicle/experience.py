"""Giving XP, and spending it."""

from typing import Self

from core.chronicle.ledger import PointsChanged
from core.fight.contract import Step
from core.fight.events import SheetEvent, Who
from core.fight.scene import AnyScene
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.form import Change
from core.sheet.sheet import MAX_XP


class Improved(SheetEvent):
    change: Change
    price: int
    left: int
    # Given only if it has just been reached.
    rank: int | None = None
    unrevealed: int = 0

    def as_known(self) -> Self:
        return replace(self, change=self.change.less(self.unrevealed))


class AwardXp(Step):
    """A negative amount corrects an earlier award."""

    do = "award_xp"
    who: str
    amount: int
    reason: str = ""

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        old, new = who.sheet.xp, who.sheet.xp + self.amount
        require(self.amount, Why.NOTHING_TO_CHANGE)
        require(new >= 0, Why.TOO_LITTLE_XP, name=who.name, left=old, needed=-self.amount)
        scene.write(who, scene.rules.form.set(who.sheet, "xp", new))
        scene.tell(PointsChanged(Who.of(who), "xp", old, new, self.reason))


class Improve(Step):
    """Buy the next step of a trait."""

    do = "improve"
    who: str
    trait: str
    # Only for what the rules put no price on.
    price: int | None = None

    def play(self, scene: AnyScene) -> None:
        experience, who = scene.rules.experience, scene.fight.named(self.who)
        sheet = who.sheet
        require(scene.rules.alive(sheet), Why.CANNOT_ACT, name=who.name)
        offer = next((each for each in experience.offers(sheet) if each.change.key == self.trait), None)
        price = (offer.price or self.price) if offer else None
        if offer is None or price is None or self.price not in (None, price):
            raise Refusal(Why.BAD_OPTION, key=self.trait)
        require(price > 0, Why.OUT_OF_RANGE, key="xp", low=1, high=MAX_XP)
        require(price <= sheet.xp, Why.TOO_LITTLE_XP, name=who.name, left=sheet.xp, needed=price)
        paid = scene.rules.form.set(replace(sheet, xp=sheet.xp - price), "xp_spent", sheet.xp_spent + price)
        scene.write(who, experience.raised(paid, offer))
        rank = experience.rank(paid)
        new_rank = rank if rank != experience.rank(sheet) else None
        scene.tell(Improved(Who.of(who), offer.change, price, paid.xp, new_rank, sheet.unrevealed_in(self.trait)))

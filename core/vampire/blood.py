"""Spending blood."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.fight.contract import Step
from core.fight.rulings import Amount
from core.refusal import require
from core.vampire.events import Deed
from core.vampire.turn import Scene, change_health, take_action


class NoBlood(Enum):
    NOT_ENOUGH = auto()
    OVER_TURN_LIMIT = auto()
    TOO_FEW_WOUNDS = auto()


@dataclass(frozen=True)
class Heal(Step):
    do = "heal"
    by: str
    levels: Amount

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, while_incapacitated=True)
        sheet = who.sheet
        require(self.levels <= sheet.blood, NoBlood.NOT_ENOUGH)
        require(self.levels <= sheet.limits.per_turn, NoBlood.OVER_TURN_LIMIT, limit=sheet.limits.per_turn)
        require(self.levels <= sheet.damage.bashing + sheet.damage.lethal, NoBlood.TOO_FEW_WOUNDS)
        scene.notice(Deed.HEALED, who, self.levels)
        healed = replace(sheet, blood=sheet.blood - self.levels, damage=sheet.damage.healed(self.levels))
        change_health(scene, who, healed)

"""The steps in their order, and what each accepts."""

from core.dark_heresy.creation import parts
from core.dark_heresy.creation.acolyte import (
    ADVANCES,
    CAREER,
    FORTUNE,
    KIT,
    MINOR_POWERS,
    SCORES,
    WORLD,
    acolyte,
    chosen,
)
from core.dark_heresy.creation.excess import excess
from core.dark_heresy.sheet.sheet import Sheet
from core.dice.source import Dice
from core.refusal import Why, require
from core.sheet.creation import Creation, CreationStep, Draft

_PARTS = {
    WORLD: parts.World(),
    CAREER: parts.Career(),
    KIT: parts.Kit(),
    SCORES: parts.Scores(),
    FORTUNE: parts.Fortune(),
    MINOR_POWERS: parts.MinorPowers(),
    ADVANCES: parts.Advances(),
}


class DarkHeresyCreation(Creation[Sheet]):
    sheet = staticmethod(acolyte)
    over = staticmethod(excess)

    def steps(self, draft: Draft) -> list[str]:
        return [step for step in _PARTS if step != MINOR_POWERS or chosen(draft, CAREER) == "psyker"]

    def stage(self, draft: Draft, step: str) -> CreationStep:
        require(step in self.steps(draft), Why.BAD_OPTION, key=step)
        return _PARTS[step].stage(draft)

    def take(self, draft: Draft, step: str, key: str, dice: Dice) -> Draft:
        require(any(option.key == key for option in self.stage(draft, step).options), Why.BAD_OPTION, key=key)
        return parts.without_spare_powers(_PARTS[step].take(draft, key, dice))

    def drop(self, draft: Draft, step: str, key: str) -> Draft:
        stage = self.stage(draft, step)
        require(stage.refunds and any(each.key == key and each.taken for each in stage.options), Why.NOTHING_TO_CHANGE)
        return _PARTS[step].drop(draft, key)

    def fill(self, draft: Draft, step: str, dice: Dice) -> Draft:
        return draft if self.stage(draft, step).settled else parts.without_spare_powers(_PARTS[step].fill(draft, dice))

"""The steps in their order, and what each accepts."""

from core.dark_heresy.creation import acolyte, parts
from core.dark_heresy.creation.excess import excess
from core.dark_heresy.sheet.sheet import Sheet
from core.dice.source import Dice
from core.refusal import Why, require
from core.sheet.creation import Creation, CreationStep, Draft

_PARTS = {
    acolyte.WORLD: parts.World(),
    acolyte.CAREER: parts.Career(),
    acolyte.KIT: parts.Kit(),
    acolyte.SCORES: parts.Scores(),
    acolyte.FORTUNE: parts.Fortune(),
    acolyte.MINOR_POWERS: parts.MinorPowers(),
    acolyte.ADVANCES: parts.Advances(),
}


class DarkHeresyCreation(Creation[Sheet]):
    sheet = staticmethod(acolyte.acolyte)
    over = staticmethod(excess)

    def steps(self, draft: Draft) -> list[str]:
        psyker = acolyte.chosen(draft, acolyte.CAREER) == "psyker"
        return [step for step in _PARTS if psyker or step != acolyte.MINOR_POWERS]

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

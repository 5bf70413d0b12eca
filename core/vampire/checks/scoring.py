"""Resisted and extended rolls, and chases."""

from collections.abc import Mapping, Sequence

from core.chronicle.checks import Check, CheckResult, Settings
from core.chronicle.scoring import Effort, Efforts, Progress
from core.fight.sums import total
from core.frozen import replace
from core.vampire.checks import checks
from core.vampire.combat.flight import RUNNING, at_their_pace
from core.vampire.sheet.sheet import Fighter, Sheet


class VampireEfforts(Efforts[Sheet]):
    running = RUNNING

    def of(self, who: Fighter, check: Check, result: CheckResult) -> Effort:
        return Effort(result.outcome.score, result.outcome.botch)

    def odds(self, who: Fighter, check: Check, house_rules: Settings) -> Mapping[Effort, float]:
        known = checks.odds(who, check, house_rules)
        size = max(total(known.pool), 0)
        rolled = checks.dice_odds(check, size, known.difficulty)
        sure = check.willpower and size > 0
        odds = {Effort(n + sure): chance - (0 if n else known.botch) for n, chance in rolled.items()}
        return odds | {Effort(0, botch=True): known.botch}

    def pace(self, who: Fighter, result: CheckResult) -> int:
        return at_their_pace(who, result.outcome.score)

    def outcomes(self, progress: Progress, effort: Effort) -> Sequence[Progress]:
        return [replace(progress, left=progress.goal if effort.botch else max(progress.left - effort.successes, 0))]

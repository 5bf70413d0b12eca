"""Opposed tests, chases, extended tests and investigations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from core.chronicle.checks import Check, CheckResult, Settings
from core.chronicle.scoring import Effort, Efforts, Progress
from core.dark_heresy.checks.checks import Checked, DarkHeresyChecks
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS, GRADES
from core.dice.source import ListedDice
from core.frozen import replace
from core.sheet.downtime import DAY

# The hours that each complexity takes. The last takes 1d5 years.
HOURS = {
    "simple_case": (1,),
    "basic_case": (6,),
    "drudging_case": (DAY,),
    "taxing_case": (3 * DAY,),
    "arduous_case": (14 * DAY,),
    "involved_case": (30 * DAY,),
    "labyrinthine_case": tuple(years * 365 * DAY for years in range(1, 6)),
}
_D10 = range(1, 11)
# Degrees of failure.
_DELAYS, _HALTS = 3, 5


class DarkHeresyEfforts(Efforts[Sheet]):
    complexities = MappingProxyType(dict(zip(HOURS, GRADES, strict=True)))
    running = ("agility",)

    def of(self, who: Fighter, check: Check, result: CheckResult) -> Effort:
        assert isinstance(result, Checked)
        if not result.passed:
            return Effort(0, degrees=result.degrees)
        tested = result.terms[0]
        bonus = who.sheet.bonus(tested.key) if tested.key in CHARACTERISTICS else tested.value // 10
        unnatural = who.sheet.unnatural.get(tested.key, 1) if check.traits == (tested.key,) else 1
        degrees = result.degrees + (unnatural if unnatural > 1 else 0)
        answers = 1 + degrees if "interrogation" in check.traits else 0
        return Effort(1, degrees=degrees, unnatural=unnatural > 1, bonus=bonus, roll=result.roll, answers=answers)

    def odds(self, who: Fighter, check: Check, house_rules: Settings) -> Mapping[Effort, float]:
        ways: Counter[Effort] = Counter()
        for face in range(1, 101):
            result, _ = DarkHeresyChecks().roll(who, check, ListedDice({"check": [face]}), house_rules)
            ways[self.of(who, check, result)] += 1
        return {effort: count / 100 for effort, count in ways.items()}

    def pace(self, who: Fighter, result: CheckResult) -> int:
        return 1 + result.outcome.score if result.outcome.passed else 0

    def beginnings(self, complexity: str) -> Sequence[Progress]:
        return [Progress(hours, hours, complexity) for hours in HOURS[complexity]]

    def halts(self, effort: Effort) -> bool:
        return not effort.successes and effort.degrees >= _HALTS

    def outcomes(self, progress: Progress, effort: Effort) -> Sequence[Progress]:
        goal, left, complexity = progress.goal, progress.left, progress.complexity
        if not complexity:
            return [replace(progress, left=max(left - effort.successes, 0))]
        if effort.successes:
            return [Progress(goal, max(left - face - effort.bonus, 0), complexity) for face in _D10]
        if self.halts(effort):
            order = list(HOURS)
            return self.beginnings(order[min(order.index(complexity) + 2, len(order) - 1)])
        return [Progress(goal, left + face, complexity) for face in _D10] if effort.degrees >= _DELAYS else [progress]

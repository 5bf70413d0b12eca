"""An extended action: rolls that add up towards a goal."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated

from pydantic import Field

from core.chronicle.scoring import Effort, Progress
from core.dice.source import Dice
from core.fight.contract import Step
from core.fight.events import Event, Who
from core.fight.scene import AnyScene
from core.refusal import Why, require

MAX_GOAL = 200


class TaskBegun(Event):
    progress: Progress
    comment: str = ""


class TaskAdvanced(Event):
    who: Who
    before: Progress
    after: Progress
    botch: bool = False
    # The die that said how far, if there was one.
    die: int = 0
    # An investigation has met a dead end.
    restarted: bool = False


class TaskClosed(Event):
    """The GM has ended it short of its goal."""

    progress: Progress
    comment: str = ""


def _one_of(outcomes: Sequence[Progress], dice: Dice) -> tuple[Progress, int]:
    if len(outcomes) == 1:
        return outcomes[0], 0
    face = dice.roll("task", len(outcomes))
    return outcomes[face - 1], face


class BeginTask(Step):
    """Begin a task with a goal, or an investigation with a complexity."""

    do = "begin_task"
    goal: Annotated[int, Field(ge=1, le=MAX_GOAL)] = 1
    complexity: str = ""
    comment: str = ""

    def play(self, scene: AnyScene) -> None:
        efforts, progress = scene.rules.efforts, Progress(self.goal, self.goal)
        if self.complexity:
            require(self.complexity in efforts.complexities, Why.BAD_OPTION, key=self.complexity)
            progress, _ = _one_of(efforts.beginnings(self.complexity), scene.dice)
        scene.tell(TaskBegun(progress, self.comment))


class AdvanceTask(Step):
    """Apply a roll's effort to a task. It follows that roll's step."""

    do = "advance_task"
    who: str
    progress: Progress
    effort: Effort

    def play(self, scene: AnyScene) -> None:
        efforts, complexity = scene.rules.efforts, self.progress.complexity
        require(not complexity or complexity in efforts.complexities, Why.BAD_OPTION, key=complexity)
        who = Who.of(scene.fight.named(self.who))
        after, die = _one_of(efforts.outcomes(self.progress, self.effort), scene.dice)
        restarted = bool(complexity) and efforts.halts(self.effort)
        scene.tell(TaskAdvanced(who, self.progress, after, self.effort.botch, die, restarted))


Outcomes = Callable[[Progress, Effort], Sequence[Progress]]


def chances_to_finish(
    outcomes: Outcomes, beginnings: Sequence[Progress], odds: Mapping[str, Mapping[Effort, float]], rolls: int
) -> list[float]:
    """Within one roll, within two, and so on. `odds` are those of one roll, at each complexity."""

    @cache
    def moves(progress: Progress) -> dict[Progress, float]:
        found: defaultdict[Progress, float] = defaultdict(float)
        for effort, chance in odds[progress.complexity].items():
            possible = outcomes(progress, effort)
            for each in possible:
                found[each] += chance / len(possible)
        return found

    going, done, chances = dict.fromkeys(beginnings, 1 / len(beginnings)), 0.0, []
    for _ in range(rolls):
        reached: defaultdict[Progress, float] = defaultdict(float)
        for progress, chance in going.items():
            for after, step in moves(progress).items():
                reached[after] += chance * step
        done += sum(chance for each, chance in reached.items() if not each.left)
        going = {each: chance for each, chance in reached.items() if each.left}
        chances.append(done)
    return chances

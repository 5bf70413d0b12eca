"""What a check is worth against another check, in a chase or towards a long task. Each game says it in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from core.chronicle.checks import Check, CheckResult, Settings
from core.fight.state import Combatant
from core.sheet.sheet import S
from core.value import Value


class Effort(Value):
    """What one check is worth in a contest or a task. Fields that a game does not use stay 0."""

    # A passed test counts as one.
    successes: int
    botch: bool = False
    # Of success, as an opposed test counts them, or of failure.
    degrees: int = 0
    # Some of those degrees come from an Unnatural characteristic.
    unnatural: bool = False
    bonus: int = 0
    roll: int = 0
    # What an interrogator learns by winning.
    answers: int = 0


class Progress(Value):
    """A task's goal and what is left of it: in successes or passes, or for an investigation in hours."""

    goal: int
    left: int
    complexity: str = ""


class Efforts(ABC, Generic[S]):
    # An investigation's complexities, and the grade of difficulty that each gives its tests.
    complexities: Mapping[str, str] = MappingProxyType({})
    # The traits that a chase rolls, unless others are named.
    running: tuple[str, ...]

    @abstractmethod
    def of(self, who: Combatant[S], check: Check, result: CheckResult) -> Effort: ...

    @abstractmethod
    def odds(self, who: Combatant[S], check: Check, house_rules: Settings) -> Mapping[Effort, float]: ...

    @abstractmethod
    def pace(self, who: Combatant[S], result: CheckResult) -> int:
        """What the check is worth in a chase."""

    def beginnings(self, complexity: str) -> Sequence[Progress]:
        """How an investigation may begin: one for each face of the die that decides it."""
        return ()

    def halts(self, effort: Effort) -> bool:
        """Whether the effort makes an investigation begin again."""
        return False

    @abstractmethod
    def outcomes(self, progress: Progress, effort: Effort) -> Sequence[Progress]:
        """Where the effort may leave a task: one for each face of the die that decides it."""

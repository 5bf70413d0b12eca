"""How a game fights for someone who is on Auto."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from core.fight.state import Combatant, D, Fight
from core.sheet.sheet import S

if TYPE_CHECKING:
    from core.fight.contract import Step

T = TypeVar("T")


@lru_cache(maxsize=4096)
def _answers(situation: Hashable) -> list[Any]:
    return []


def remembered(situation: Hashable, work_out: Callable[[], T]) -> T:
    """A forecast meets the same situations over and over. `situation` must hold everything that `work_out` reads."""
    answers: list[T] = _answers(situation)
    if not answers:
        answers.append(work_out())
    return answers[0]


class Tactic(ABC, Generic[S, D]):
    """A game's choices for Auto. It spends nothing scarce, and uses no powers."""

    @abstractmethod
    def fallen(self, who: Combatant[S]) -> bool:
        """Whether the combatant is dead, or out of the fight until somebody helps them."""

    def can_fight(self, who: Combatant[S]) -> bool:
        """Whether they count for their side, and are worth attacking."""
        return not who.fled and not self.fallen(who)

    @abstractmethod
    def steps(self, fight: Fight[S, D], by: Combatant[S], enemies: Sequence[Combatant[S]]) -> Iterable[Step]:
        """What the actor might do, the best first. They need not be legal. `enemies` are in order of preference."""

    @abstractmethod
    def answer(self, fight: Fight[S, D]) -> Step:
        """A legal answer to `fight.question`."""

"""A roll outside the order of turns: plain dice, or a check under the game's rules."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from core.chronicle.checks import Check
from core.dice.formula import MAX_DICE, Formula
from core.dice.group import Rolled
from core.fight.contract import Step
from core.fight.events import Event, Notice, Who
from core.fight.scene import AnyScene
from core.frozen import replace
from core.refusal import Why, require

MAX_REPEATS = 20


class RollNamed(Event):
    """The heading of a roll. The dice follow in other events."""

    who: Who
    comment: str = ""
    check: Check | None = None


class DiceFell(Event):
    """Plain dice, with their faces and total each time that they were rolled."""

    who: Who
    formula: Formula | None
    faces: tuple[tuple[Rolled, ...], ...]
    totals: tuple[int, ...]

    def public(self) -> Self:
        """A total less its dice would be the NPC's trait."""
        secret = self.who.npc and self.formula and self.formula.traits
        return replace(self, formula=None, faces=()) if secret else self


def events_about(name: str, events: Iterable[Event]) -> list[Event]:
    """The events that concern this character. A result has no name, and belongs to the last one named."""
    found, about = [], None
    for event in events:
        if isinstance(event, RollNamed | Notice):
            about = event.who.name
        if about == name:
            found.append(event)
    return found


class Roll(Step):
    do = "roll"
    who: str
    roll: Formula | Check
    comment: str = ""
    times: Annotated[int, Field(ge=1, le=MAX_REPEATS)] = 1

    def play(self, scene: AnyScene) -> None:
        who = Who.of(scene.fight.named(self.who))
        if isinstance(self.roll, Check):
            scene.tell(RollNamed(who, self.comment, self.roll))
            self._check(scene, self.roll)
        else:
            scene.tell(RollNamed(who, self.comment))
            self._dice(scene, self.roll)

    def _dice(self, scene: AnyScene, formula: Formula) -> None:
        who = scene.fight.named(self.who)
        if formula.traits:
            formula = formula.filled(scene.rules.checks.numbers(who.sheet, scene.fight.house_rules))
        faces = [formula.roll(scene.dice, MAX_DICE // self.times) for _ in range(self.times)]
        scene.tell(DiceFell(Who.of(who), formula, tuple(map(tuple, faces)), tuple(map(formula.total, faces))))

    def _check(self, scene: AnyScene, check: Check) -> None:
        def dice_so_far() -> int:
            return sum(map(len, scene.dice.given.values()))

        before = dice_so_far()
        for done in range(1, self.times + 1):
            scene.rules.checks.make(scene, scene.fight.named(self.who), check)
            # Only the rules know a pool's size, so its first roll tells whether all of them fit the limit.
            require((dice_so_far() - before) // done * self.times <= MAX_DICE, Why.DICE_COUNT, limit=MAX_DICE)

"""The health track: seven boxes and three kinds of damage."""

from enum import StrEnum, auto
from typing import Annotated, Self

from pydantic import Field

from core.frozen import replace
from core.value import Value

BOXES = 7

# By boxes marked: the level, its dice penalty, and all that players see of a secret NPC.
LEVELS = (
    ("healthy", 0, "unhurt"),
    ("bruised", 0, "scratched"),
    ("hurt", 1, "scratched"),
    ("injured", 1, "bloodied"),
    ("wounded", 2, "bloodied"),
    ("mauled", 2, "badly_hurt"),
    ("crippled", 5, "badly_hurt"),
    ("incapacitated", 5, "incapacitated"),
)

Boxes = Annotated[int, Field(ge=0, le=BOXES)]


class Harm(StrEnum):
    BASHING = auto()
    LETHAL = auto()
    AGGRAVATED = auto()


class Track(Value):
    bashing: Boxes = 0
    lethal: Boxes = 0
    aggravated: Boxes = 0

    def __getitem__(self, harm: Harm) -> int:
        return int(getattr(self, harm))

    @property
    def marked(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def full(self) -> bool:
        return self.marked >= BOXES

    @property
    def level(self) -> str:
        return LEVELS[self.marked][0]

    @property
    def penalty(self) -> int:
        return LEVELS[self.marked][1]

    @property
    def looks(self) -> str:
        return LEVELS[self.marked][2]

    def plus(self, harm: Harm, levels: int) -> Self:
        return replace(self, **{str(harm): self[harm] + levels})

    def worsened(self) -> Self:
        """One bashing box, if there is one, turned lethal."""
        return self.plus(Harm.BASHING, -1).plus(Harm.LETHAL, 1) if self.bashing else self

    def healed(self, levels: int) -> Self:
        """The lightest damage heals first."""
        track = self
        for harm in Harm:
            cured = min(levels, track[harm])
            track, levels = track.plus(harm, -cured), levels - cured
        return track

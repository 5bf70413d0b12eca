"""Fire and sunlight, and the GM's word that ends a torpor of wounds."""

from typing import Annotated, Literal

from pydantic import Field

from core.fight.contract import Step
from core.fight.revisions import Since
from core.refusal import Why, require
from core.vampire.combat.soak import soak
from core.vampire.combat.turn import Scene, change_health, wound
from core.vampire.events import Deed
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Bane, Fighter, Status

BANES: tuple[Literal["fire", "sunlight"], ...] = ("fire", "sunlight")
MOST_LEVELS = 3
SETITE_SUNLIGHT = 2
DIFFICULTIES = range(3, 11)


class Expose(Step):
    """0 `levels` puts an end to it."""

    do = "expose"
    who: str
    to: Literal["fire", "sunlight"]
    levels: Annotated[int, Field(ge=0, le=MOST_LEVELS)]
    difficulty: Annotated[int, Field(ge=min(DIFFICULTIES), le=max(DIFFICULTIES))] = 6

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.who)
        others = tuple(bane for bane in who.sheet.stance.banes if bane.source != self.to)
        require(self.levels or others != who.sheet.stance.banes, Why.NOTHING_TO_CHANGE)
        new = (Bane(self.to, self.levels, self.difficulty),) if self.levels else ()
        scene.restance(who, banes=others + new)
        scene.notice(Deed.EXPOSED if self.levels else Deed.SHELTERED, who, self.levels, self.to, str(self.difficulty))


def burn(scene: Scene, who: Fighter) -> None:
    """At the victim's place in the order, whether or not they have a turn there."""
    for bane in who.sheet.stance.banes:
        sheet = scene.now(who).sheet
        if sheet.status is not Status.DEAD and (sheet.vampire or bane.source == "fire"):
            cursed = bane.source == "sunlight" and sheet.of_clan("setite")
            dealt = bane.levels + SETITE_SUNLIGHT * (cursed and scene.fight.revision >= Since.CLAN_WEAKNESSES)
            scene.notice(Deed.SCORCHED, who, dealt, bane.source)
            if levels := soak(scene, who, dealt, Harm.AGGRAVATED, f"{bane.source}:{who.name}", bane.difficulty):
                wound(scene, who, Harm.AGGRAVATED, levels)


class Wake(Step):
    do = "wake"
    who: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.who)
        require(who.sheet.torpor and who.sheet.status is not Status.DEAD, Why.NOTHING_TO_CHANGE)
        if who.sheet.can_rise:
            scene.notice(Deed.WOKE, who)
        change_health(scene, who, who.sheet.risen())

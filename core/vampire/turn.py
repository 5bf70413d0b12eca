"""The turn's budget, and what every action starts and ends with."""

from dataclasses import replace
from enum import Enum, auto
from typing import Any

from core.fight import contract
from core.fight.contract import on_turn
from core.fight.events import Who
from core.refusal import Why, require
from core.vampire.events import Health, HealthChanged
from core.vampire.sheet import Fighter, FreeAttack, Sheet, Status

Scene = contract.Scene[Sheet, FreeAttack]


class NoAction(Enum):
    NO_WILLPOWER = auto()


def wound_penalty(who: Fighter) -> int:
    return 0 if who.has("frenzy") else who.sheet.damage.penalty


def restance(scene: Scene, who: Fighter, **changes: Any) -> Fighter:
    sheet = scene.now(who).sheet
    return scene.write(who, replace(sheet, stance=replace(sheet.stance, **changes)))


def take_action(scene: Scene, name: str, *, while_incapacitated: bool = False) -> Fighter:
    who = on_turn(scene.fight, name)
    require(scene.fight.round, Why.NOT_STARTED)
    require(while_incapacitated or who.sheet.status is Status.ACTIVE, Why.CANNOT_ACT, name=name)
    scene.fight = replace(scene.fight, acted=True)
    return restance(scene, who, actions=who.sheet.stance.actions - 1)


def change_health(scene: Scene, who: Fighter, sheet: Sheet) -> None:
    scene.write(who, sheet)
    scene.tell(HealthChanged(Who.of(who), Health.of(sheet)))

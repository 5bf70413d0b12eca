"""A power that is not used yet, and the buttons that change it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from core.fight.state import Setting
from tgbot.kit import Button
from tgbot.services.party import Someone


class PowerStage(StrEnum):
    POWER = auto()
    TARGET = auto()
    FURTHER_TARGETS = auto()
    DECLARATION = auto()
    VALUES = auto()
    RISK = auto()


@dataclass(frozen=True)
class PowerDraft:
    game: str
    by: Someone
    stage: PowerStage = PowerStage.POWER
    discipline: str = ""
    page: int = 0
    power: str = ""
    targets: tuple[Someone, ...] = ()
    # What a target with no sheet is called.
    stranger: str = ""
    options: dict[str, Setting] = field(default_factory=dict)
    # The option whose values are listed.
    option: str = ""
    narration: str = ""
    secretly: bool = False


class OpenPowers(Button, verb="powers"): ...


class ListPowers(Button, verb="discipline"):
    discipline: str
    page: int = 0


class PickPower(Button, verb="power"):
    power: str


class EndPower(Button, verb="end_power"):
    power: str


class PickTarget(Button, verb="target"):
    name: str


class NoTarget(Button, verb="no_target"): ...


class ListTargets(Button, verb="targets"): ...


class TickTarget(Button, verb="also"):
    name: str
    on: bool


class ListValues(Button, verb="option"):
    option: str


class SetOption(Button, verb="set_option"):
    option: str
    value: str


class Roll(Button, verb="roll"):
    confirmed: bool = False


class Secretly(Button, verb="secretly"): ...


class Cancel(Button, verb="cancel"): ...

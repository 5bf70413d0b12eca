"""An attack or a power that is not rolled yet, and the buttons that change it."""

from dataclasses import dataclass, field

from core.fight import codec
from core.fight.state import Setting
from tgbot.kit import Button
from tgbot.services.party import Someone


@dataclass(frozen=True, kw_only=True)
class _Draft:
    # The option whose values are listed.
    option: str = ""
    narration: str = ""
    # For a plan: its owner's id, and its switches.
    who: int = 0
    keep_on: bool = False
    any_enemy: bool = False
    auto_react: bool = True


@dataclass(frozen=True)
class AttackDraft(_Draft):
    # The step, as a fight record has it.
    attack: codec.Json


@dataclass(frozen=True)
class PowerDraft(_Draft):
    game: str
    by: Someone
    discipline: str = ""
    page: int = 0
    power: str = ""
    targets: tuple[Someone, ...] = ()
    # What a target with no sheet is called.
    stranger: str = ""
    options: dict[str, Setting] = field(default_factory=dict)
    secretly: bool = False


Draft = AttackDraft | PowerDraft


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


class ListWeapons(Button, verb="weapons"): ...


class Arm(Button, verb="arm"):
    weapon: str


class ListTargets(Button, verb="targets"): ...


class TickTarget(Button, verb="also"):
    key: str
    on: bool


class ListRareOptions(Button, verb="more"): ...


class ListValues(Button, verb="option"):
    option: str


class SetOption(Button, verb="set_option"):
    option: str
    value: str


class Modify(Button, verb="modifier"):
    sign: int


class Roll(Button, verb="roll"):
    # It was drawn under the warning of a risk.
    confirmed: bool = False


class Secretly(Button, verb="secretly"): ...


class Cancel(Button, verb="cancel"): ...

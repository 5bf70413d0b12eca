"""An attack that is not rolled yet: its draft, and the buttons that change it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from core.fight import codec, declaring
from core.fight.contract import Attack
from core.fight.groups import AllAttack
from core.fight.state import AnyCombatant
from tgbot.kit import Button, Outdated, View


@dataclass(frozen=True)
class Aiming:
    group: bool = False


@dataclass(frozen=True)
class Declaration:
    # The step, as a fight record has it.
    attack: codec.Json
    # The option whose values are listed.
    option: str = ""

    @classmethod
    def of(cls, step: Attack | AllAttack) -> Self:
        return cls(codec.write_step(step))

    def with_step(self, step: Attack | AllAttack) -> Self:
        return replace(self, attack=codec.write_step(step), option="")

    def step(self, view: View) -> Attack | AllAttack:
        step = codec.read_step(view.fight.rules, self.attack)
        assert isinstance(step, Attack | AllAttack)
        return step

    def single(self, view: View) -> Attack:
        """A group's attack has no options."""
        if isinstance(step := self.step(view), Attack):
            return step
        raise Outdated

    def first(self, view: View) -> Attack:
        """The attack itself, or the first of the group's."""
        step, rules, state = self.step(view), view.fight.rules, view.fight.state
        if isinstance(step, Attack):
            return step
        leader = state.named(step.by)
        return step.attack_by(rules, state, leader, 0) or declaring.declare(rules, state, leader, step.targets[0])

    def with_weapon(self, view: View, weapon: str) -> Self:
        step, fight = self.step(view), view.fight
        if isinstance(step, AllAttack):
            return self.with_step(replace(step, weapon=weapon))
        return self.with_step(declaring.rearm(fight.rules, fight.state, step, weapon))

    def with_modifier(self, view: View, modifier: int) -> Self:
        step = self.step(view)
        return self.with_step(
            step.set(modifier=modifier) if isinstance(step, Attack) else replace(step, modifier=modifier)
        )


class Target(Button, verb="target"):
    who: int


class AlsoTarget(Button, verb="also"):
    who: int
    on: bool


class Arm(Button, verb="arm"):
    weapon: str


class SetOption(Button, verb="set_option"):
    option: str
    value: str


class ListValues(Button, verb="option"):
    option: str


class Modify(Button, verb="modifier"):
    sign: int


class GroupAttack(Button, verb="all_attack"): ...


class Spread(Button, verb="spread"): ...


class ListTargets(Button, verb="targets"): ...


class ListWeapons(Button, verb="weapons"): ...


class ListRareOptions(Button, verb="more"): ...


class Roll(Button, verb="roll"): ...


def enemies(view: View) -> Iterator[AnyCombatant]:
    """Those of other sides whom the actor can attack now."""
    fight, side = view.fight, view.fight.actor.side
    return (who for who in declaring.targets(fight.rules, fight.state, fight.actor) if who.side != side)

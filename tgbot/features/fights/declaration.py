"""An attack that is not rolled yet: its draft, and the buttons that change it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from core.fight import codec, declaring
from core.fight.contract import Attack
from core.fight.distance import apart, is_too_far
from core.fight.groups import AllAttack
from core.fight.moving import run_at
from core.fight.state import AnyCombatant
from core.refusal import Refusal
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

    def catches_friends(self, view: View) -> bool:
        step = self.step(view)
        return isinstance(step, Attack) and bool(step.friends_caught(view.fight.state))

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


class FarTarget(Button, verb="far_target"):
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


class RollAnyway(Button, verb="roll_anyway"): ...


def opponents(view: View) -> Iterator[tuple[AnyCombatant, bool]]:
    """Those of other sides whom the actor can attack or run at, the nearest first, and whether they are too far."""
    rules, state, actor = view.fight.rules, view.fight.state, view.fight.actor
    others = (who for who in state.combatants if who.side != actor.side)
    for who in sorted(others, key=lambda who: (not rules.standing(who), apart(actor, who), who.id)):
        try:
            declaring.declare(rules, state, actor, who.name)
        except Refusal as refusal:
            if is_too_far(refusal) and rules.standing(who) and run_at(rules, state, actor, who):
                yield who, True
        else:
            yield who, False


def enemies(view: View) -> Iterator[AnyCombatant]:
    """Those of other sides whom the actor can attack now."""
    return (who for who, is_far in opponents(view) if not is_far)

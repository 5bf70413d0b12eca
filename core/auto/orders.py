"""A fight's standing orders: who is on Auto, and what others mean to do. They are no part of its record.

So a plan outdates no button and is no target for Undo, and a replay needs no tactic.
"""

from collections.abc import Collection, Iterable
from dataclasses import field, replace
from enum import StrEnum, auto
from typing import Any, Self

from core.fight import codec
from core.fight.contract import AnyRuleset, Attack, Step
from core.fight.state import AnyCombatant, AnyFight
from core.value import Value

# The fields in which a step names combatants.
_NAMING = ("by", "who", "target", "targets", "also", "towards", "away_from", "after")


class PlanStage(StrEnum):
    WAITING = auto()
    # Played in the turn that is going on.
    UNDER_WAY = auto()
    # Played before, and kept on.
    REPEATING = auto()
    # Nothing is left of it but the reactions, which are chosen until its owner's next turn.
    SPENT = auto()


class Plan(Value):
    """What somebody will do on their next turn."""

    # As the fight record has it.
    written: codec.Json
    narration: str = ""
    keep_on: bool = False
    any_enemy: bool = False
    auto_react: bool = True
    stage: PlanStage = PlanStage.WAITING
    # Its target had already fallen when it was given, so that is no reason to drop it.
    at_the_fallen: bool = False
    # Those within its blast's radius whom its owner has unticked.
    spared: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, step: Step, narration: str = "", *, keep_on: bool = False, any_enemy: bool = False, auto_react: bool = True
    ) -> Self:
        return cls(codec.write_step(step), narration, keep_on, any_enemy, auto_react)

    def step(self, rules: AnyRuleset) -> Step:
        return codec.read_step(rules, self.written)

    def target(self, rules: AnyRuleset) -> str | None:
        step = self.step(rules)
        return step.target if isinstance(step, Attack) else None

    @property
    def targets(self) -> tuple[str, ...]:
        """Those whom it is aimed at, of whatever kind its step is."""
        return (self.written["target"],) if "target" in self.written else tuple(self.written.get("targets", ()))

    @property
    def means_the_fallen(self) -> bool:
        """A target who had already fallen is attacked once."""
        return self.at_the_fallen and self.stage is PlanStage.WAITING

    @property
    def also(self) -> tuple[str, ...]:
        return tuple(self.written.get("also", ()))

    @property
    def landmarks(self) -> list[str]:
        """Those whom a move goes by. They may have fallen, so long as they are in the fight."""
        return [self.written[key] for key in ("towards", "away_from", "after") if key in self.written]

    def without(self, names: Collection[str]) -> Self:
        """Less these of its several targets."""
        lists = (key for key in ("targets", "also") if key in self.written)
        kept = {key: [name for name in self.written[key] if name not in names] for key in lists}
        return replace(self, written=self.written | kept)

    def aimed_at(self, target: str) -> Self:
        return replace(self, written=self.written | {"target": target, "also": []}, at_the_fallen=False, spared=())

    def renamed(self, names: dict[str, str]) -> Self:
        def follow(value: Any) -> Any:
            return [*map(follow, value)] if isinstance(value, list) else names.get(value, value)

        written = {key: follow(of) if key in _NAMING else of for key, of in self.written.items()}
        return replace(self, written=written, spared=tuple(map(follow, self.spared)))


class Pause(StrEnum):
    # Until Go on, or until somebody acts by hand.
    FOR_NOW = auto()
    # Undo has restored plans. Nothing but Go on plays them again.
    UNTIL_GO_ON = auto()


class TooFar(Value):
    """With no distances, Auto was about to strike across these metres. The GM is asked. Combatants go by their ids."""

    by: int
    target: int
    metres: int


# By combatant: their plan before a tap, and after it.
PlanChanges = dict[int, tuple[Plan | None, Plan | None]]


class Orders(Value):
    """Combatants go by their ids."""

    plans: dict[int, Plan] = field(default_factory=dict)
    # Later arrivals too.
    all_npcs: bool = False
    # Those for whom Auto has been turned on or off by name.
    named: dict[int, bool] = field(default_factory=dict)
    pause: Pause | None = None
    too_far: TooFar | None = None

    def on_auto(self, who: AnyCombatant) -> bool:
        return self.named.get(who.id, who.npc and self.all_npcs)

    def plan_of(self, who: AnyCombatant) -> Plan | None:
        plan = self.plans.get(who.id)
        return plan if plan and plan.stage is not PlanStage.SPENT else None

    def reacts_for(self, who: AnyCombatant) -> bool:
        plan = self.plans.get(who.id)
        return plan.auto_react if plan else self.on_auto(who)

    def with_plan(self, id_: int, plan: Plan | None) -> Self:
        others = {each: kept for each, kept in self.plans.items() if each != id_}
        return replace(self, plans=others | ({id_: plan} if plan else {}))

    def with_auto(self, combatants: Iterable[AnyCombatant], *, on: bool) -> Self:
        return replace(self, named=self.named | {who.id: on for who in combatants})

    def with_all_npcs(self, fight: AnyFight, *, on: bool) -> Self:
        players = {who.id: self.named[who.id] for who in fight.combatants if who.id in self.named and not who.npc}
        return replace(self, all_npcs=on, named=players)

    def among(self, fight: AnyFight) -> Self:
        """Undo frees the id of a latecomer, and the next to join must not inherit their orders."""
        plans = {id_: plan for id_, plan in self.plans.items() if id_ < fight.next_id}
        return replace(self, plans=plans, named={id_: on for id_, on in self.named.items() if id_ < fight.next_id})

    def changes_since(self, before: Self) -> PlanChanges:
        pairs = {id_: (before.plans.get(id_), self.plans.get(id_)) for id_ in before.plans | self.plans}
        return {id_: (old, new) for id_, (old, new) in pairs.items() if old != new}

    def restored(self, changes: PlanChanges) -> Self:
        """A plan that has been given or cancelled since stays as it is."""
        orders = self
        for id_, (old, new) in changes.items():
            if self.plans.get(id_) == new:
                orders = orders.with_plan(id_, old)
        return orders

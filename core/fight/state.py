"""A fight as an immutable value."""

from dataclasses import field
from enum import Enum, StrEnum
from typing import Any, Generic, Self, TypeVar

from core.dice.source import Faces
from core.frozen import replace
from core.refusal import Refusal, Why
from core.sheet.sheet import MAX_EFFECTS, Effect, Lasts, S
from core.value import Value

MAX_COMBATANTS = 50
SIDES = PARTY, ENEMIES, OTHERS = "party", "enemies", "others"

Setting = bool | int | str | None


# What a secret effect is called where the table can read it.
UNSEEN_POWER = "unseen_power"
# The same for what a secret check has left.
UNSEEN = "something_unseen"


class Decision(Value):
    """Something that the fight waits for from one combatant, whoever's turn it is."""

    who: int

    @property
    def for_the_gm(self) -> bool:
        return False


D = TypeVar("D", bound=Decision)


class Initiative(Value):
    total: int
    tie_break: int


class LastAttack(Value):
    target: int
    weapon: str
    options: dict[str, Setting]


class RetryOffer(Value):
    """Stands until the next step. `before` is the stored fight as the failed `step` found it."""

    who: int
    before: str
    step: dict[str, Any]
    kept: Faces
    # The failed die, and how many events the step told. An offer stored by release 0.1 has neither.
    roll: int = 0
    events: int = 0


class Phase(StrEnum):
    """How far a combatant is through this round. Reordering therefore never skips or repeats a turn."""

    WAITING = "waiting"
    BEGUN = "begun"
    DONE = "done"


class Combatant(Value, Generic[S]):
    id: int
    name: str
    side: str
    npc: bool
    sheet: S
    group: str | None = None
    effects: tuple[Effect, ...] = ()
    initiative: Initiative | None = None
    phase: Phase = Phase.WAITING
    fled: bool = False
    away: bool = False
    # Away, but with a plan, so their turn is not skipped.
    expected: bool = False
    last_attack: LastAttack | None = None
    attacks: int = 0
    hits: int = 0
    # The id of whoever they hold in a grapple, and whether anyone holds them. `grappling.py` keeps the two in step.
    holding: int | None = None
    held: bool = False
    # Metres along the line. A fight has them for everybody or for nobody.
    at: int | None = None

    @classmethod
    def entering(cls, id_: int, name: str, side: str, npc: bool, sheet: S) -> Self:
        return cls(id_, name, side, npc, replace(sheet, effects=()) if sheet.effects else sheet, effects=sheet.effects)

    @property
    def whole_sheet(self) -> S:
        """The sheet, with all their effects on it."""
        return replace(self.sheet, effects=self.effects)

    def lasting_sheet(self, *, scene_ends: bool = False) -> S:
        """The sheet, with the effects that outlast the fight back on it."""
        ending = (None, Lasts.SCENE) if scene_ends else (None,)
        lasting = tuple(replace(each, fresh=False) for each in self.effects if each.lasts not in ending)
        return replace(self.sheet, effects=lasting[:MAX_EFFECTS])

    @property
    def grappling(self) -> bool:
        return self.held or self.holding is not None

    def has(self, *conditions: str) -> bool:
        return bool(self.effects) and any(effect.name in conditions for effect in self.effects)

    def has_indefinitely(self, *conditions: str) -> bool:
        """Whether they have one of the conditions, with no count of turns to end it."""
        return bool(self.effects) and any(each.name in conditions and not each.rounds for each in self.effects)

    def without(self, *conditions: str) -> Self:
        return replace(self, effects=tuple(each for each in self.effects if each.name not in conditions))

    def without_unrevealed_effects(self) -> Self:
        if not self.sheet.unrevealed:
            return self
        return replace(self, effects=tuple(each for each in self.effects if not self.sheet.hides(each.name)))

    def known_as(self, effect: str) -> str:
        """What the table may call one of their effects."""
        return UNSEEN if self.sheet.unrevealed and self.sheet.hides(effect) else effect

    def hindered_by(self, effect: str, why: Enum) -> Refusal:
        """The refusal that one of their effects causes. It does not name an unrevealed one."""
        return Refusal(Why.UNSEEN if self.sheet.hides(effect) else why, name=self.name)

    def require_free_of(self, effect: str, why: Enum) -> None:
        if self.has(effect):
            raise self.hindered_by(effect, why)


class Fight(Value, Generic[S, D]):
    """Once started, `combatants` is the order of turns."""

    house_rules: dict[str, Setting]
    combatants: tuple[Combatant[S], ...] = ()
    round: int = 0
    turn: int | None = None
    acted: bool = False
    awaited: tuple[D, ...] = ()
    opened: bool = False
    ended: bool = False
    next_id: int = 1
    # The turn, and whether it had been acted in, while someone else cuts into it.
    interrupted: tuple[int, bool] | None = None
    retry: RetryOffer | None = None
    # Dice from before a retry, which the end of the turn will ask for once the decisions are made.
    kept_dice: Faces = field(default_factory=dict)
    # A fight plays to its end by the revision that it was opened under.
    revision: int = 1
    # Nobody has yet finished or passed a turn in this round.
    fresh_round: bool = False
    # The side that the lobby's Start will catch unawares.
    unaware: str | None = None

    @property
    def rounds_played(self) -> int:
        """The first round always counts; a later one, once somebody has taken a turn in it."""
        return self.round - (self.round > 1 and self.fresh_round and not self.acted)

    @property
    def has_distances(self) -> bool:
        return bool(self.combatants) and self.combatants[0].at is not None

    @property
    def in_lobby(self) -> bool:
        return not self.opened and not self.ended

    @property
    def actor(self) -> Combatant[S] | None:
        """Whose turn it is. Before round 1, that is whoever has a free attack."""
        if self.round == 0 and self.awaited:
            return self[self.awaited[0].who]
        return None if self.turn is None else self[self.turn]

    @property
    def waited_for(self) -> Combatant[S] | None:
        return self[self.question.who] if self.question else self.actor

    @property
    def question(self) -> D | None:
        """The decision that holds up the turn."""
        return self.awaited[0] if self.round and self.awaited else None

    def __getitem__(self, id_: int) -> Combatant[S]:
        for each in self.combatants:
            if each.id == id_:
                return each
        raise Refusal(Why.UNKNOWN_COMBATANT, name=f"#{id_}")

    def get(self, id_: int) -> Combatant[S] | None:
        for each in self.combatants:
            if each.id == id_:
                return each
        return None

    def named(self, name: str) -> Combatant[S]:
        for each in self.combatants:
            if each.name == name:
                return each
        raise Refusal(Why.UNKNOWN_COMBATANT, name=name)

    def with_combatant(self, changed: Combatant[S]) -> Self:
        id_ = changed.id
        return replace(self, combatants=tuple([changed if each.id == id_ else each for each in self.combatants]))


AnyFight = Fight[Any, Any]
AnyCombatant = Combatant[Any]

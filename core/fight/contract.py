"""The contract between the shared fight and a game: steps, and the ruleset."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from core.fight.events import Event, Notice, Who
from core.fight.powers import Powers
from core.fight.state import Combatant, D, Fight, Setting
from core.fight.sums import Sum
from core.frozen import replace
from core.refusal import Refusal, Why
from core.sheet.creation import Creation
from core.sheet.downtime import Downtime
from core.sheet.experience import Experience
from core.sheet.form import Form
from core.sheet.sheet import S
from core.value import Name, Value, read

if TYPE_CHECKING:
    from core.auto.tactic import Tactic
    from core.chronicle.checks import CheckResult, Checks
    from core.chronicle.scoring import Efforts
    from core.fight.moving import Moving
    from core.fight.scene import AnyScene, Scene


class Step(Value, ABC):
    """One action or ruling in a fight. Its fields are what the fight record stores."""

    do: ClassVar[str]

    @abstractmethod
    def play(self, scene: Scene[Any, Any]) -> None: ...


class Attack(Step):
    do = "attack"
    # The options that follow from where everybody stands, in a fight with distances.
    worked_out: ClassVar[tuple[str, ...]] = ()

    by: str
    target: str
    weapon: str
    # Each game's own frozen dataclass, with at least a `modifier`.
    options: Any
    # Further targets, for an attack that takes several.
    also: tuple[str, ...] = ()

    def set(self, **options: Setting) -> Self:
        """Stored options come back as plain strings, so each value is checked and given its field's type."""
        return replace(self, options=read(type(self.options), vars(self.options) | options))

    def afresh(self, fight: Fight[Any, Any]) -> Self:
        """An attack that was kept from earlier, without the choices that distances now make."""
        return self.from_nowhere() if fight.has_distances else self

    def from_nowhere(self) -> Self:
        """The attack with the defaults of its `worked_out` options."""
        plain = type(self.options)()
        return replace(self, options=replace(self.options, **{key: getattr(plain, key) for key in self.worked_out}))

    @abstractmethod
    def declared(self, fight: Fight[Any, Any]) -> Event:
        """The attack's pool or target number as it would be rolled. Refuses an illegal attack."""

    @abstractmethod
    def with_odds(self, fight: Fight[Any, Any]) -> Event: ...

    def takes_several(self, fight: Fight[Any, Any]) -> bool:
        return False

    def is_scarce(self, fight: Fight[Any, Any]) -> bool:
        """Whether its weapon runs out after a use or two."""
        return False

    def friends_caught(self, fight: Fight[Any, Any]) -> tuple[str, ...]:
        """The names of those on the attacker's own side whom its blast would hit, the attacker too."""
        return ()

    def distances(self, fight: Fight[Any, Any]) -> Mapping[str, range]:
        """The metres that an option's values stand for, in a game that measures range."""
        return {}

    def at(self, fight: Fight[Any, Any], metres: int) -> Self:
        """The same attack from so far away, or a refusal."""
        raise Refusal(Why.BAD_OPTION, key="metres")

    @abstractmethod
    def repeated(self) -> Self:
        """The same attack again, without the options that spend a scarce point."""


class Use(Step):
    """A power, in a fight or between fights."""

    do = "use"
    by: str
    power: Name
    targets: tuple[str, ...] = ()
    # One that is absent has its default.
    options: dict[str, Setting] = field(default_factory=dict)

    def repeated(self) -> Self:
        """The same again, without a point of Willpower."""
        return replace(self, options={key: each for key, each in self.options.items() if key != "willpower"})

    def play(self, scene: AnyScene) -> None:
        scene.rules.powers.use(scene, self)


@dataclass(frozen=True)
class Move:
    """A step that the menus may offer as a button, and its path through those menus."""

    path: tuple[str | int | Who, ...]
    step: Step
    # Whether it is on offer depends on the sheet, so offering it would give an NPC's numbers away.
    # So would a list of covers that lacks the one in use.
    telling: bool = False
    # Names a danger to confirm first.
    risk: str | None = None
    # A ruling that means nothing between fights.
    needs_turns: bool = False
    # Offered on the turn's own card, and not only under More….
    at_hand: bool = False


@dataclass(frozen=True)
class Choice:
    """A step on a button of its own: an answer to an awaited decision, or a move out of turn."""

    key: str
    step: Step
    chance: float | None = None
    about: Who | None = None
    # None unless it is a line of a tick-list.
    ticked: bool | None = None
    # It is the character's death, so the bot never gives it in anyone's place.
    fatal: bool = False


class Ruleset(ABC, Generic[S, D]):
    """A game. Turn order, undo, storage, the lobby and the attack wizard know games only through this."""

    id: str
    form: Form[S]
    checks: Checks[S]
    efforts: Efforts[S]
    downtime: Downtime[S]
    powers: Powers[S]
    experience: Experience[S]
    creation: Creation[S]
    tactic: Tactic[S, D]
    fight_type: type[Fight[S, D]]
    # Makes the step that rolls initiative.
    start: Callable[[], Step]
    move: type[Moving]
    steps: tuple[type[Step], ...]
    events: tuple[type[Event], ...]
    notice: type[Notice]
    # Each house rule's values, the default first.
    house_rules: Mapping[str, tuple[Setting, ...]]
    conditions: tuple[str, ...]
    damage_types: tuple[str, ...]
    # What a sheet's `cover` may be, besides none.
    covers: tuple[int, ...]
    # What one press of + or - adds to an attack.
    modifier_step: int
    # Whether a hit asks its target how they react.
    has_reactions: bool = False
    # Attack options that stay folded away until they are asked for.
    rare_options: tuple[str, ...] = ()
    # Attack options that are on offer only when a sheet allows, and so would give an NPC's numbers away.
    telling_options: tuple[str, ...] = ()

    # The refusals of a planned step that will still hold when its turn comes.
    lasting_refusals: tuple[Enum, ...]

    # Before the first round

    @abstractmethod
    def catch_unawares(self, by: tuple[str, ...], caught: tuple[str, ...]) -> Step:
        """Open the fight with the game's ambush or surprise."""

    def suggested_rules(self, fight: Fight[S, D]) -> Iterable[str]:
        """House rules that the lobby should offer, given who has joined."""
        return ()

    def preparations(self, who: Combatant[S]) -> Iterable[Choice]:
        """What a player might choose in the lobby. They need not be legal."""
        return ()

    @abstractmethod
    def initiative(self, scene: Scene[S, D], who: Combatant[S]) -> tuple[Sum, int]:
        """Roll initiative. Returns its terms, the die first, and the number that breaks a tie."""

    # Rounds and turns

    @abstractmethod
    def standing(self, who: Combatant[S]) -> bool:
        """Whether the combatant can be expected to take another turn without help."""

    @abstractmethod
    def alive(self, sheet: S) -> bool: ...

    @abstractmethod
    def may_act(self, fight: Fight[S, D], who: Combatant[S]) -> bool:
        """Whether a standing combatant, on their own turn, has an action left."""

    @abstractmethod
    def begin_round(self, scene: Scene[S, D]) -> None: ...

    @abstractmethod
    def begin_turn(self, scene: Scene[S, D], who: Combatant[S]) -> None:
        """Runs at everyone's place in the order, even if the turn is then skipped."""

    @abstractmethod
    def end_turn(self, scene: Scene[S, D], who: Combatant[S]) -> None:
        """Runs at everyone's place in the order, even if the turn was skipped."""

    def permit(self, fight: Fight[S, D], step: Step) -> None:
        """Refuse a step that the actor's state forbids, even if the step's own rules allow it."""

    # Plans

    @abstractmethod
    def wounds(self, sheet: S) -> int:
        """A measure of the sheet's damage, which rises with every wound."""

    def spends_the_last(self, before: S, after: S) -> bool:
        """Whether a step has spent the last of a resource that a plan may not use up."""
        return False

    # Awaited decisions

    @abstractmethod
    def review(self, scene: Scene[S, D]) -> None:
        """Resolve the pending decisions, from the front of the queue, that have only one answer left."""

    @abstractmethod
    def choices(self, fight: Fight[S, D]) -> Sequence[Choice]:
        """The answers to `fight.question`."""

    @abstractmethod
    def automatic(self, fight: Fight[S, D]) -> Step | None:
        """The step that the bot takes by itself now, without asking anyone, if there is one."""

    def interjections(self, fight: Fight[S, D]) -> Iterable[Choice]:
        """The steps that combatants might take out of turn.

        Each choice's `about` says whose. They need not be legal.
        """
        return ()

    def fear_test(self, fight: Fight[S, D]) -> Step | None:
        """The interjection that makes combatants test Fear, while any have yet to."""
        return None

    def pay_for_retry(self, scene: Scene[S, D], who: Combatant[S]) -> None:
        """Charge the combatant for a re-roll, in a game that offers them."""

    def second_chance(self, who: Combatant[S], result: CheckResult) -> Choice | None:
        """What a Fate point would buy after a check outside the order of turns, if anything."""
        return None

    def treatments(self, medic: Combatant[S], patients: Sequence[Combatant[S]]) -> Iterable[Choice]:
        """The treatments that the medic might give these patients between fights. They need not be legal."""
        return ()

    def recovery(self, who: Combatant[S]) -> Step | None:
        """The step that spends a Fate point to heal, if the combatant can take it."""
        return None

    # Attacks

    @abstractmethod
    def weapons(self, who: Combatant[S]) -> Sequence[str]:
        """The weapons that the combatant can attack with, the best first."""

    @abstractmethod
    def proposals(self, fight: Fight[S, D], by: Combatant[S], target: str, weapon: str) -> Iterable[Attack]:
        """Ways to make this attack, the one most likely to be meant first. They need not be legal."""

    @abstractmethod
    def options(self, fight: Fight[S, D], attack: Attack) -> Mapping[str, Sequence[Setting]]:
        """The options worth showing, and their values. They need not be legal."""

    def known_apart(self, fight: Fight[S, D], attack: Attack) -> int | None:
        """With no distances: the metres that a range chosen earlier puts between a melee attack and its target.

        None unless they are more than the attacker could cross in a turn.
        """
        return None

    def idle_options(self, target: Combatant[S]) -> Sequence[str]:
        """Attack options that are legal, but can do nothing to a creature of the target's kind."""
        return ()

    # Everything else

    @abstractmethod
    def paces(self, fight: Fight[S, D], who: Combatant[S]) -> Mapping[Any, int]:
        """The metres that each pace would cover now, the cheapest first. One that the turn does not allow has 0."""

    @abstractmethod
    def moves(self, fight: Fight[S, D], who: Combatant[S]) -> Iterable[Move]:
        """What the combatant might do on their turn besides attacking, the commonest first."""

    @abstractmethod
    def rulings(self, fight: Fight[S, D], who: Combatant[S]) -> Iterable[Move]:
        """The GM's rulings on the combatant that only this game has."""

    @abstractmethod
    def damage(self, scene: Scene[S, D], who: Combatant[S], amount: int, kind: str) -> None:
        """Deal exactly this much damage, with no soak or armour."""

    @abstractmethod
    def mend(self, scene: Scene[S, D], who: Combatant[S], amount: int) -> None: ...

    @abstractmethod
    def after_fight(self, sheet: S) -> S:
        """The sheet without the state that lasts only for a fight."""

    @abstractmethod
    def outcome(self, who: Combatant[S]) -> dict[str, Any]:
        """The combatant's fields in `replay --json`."""

    def relations(self, fight: Fight[S, D], who: Combatant[S]) -> dict[str, list[str]]:
        """The combatant's fields in `replay --json` that name others."""
        return {}


AnyRuleset = Ruleset[Any, Any]

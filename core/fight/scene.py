"""The working copy of a fight, which a step changes and tells its events to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

from core.dice.source import Dice, KeptDice
from core.fight.events import EffectGained, Event, Turn, TurnNotice, Who
from core.fight.state import UNSEEN_POWER, AnyCombatant, Combatant, D, Fight, LastAttack
from core.frozen import already, replace
from core.refusal import Refusal, Why, require
from core.sheet.sheet import EFFECTS, Effect, S

if TYPE_CHECKING:
    from core.fight.contract import Attack, Ruleset


class Scene(Generic[S, D]):
    def __init__(self, rules: Ruleset[S, D], fight: Fight[S, D], dice: Dice) -> None:
        self.rules = rules
        self.fight = fight
        self.dice = KeptDice(dice, fight.kept_dice)
        self.events: list[Event] = []
        self.retrying = False
        self.retry_offered: tuple[int, str, int] | None = None

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def notice(self, what: Any, who: AnyCombatant, n: int = 0, key: str = "", other: str = "") -> None:
        kind = TurnNotice if isinstance(what, Turn) else self.rules.notice
        self.tell(kind(what, Who.of(who), n, key, other))

    def now(self, who: Combatant[S]) -> Combatant[S]:
        return self.fight[who.id]

    def put(self, changed: Combatant[S]) -> Combatant[S]:
        self.fight = self.fight.with_combatant(changed)
        return changed

    def write(self, who: Combatant[S], sheet: S) -> Combatant[S]:
        return self.put(replace(self.fight[who.id], sheet=sheet))

    def amend(self, who: Combatant[S], **changes: Any) -> Combatant[S]:
        """Change these fields of the sheet as it now stands."""
        who = self.fight[who.id]
        return who if already(who.sheet, changes) else self.put(replace(who, sheet=replace(who.sheet, **changes)))

    def restance(self, who: Combatant[S], **changes: Any) -> Combatant[S]:
        who = self.fight[who.id]
        if already(who.sheet.stance, changes):
            return who
        return self.put(replace(who, sheet=replace(who.sheet, stance=replace(who.sheet.stance, **changes))))

    def without(self, who: Combatant[S], effect: str) -> Combatant[S]:
        """The combatant with no effect of this name, nor a note that it is unrevealed, which would hide the next."""
        who = self.now(who).without(effect)
        if not who.sheet.unrevealed:
            return who
        others = tuple(each for each in who.sheet.unrevealed if (each.field, each.item) != (EFFECTS, effect))
        return replace(who, sheet=replace(who.sheet, unrevealed=others))

    def afflict(self, who: Combatant[S], effect: Effect) -> None:
        """Start an effect, in place of any of the same name."""
        holder = self.without(who, effect.name)
        fresh = self.fight.turn == who.id and self.fight.acted
        self.put(replace(holder, effects=(*holder.effects, replace(effect, fresh=fresh))))
        self.tell(EffectGained(Who.of(who), effect.name, effect.rounds, effect.modifier, effect.lasts, effect.hours))

    def relieve(self, who: Combatant[S], name: str) -> None:
        if held := next((each for each in self.now(who).effects if each.name == name), None):
            if not self.now(who).sheet.hides(name):
                self.notice(Turn.EFFECT_ENDED, who, key=UNSEEN_POWER if held.secret else name)
            self.put(self.without(who, name))

    def age_effects(self, who: Combatant[S], aged: Callable[[Effect], Effect | None]) -> None:
        """`aged` gives each effect as it is later, or None once it has run out."""
        for effect in self.now(who).effects:
            if aged(effect) is None:
                self.relieve(who, effect.name)
        who = self.now(who)
        self.put(replace(who, effects=tuple(filter(None, map(aged, who.effects)))))

    def count_attack(self, attack: Attack, *, hit: bool) -> None:
        by = self.fight.named(attack.by)
        last = LastAttack(self.fight.named(attack.target).id, attack.weapon, dict(vars(attack.options)))
        self.put(replace(by, last_attack=last, attacks=by.attacks + 1, hits=by.hits + hit))

    def offer_retry(self, who: AnyCombatant, purpose: str) -> None:
        """Let the last die of this purpose be rolled again, until the next step. Of two offers, the first stands."""
        self.retry_offered = self.retry_offered or (who.id, purpose, len(self.dice.given[purpose]) - 1)

    def ask(self, decision: D) -> None:
        self.fight = replace(self.fight, awaited=(*self.fight.awaited, decision))

    def answered(self) -> D:
        decision, *rest = self.fight.awaited
        self.fight = replace(self.fight, awaited=tuple(rest))
        return decision


AnyScene = Scene[Any, Any]


def on_turn(fight: Fight[S, D], name: str) -> Combatant[S]:
    """The named combatant. Refuses unless it is their turn and no decision is pending."""
    who, actor = fight.named(name), fight.actor
    require(fight.round or actor, Why.NOT_STARTED)
    if question := fight.question:
        raise Refusal(Why.ANSWER_FIRST, name=fight[question.who].name)
    if actor is None:
        raise Refusal(Why.NOBODY_CAN_ACT)
    require(actor.id == who.id, Why.OUT_OF_TURN, name=actor.name)
    return who

"""A chain of turns: after what a person does, everything that is planned or on Auto."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from core.auto import planning
from core.auto.autoplay import fighting_sides, next_step
from core.auto.following import Dropped, follow
from core.auto.orders import Orders, Pause, Plan, PlanStage, TooFar
from core.auto.planning import turn_of
from core.dice.source import Dice
from core.fight.contract import AnyRuleset, Attack, Step, Use
from core.fight.engine import MAX_AUTOMATIC_STEPS, Played, play
from core.fight.events import Who
from core.fight.retry import Retry
from core.fight.rulings import Away
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import Expect, Next
from core.refusal import Refusal


@dataclass
class Link:
    """One combatant's part of a chain, with the reactions to it."""

    who: Who | None
    narration: str = ""
    # A person's own steps, which began the chain.
    by_hand: bool = False
    played: list[Played] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    # The ids of those whom it has wounded.
    hurt: list[int] = field(default_factory=list)


def _reaction(rules: AnyRuleset, fight: AnyFight, orders: Orders) -> Step | None:
    """What would be chosen for someone who is away. That never spends or burns Fate."""
    question = fight.question
    if question is None or question.for_the_gm or not orders.reacts_for(fight[question.who]):
        return None
    return rules.automatic(fight.with_combatant(replace(fight[question.who], away=True)))


def is_due(rules: AnyRuleset, fight: AnyFight, orders: Orders) -> bool:
    """Whether the orders have something to play now."""
    who = fight.actor
    if fight.ended or who is None:
        return False
    if fight.question:
        return bool(_reaction(rules, fight, orders))
    plan = None if fight.interrupted else orders.plan_of(who)
    if plan:
        return plan.stage is PlanStage.UNDER_WAY or bool(planning.enemies(rules, fight, who))
    return who.away or (orders.on_auto(who) and len(fighting_sides(rules, fight)) > 1)


def too_far(rules: AnyRuleset, fight: AnyFight, orders: Orders) -> TooFar | None:
    """What the chain has stopped to ask the GM, while the question still stands."""
    asked = orders.too_far
    if asked is None or fight.has_distances or not fight.get(asked.target) or not is_due(rules, fight, orders):
        return None
    return asked if fight.actor and fight.actor.id == asked.by else None


class Chain:
    """The working copy of a fight and its orders while one input is played."""

    def __init__(self, rules: AnyRuleset, fight: AnyFight, orders: Orders, dice: Dice, random: Random) -> None:
        """`random` picks targets for Auto."""
        self.rules, self.fight, self.orders, self.dice, self.random = rules, fight, orders, dice, random
        self.links: list[Link] = []
        # Whether the orders have played or dropped anything.
        self.used_orders = False
        # The round in which each combatant's turn has been played.
        self._rounds: dict[int, int] = {}
        # The id of whoever the GM has let strike from too far.
        self._let_through: int | None = None

    @property
    def played(self) -> list[Played]:
        return [each for link in self.links for each in link.played]

    def take(self, steps: Iterable[Step], narration: str = "") -> None:
        """A person's own steps, and whatever follows them."""
        steps, before, actor = list(steps), self.fight, self.fight.actor
        doers = {getattr(step, "by", None) for step in steps}
        self.links.append(Link(Who.of(actor) if actor else None, narration, by_hand=True))
        self._play(steps)
        moved_on = turn_of(before) != turn_of(self.fight)
        acted = moved_on or self.fight.acted != before.acted
        if actor and actor.name in doers and acted and not before.question and self.orders.plan_of(actor):
            # They have taken by hand the turn that the plan was for.
            self.orders = self.orders.with_plan(actor.id, None)
        measured = self.orders.too_far and self.fight.has_distances
        if self.orders.pause is Pause.FOR_NOW and (moved_on or any(doers) or measured):
            self.orders = replace(self.orders, pause=None)
        if self.orders.pause is None:
            offer = self.fight.retry
            self._go_on_unless(may_roll_again=bool(offer and not self.orders.reacts_for(self.fight[offer.who])))

    def _go_on_unless(self, *, may_roll_again: bool) -> None:
        """The next step would end the offer of a re-roll, which is a person's choice."""
        if may_roll_again and is_due(self.rules, self.fight, self.orders):
            self.orders = replace(self.orders, pause=Pause.FOR_NOW)
        else:
            self.go_on()

    def play_plan(self, who: AnyCombatant, plan: Plan, *, by_hand: bool) -> None:
        """On its owner's own turn. Here a plan that cannot be played is refused, and not dropped.

        `by_hand` is for a tap on Roll, after which a re-roll may be chosen as after any other.
        """
        self._begin(who, plan, planning.step_now(self.rules, self.fight, who, plan))
        offer = self.fight.retry
        self._go_on_unless(may_roll_again=bool(by_hand and offer and offer.who == who.id))

    def stand_in(self, answer: Step | None = None) -> None:
        """For whoever is waited for: this answer, or else the rest of their turn on Auto.

        The reactions that follow are chosen as for someone who is away, so Fate is left to them.
        """
        who, actor, turn = self.fight.waited_for, self.fight.actor, turn_of(self.fight)
        assert who
        assert actor
        self._rounds[actor.id] = self.fight.round
        step = answer or next_step(self.rules, self.fight, self.random)
        for _ in range(MAX_AUTOMATIC_STEPS):
            if step is None:
                break
            self._link(Who.of(actor))
            self._play([step])
            fight, step = self.fight, None
            if fight.ended or turn_of(fight) != turn:
                break
            if fight.question:
                step = _reaction(self.rules, fight, self.orders.with_plan(who.id, None).with_auto([who], on=True))
            elif not answer and fight.actor and fight.actor.id == who.id:
                step = next_step(self.rules, fight, self.random)
        if self.orders.pause is not Pause.UNTIL_GO_ON:
            self.go_on()

    def go_on(self, *, however_far: bool = False) -> None:
        """`however_far` is the GM's answer to `Orders.too_far`."""
        self._let_through = self.orders.too_far.by if however_far and self.orders.too_far else None
        self.orders = replace(self.orders, pause=None, too_far=None)
        for _ in range(MAX_AUTOMATIC_STEPS):
            who = self.fight.actor
            if self.orders.too_far:
                break
            if who is None or not is_due(self.rules, self.fight, self.orders):
                return
            if reaction := _reaction(self.rules, self.fight, self.orders):
                self._link(self.links[-1].who if self.links else Who.of(who))
                self._play([reaction])
            elif self._rounds.setdefault(who.id, self.fight.round) == self.fight.round:
                self._act(who)
            else:
                break
        self.orders = replace(self.orders, pause=Pause.FOR_NOW)

    def _act(self, who: AnyCombatant) -> None:
        plan = None if self.fight.interrupted else self.orders.plan_of(who)
        if plan is None and who.away:
            self._link(Who.of(who))
            self._play([Expect(who.name, expected=False)])
        elif plan is None:
            self._act_on_auto(who)
        elif plan.stage is PlanStage.UNDER_WAY:
            self._finish(who, plan)
        else:
            try:
                step = planning.step_now(self.rules, self.fight, who, plan)
            except Refusal as refusal:
                self._link(Who.of(who)).dropped.append(Dropped(Who.of(who), refusal))
                self.orders = self.orders.with_plan(who.id, None)
            else:
                self._begin(who, plan, step)

    def _act_on_auto(self, who: AnyCombatant) -> None:
        step = next_step(self.rules, self.fight, self.random) or Next()
        asked = who.id == self._let_through
        if isinstance(step, Attack) and not asked and (metres := self.rules.known_apart(self.fight, step)):
            self.orders = replace(self.orders, too_far=TooFar(who.id, self.fight.named(step.target).id, metres))
        else:
            self._link(Who.of(who))
            self._play([step])

    def _begin(self, who: AnyCombatant, plan: Plan, step: Step) -> None:
        self.used_orders = True
        self._rounds[who.id] = self.fight.round
        self.links.append(Link(Who.of(who), "" if planning.is_a_run_up(self.rules, plan, step) else plan.narration))
        self.orders = self.orders.with_plan(who.id, planning.under_way(self.rules, plan, step))
        self._play([step])

    def _finish(self, who: AnyCombatant, plan: Plan) -> None:
        """The turn has time left. An attack is repeated while it can be, and a power ends the turn.

        After another move, the rest is a choice.
        """
        planned = plan.step(self.rules)
        attacks = isinstance(planned, Attack)
        if not isinstance(planned, Attack | Use) and not (plan.keep_on and self.fight.acted):
            self.orders = self.orders.with_plan(who.id, replace(plan, stage=PlanStage.SPENT))
            return
        try:
            step = planning.step_now(self.rules, self.fight, who, plan) if attacks else Next()
        except Refusal:
            step = Next()
        link = self._link(Who.of(who))
        if isinstance(step, Attack):
            # It is still untold if the turn began with a run.
            link.narration = link.narration or plan.narration
            self.orders = self.orders.with_plan(who.id, planning.under_way(self.rules, plan, step))
        self._play([step])

    def _link(self, who: Who | None) -> Link:
        self.used_orders = True
        if not self.links or self.links[-1].who != who:
            self.links.append(Link(who))
        return self.links[-1]

    def _expecting(self, steps: Sequence[Step]) -> list[Step]:
        """What must come first, so that the rules skip no turn that has a plan. Nothing may come before a re-roll."""
        if any(isinstance(step, Retry) for step in steps):
            return []
        # Going away answers their open question, after which their turn may come at once.
        leaving = {step.who for step in steps if isinstance(step, Away) and step.away}
        away = (who for who in self.fight.combatants if who.away or who.name in leaving)
        return [Expect(who.name) for who in away if self.orders.plan_of(who) and not who.expected]

    def _play(self, steps: Sequence[Step]) -> None:
        link = self.links[-1]
        for played in play(self.rules, self.fight, [*self._expecting(steps), *steps], self.dice):
            self.orders, dropped = follow(self.rules, self.orders, self.fight, played.fight)
            link.hurt += planning.wounded(self.rules, self.fight, played.fight)
            self.fight = played.fight
            link.played.append(played)
            link.dropped += dropped

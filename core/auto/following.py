"""Plans as the fight moves on. One that can no longer be played is dropped at once, leaving time for another."""

from dataclasses import dataclass, replace

from core.auto.next_turn import at_turn_of
from core.auto.orders import Orders, Plan, PlanStage
from core.auto.planning import NoPlan, enemies, is_up, step_now, turn_of, wounded
from core.fight.contract import AnyRuleset
from core.fight.events import Who
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import in_play
from core.refusal import Refusal, Why, require


@dataclass(frozen=True)
class Dropped:
    who: Who
    refusal: Refusal


@dataclass(frozen=True)
class _Change:
    """What one step has made of the fight."""

    rules: AnyRuleset
    before: AnyFight
    after: AnyFight

    def _named(self, name: str) -> AnyCombatant | None:
        return next((who for who in self.after.combatants if who.name == name), None)

    def _loss_of(self, name: str, who: AnyCombatant, plan: Plan) -> Refusal | None:
        """Why someone is no longer a target of the plan, if that is so."""
        target = self._named(name)
        if target is None or target.fled:
            return Refusal(NoPlan.TARGET_LEFT, name=name)
        if not self.rules.alive(target.sheet):
            return Refusal(NoPlan.TARGET_DIED, name=name)
        for each in target, who:
            if each.side != (self.before.get(each.id) or each).side:
                return Refusal(NoPlan.SIDES_CHANGED, name=each.name)
        if target.side != who.side and not plan.means_the_fallen and not is_up(self.rules, target):
            return Refusal(NoPlan.TARGET_FELL, name=name)
        return None

    def _aimed(self, who: AnyCombatant, plan: Plan) -> Plan:
        """The plan without the targets that it has lost. Refuses one that has none left."""
        lost = {name: why for name in (*plan.targets, *plan.also) if (why := self._loss_of(name, who, plan))}
        if plan.stage is PlanStage.UNDER_WAY:
            # Whom its own attack has felled is looked at once the turn is over.
            lost = {name: why for name, why in lost.items() if why.why is NoPlan.SIDES_CHANGED}
        if not plan.targets or not lost.keys() >= {*plan.targets}:
            return plan.without(lost)
        if plan.any_enemy and plan.target(self.rules) and (others := enemies(self.rules, self.after, who)):
            return plan.aimed_at(others[0].name)
        raise lost[plan.targets[0]]

    def _require_means(self, who: AnyCombatant, plan: Plan) -> None:
        """Refuses a plan whose owner has lost what it takes, such as the weapon, its rounds or the blood."""
        try:
            then = at_turn_of(self.rules, self.after, who)
            step_now(self.rules, then, then[who.id], plan)
        except Refusal as refusal:
            if refusal.why in (Why.NOT_CARRIED, NoPlan.LAST_POINT, *self.rules.lasting_refusals):
                raise

    def followed(self, who: AnyCombatant, plan: Plan) -> Plan:
        """Refuses a plan that is over."""
        if plan.keep_on and who.id in wounded(self.rules, self.before, self.after):
            # One that has not been played yet still gets its one turn.
            require(plan.stage is not PlanStage.REPEATING, NoPlan.WOUNDED)
            plan = replace(plan, keep_on=False)
        for name in plan.landmarks:
            require(self._named(name), NoPlan.TARGET_LEFT, name=name)
        plan = self._aimed(who, plan)
        if plan.stage is not PlanStage.UNDER_WAY and who is not self.before.get(who.id):
            self._require_means(who, plan)
        return plan


def follow(rules: AnyRuleset, orders: Orders, before: AnyFight, after: AnyFight) -> tuple[Orders, list[Dropped]]:
    """The orders after a step, and the plans that it has ended early."""
    if not orders.plans:
        return orders, []
    names = {was.name: who.name for was in before.combatants if (who := after.get(was.id)) and who.name != was.name}
    change, moved_on = _Change(rules, before, after), turn_of(before) != turn_of(after)
    plans, dropped = {}, []
    for id_, old in orders.plans.items():
        who, plan = after.get(id_), old.renamed(names) if names else old
        if who is None or not in_play(rules, who):
            continue
        if moved_on and plan.stage is PlanStage.UNDER_WAY:
            plan = replace(plan, stage=PlanStage.REPEATING if plan.keep_on else PlanStage.SPENT)
        if plan.stage is not PlanStage.SPENT and not after.ended:
            try:
                plan = change.followed(who, plan)
            except Refusal as refusal:
                plan = replace(plan, stage=PlanStage.SPENT)
                dropped.append(Dropped(Who.of(who), refusal))
        if not (plan.stage is PlanStage.SPENT and moved_on and turn_of(after)[1] == id_):
            plans[id_] = plan
    return replace(orders, plans=plans), dropped

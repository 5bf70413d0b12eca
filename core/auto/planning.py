"""The step that a plan gives when its turn comes."""

from dataclasses import replace
from enum import Enum, auto

from core.auto.orders import Plan, PlanStage
from core.dice.source import ExtremeDice
from core.fight.contract import AnyRuleset, Attack, Step, Use
from core.fight.declaring import is_legal
from core.fight.distance import NoWay, apart, is_too_far
from core.fight.moving import Moving, run_at
from core.fight.scene import Scene
from core.fight.state import AnyCombatant, AnyFight
from core.refusal import Refusal, require


class NoPlan(Enum):
    LAST_POINT = auto()
    SIDES_CHANGED = auto()
    TARGET_DIED = auto()
    TARGET_FELL = auto()
    TARGET_LEFT = auto()
    WOUNDED = auto()


def is_up(rules: AnyRuleset, who: AnyCombatant) -> bool:
    """Whether they are a plan's target. An effect that will run out by itself takes nobody out of the fight."""
    return rules.tactic.can_fight(replace(who, effects=tuple(each for each in who.effects if not each.rounds)))


def _is_up(rules: AnyRuleset, fight: AnyFight, name: str) -> bool:
    return any(who.name == name and is_up(rules, who) for who in fight.combatants)


def enemies(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> list[AnyCombatant]:
    """The nearest first."""
    found = (each for each in fight.combatants if each.side != who.side and is_up(rules, each))
    return sorted(found, key=lambda each: apart(who, each))


def given(rules: AnyRuleset, fight: AnyFight, plan: Plan) -> Plan:
    """The plan as it is kept. `fight` is as its owner's turn would find it."""
    fallen = not all(_is_up(rules, fight, name) for name in plan.targets)
    plan = replace(plan, stage=PlanStage.WAITING, at_the_fallen=fallen)
    step = plan.step(rules)
    if not isinstance(step, Attack):
        return plan
    # Nobody has been asked about a blast that cannot be thrown yet.
    spared = tuple(name for name in step.afresh(fight).also if name not in step.also) if is_legal(fight, step) else ()
    return replace(plan, spared=spared)


def _require_playable(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, step: Step) -> None:
    rules.permit(fight, step)
    trial = Scene(rules, fight, ExtremeDice(highest=False))
    step.play(trial)
    require(not rules.spends_the_last(who.sheet, trial.now(who).sheet), NoPlan.LAST_POINT)


def _attack_now(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, plan: Plan, attack: Attack) -> Attack:
    require(plan.means_the_fallen or _is_up(rules, fight, attack.target), NoPlan.TARGET_FELL, name=attack.target)
    also = tuple(name for name in attack.also if plan.means_the_fallen or _is_up(rules, fight, name))
    now = replace(attack, also=also).afresh(fight)
    now = replace(now, also=tuple(name for name in now.also if name not in plan.spared))
    _require_playable(rules, fight, who, now)
    require({*now.friends_caught(fight)} <= {attack.target, *attack.also}, NoWay.FRIENDS_IN_THE_BLAST)
    return now


def step_now(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant, plan: Plan) -> Step:
    """The step that the plan gives as the fight now stands. A refusal ends the plan.

    One that is kept on runs at a target that is too far.
    """
    step = plan.step(rules)
    if not isinstance(step, Attack):
        _require_playable(rules, fight, who, step)
        return step
    others = enemies(rules, fight, who) if plan.any_enemy else []
    refusals = []
    for attack in (step, *(replace(step, target=each.name, also=()) for each in others)):
        try:
            return _attack_now(rules, fight, who, plan, attack)
        except Refusal as refusal:
            refusals.append((attack.target, refusal))
    for target, why in refusals if plan.keep_on else ():
        if is_too_far(why) and (run := run_at(rules, fight, who, fight.named(target))):
            _require_playable(rules, fight, who, run)
            return run
    raise refusals[0][1]


def is_a_run_up(rules: AnyRuleset, plan: Plan, step: Step) -> bool:
    return isinstance(step, Moving) and plan.target(rules) is not None


def under_way(rules: AnyRuleset, plan: Plan, step: Step) -> Plan:
    """The narration is told once, and a point of Willpower or Fate that the plan names is spent once."""
    if is_a_run_up(rules, plan, step):
        return replace(plan, stage=PlanStage.UNDER_WAY)
    again = step.repeated() if isinstance(step, Attack | Use) else step
    return replace(plan, written=Plan.of(again).written, narration="", stage=PlanStage.UNDER_WAY)


def turn_of(fight: AnyFight) -> tuple[int, int | None]:
    """The round and whose turn it is, whoever may be cutting into it."""
    if fight.interrupted:
        return fight.round, fight.interrupted[0]
    return fight.round, fight.actor.id if fight.actor else None


def wounded(rules: AnyRuleset, before: AnyFight, after: AnyFight) -> list[int]:
    had = {who.id: rules.wounds(who.sheet) for who in before.combatants}
    return [who.id for who in after.combatants if who.id in had and rules.wounds(who.sheet) > had[who.id]]

"""Turns and rounds, and the steps that move them on."""

from core.fight.contract import AnyRuleset, Step
from core.fight.events import FightEnded, FightStarted, RoundBegan, Turn
from core.fight.initiative import roll_for_everyone
from core.fight.scene import AnyScene, on_turn
from core.fight.state import AnyCombatant, AnyFight, Phase
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.sheet import Effect


def in_play(rules: AnyRuleset, who: AnyCombatant) -> bool:
    return rules.standing(who) and not who.fled


def sides_left(rules: AnyRuleset, fight: AnyFight) -> set[str]:
    return {who.side for who in fight.combatants if in_play(rules, who)}


def _takes_turns(rules: AnyRuleset, who: AnyCombatant) -> bool:
    return in_play(rules, who) and (who.expected or not who.away)


def may_act(scene: AnyScene, who: AnyCombatant) -> bool:
    return _takes_turns(scene.rules, who) and scene.rules.may_act(scene.fight, who)


def settle(scene: AnyScene) -> None:
    """Move on until somebody has something to do, or nobody ever will."""
    scene.rules.review(scene)
    while scene.fight.round and not scene.fight.awaited and not scene.fight.ended:
        fight = scene.fight
        if actor := fight.actor:
            if may_act(scene, actor):
                return
            if not fight.acted and in_play(scene.rules, actor):
                scene.notice(Turn.SKIPPED if _takes_turns(scene.rules, actor) else Turn.SKIPPED_AWAY, actor)
            end_turn(scene, actor)
        elif not any(_takes_turns(scene.rules, who) for who in fight.combatants):
            return
        elif due := _due(fight):
            begin_turn(scene, due)
        else:
            _begin_round(scene)
        scene.rules.review(scene)


def _due(fight: AnyFight) -> AnyCombatant | None:
    return next((who for who in fight.combatants if who.phase is not Phase.DONE), None)


def _begin_round(scene: AnyScene) -> None:
    waiting = tuple(replace(who, phase=Phase.WAITING) for who in scene.fight.combatants)
    scene.fight = replace(scene.fight, combatants=waiting, round=scene.fight.round + 1, fresh_round=True)
    scene.tell(RoundBegan(scene.fight.round))
    scene.rules.begin_round(scene)


def begin_turn(scene: AnyScene, who: AnyCombatant) -> None:
    scene.fight = replace(scene.fight, turn=who.id, acted=False, interrupted=None)
    if who.phase is Phase.WAITING:
        who = scene.put(replace(who, phase=Phase.BEGUN))
        if not who.fled:
            scene.rules.begin_turn(scene, who)


def interrupt(scene: AnyScene, who: AnyCombatant) -> None:
    """Give someone the turn for a moment. When they end it, the turn goes back."""
    fight, actor = scene.fight, _actor(scene.fight)
    require(actor.id != who.id and not fight.interrupted, Why.OUT_OF_TURN, name=actor.name)
    scene.fight = replace(fight, interrupted=(actor.id, fight.acted), turn=who.id, acted=False)


def _count_round(scene: AnyScene) -> None:
    if scene.fight.fresh_round:
        scene.fight = replace(scene.fight, fresh_round=False)


def end_turn(scene: AnyScene, who: AnyCombatant) -> None:
    if scene.fight.acted:
        _count_round(scene)
    if scene.fight.interrupted:
        turn, acted = scene.fight.interrupted
        scene.fight = replace(scene.fight, turn=turn if scene.fight.get(turn) else None, acted=acted, interrupted=None)
        return
    if not who.fled:
        scene.rules.end_turn(scene, scene.now(who))
    if scene.now(who).effects:
        scene.age_effects(who, _a_turn_later)
    scene.put(replace(scene.now(who), phase=Phase.DONE))
    scene.fight = replace(scene.fight, turn=None, acted=False)


def _a_turn_later(effect: Effect) -> Effect | None:
    if effect.fresh or not effect.rounds:
        return replace(effect, fresh=False)
    return effect.after_rounds(1)


def _actor(fight: AnyFight) -> AnyCombatant:
    if fight.actor is None:
        raise Refusal(Why.NOBODY_CAN_ACT if fight.round else Why.NOT_STARTED)
    return on_turn(fight, fight.actor.name)


class Start(Step):
    do = "start"

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        require(fight.round == 0, Why.ALREADY_STARTED)
        require(fight.combatants, Why.NOBODY_IN)
        if fight.actor:
            raise Refusal(Why.OUT_OF_TURN, name=fight.actor.name)
        scene.fight = replace(fight, opened=True)
        scene.tell(FightStarted())
        roll_for_everyone(scene)
        _begin_round(scene)


class Next(Step):
    """End the current turn, or pass a free attack."""

    do = "next"

    def play(self, scene: AnyScene) -> None:
        actor = _actor(scene.fight)
        scene.notice(Turn.PASSED, actor)
        if scene.fight.round:
            _count_round(scene)
            end_turn(scene, actor)
        else:
            scene.answered()


class Expect(Step):
    """Hold the turn of someone who is away, or about to be, for their plan, or skip it again."""

    do = "expect"
    who: str
    expected: bool = True

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        require(who.expected != self.expected, Why.NOTHING_TO_CHANGE)
        scene.put(replace(who, expected=self.expected))


class NextRound(Step):
    do = "next_round"

    def play(self, scene: AnyScene) -> None:
        require(scene.fight.round, Why.NOT_STARTED)
        who: AnyCombatant | None = _actor(scene.fight)
        _count_round(scene)
        while who:
            if may_act(scene, who):
                scene.notice(Turn.PASSED if scene.fight.acted else Turn.LOST, who)
            end_turn(scene, who)
            if scene.fight.turn is None and (due := _due(scene.fight)):
                begin_turn(scene, due)
            who = scene.fight.actor


class End(Step):
    do = "end"

    def play(self, scene: AnyScene) -> None:
        scene.fight = replace(scene.fight, ended=True, turn=None, awaited=())
        scene.tell(FightEnded())

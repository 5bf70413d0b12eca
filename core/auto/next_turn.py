"""The fight as someone's next turn would find it, if nobody did anything first."""

from dataclasses import replace

from core.dice.source import ExtremeDice
from core.fight.contract import AnyRuleset, Scene
from core.fight.moving import closed_in
from core.fight.state import AnyCombatant, AnyFight, Phase
from core.fight.turns import begin_turn, in_play
from core.refusal import Why, require


def is_their_turn(fight: AnyFight, who: AnyCombatant) -> bool:
    return bool(fight.actor and fight.actor.id == who.id and not fight.question and not fight.interrupted)


def at_turn_of(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> AnyFight:
    """A copy of the fight in which this combatant's turn has come, to declare a plan against. It is never stored."""
    require(not fight.ended, Why.ENDED)
    require(fight.opened, Why.NOT_STARTED)
    require(in_play(rules, who), Why.CANNOT_ACT, name=who.name)
    if is_their_turn(fight, who):
        return fight
    scene = Scene(
        rules, replace(fight, round=max(fight.round, 1), awaited=(), kept_dice={}), ExtremeDice(highest=False)
    )
    begin_turn(scene, scene.put(replace(who, phase=Phase.WAITING)))
    # What a turn begins with, such as a fire, takes dice that are not rolled yet. Only its fresh actions are wanted.
    fresh = replace(who, phase=Phase.BEGUN, sheet=replace(who.sheet, stance=scene.now(who).sheet.stance))
    at = fight.combatants.index(who)
    before = (replace(each, phase=Phase.DONE) for each in fight.combatants[:at])
    after = (replace(each, phase=Phase.WAITING) for each in fight.combatants[at + 1 :])
    return replace(scene.fight, combatants=(*before, fresh, *after), awaited=())


def once_beside(fight: AnyFight, target: AnyCombatant) -> AnyFight:
    """A copy in which the actor has come within reach, to declare an attack that they must first run for."""
    combatants = (closed_in(who, target) if who == fight.actor else who for who in fight.combatants)
    return replace(fight, combatants=tuple(combatants))

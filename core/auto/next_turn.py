"""The fight as someone's next turn would find it, if nobody did anything first."""

from collections.abc import Collection
from dataclasses import replace

from core.dice.source import ExtremeDice
from core.fight.contract import AnyRuleset, Attack
from core.fight.declaring import declare
from core.fight.scene import Scene
from core.fight.state import AnyCombatant, AnyFight, Phase
from core.fight.turns import begin_turn, in_play
from core.refusal import Refusal, Why, require

# From within reach to as far as a Charge needs for its run-up.
_NEAR = range(1, 6)


def is_their_turn(fight: AnyFight, who: AnyCombatant) -> bool:
    return bool(fight.actor and fight.actor.id == who.id and not fight.question and not fight.interrupted)


def at_turn_of(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> AnyFight:
    """A copy of the fight in which this combatant's turn has come, to declare a plan against. It is never stored."""
    require(not fight.ended, Why.ENDED)
    require(fight.opened, Why.NOT_STARTED)
    require(in_play(rules, who), Why.CANNOT_ACT, name=who.name)
    if is_their_turn(fight, who):
        return fight
    unhindered = replace(fight, round=max(fight.round, 1), awaited=(), kept_dice={})
    scene = Scene(rules, unhindered, ExtremeDice(highest=False))
    begin_turn(scene, scene.put(replace(who, phase=Phase.WAITING)))
    # What a turn begins with, such as a fire, takes dice that are not rolled yet. Only its fresh actions are wanted.
    fresh = replace(who, phase=Phase.BEGUN, sheet=replace(who.sheet, stance=scene.now(who).sheet.stance))
    at = fight.combatants.index(who)
    before = (replace(each, phase=Phase.DONE) for each in fight.combatants[:at])
    after = (replace(each, phase=Phase.WAITING) for each in fight.combatants[at + 1 :])
    return replace(scene.fight, combatants=(*before, fresh, *after), awaited=())


def declare_ahead(
    rules: AnyRuleset, fight: AnyFight, target: AnyCombatant, weapon: str | None = None, settings: Collection[str] = ()
) -> Attack:
    """The actor's attack on someone whom they must first run at. Who else it hits is settled when it is made."""
    by, refusals = fight.actor, []
    assert by
    for metres in _NEAR:
        there = replace(by, at=(target.at or 0) + metres)
        try:
            attack = declare(rules, fight.with_combatant(there), there, target.name, weapon, settings=settings)
            return replace(attack, also=())
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]

"""Auto: the step that a game's tactic takes, whoever the fight waits for."""

from random import Random

from core.fight import declaring
from core.fight.contract import AnyRuleset, Attack, Step
from core.fight.engine import is_legal
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import Next


def fighting_sides(rules: AnyRuleset, fight: AnyFight) -> set[str]:
    """The fight is won when one is left."""
    return {who.side for who in fight.combatants if rules.tactic.can_fight(who)}


def enemies(rules: AnyRuleset, fight: AnyFight, by: AnyCombatant, random: Random) -> list[AnyCombatant]:
    """Those who can fight: the last target first, and the rest in a random order."""
    found = [who for who in fight.combatants if who.side != by.side and rules.tactic.can_fight(who)]
    kept = by.last_attack and by.last_attack.target
    return sorted(found, key=lambda who: -1 if who.id == kept else random.random())


def next_step(rules: AnyRuleset, fight: AnyFight, random: Random) -> Step | None:
    """A legal step for `fight.waited_for`, if there is such a one. `random` picks targets, and is not the dice."""
    if fight.question:
        return rules.tactic.answer(fight)
    by = fight.actor
    if by is None:
        return None
    for step in rules.tactic.steps(fight, by, enemies(rules, fight, by, random)):
        # An attack tells whether it is legal without being rolled.
        if declaring.is_legal(fight, step) if isinstance(step, Attack) else is_legal(rules, fight, step):
            return step
    return Next()

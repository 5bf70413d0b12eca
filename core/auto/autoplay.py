"""Auto: the step that a game's tactic takes, whoever the fight waits for."""

from collections.abc import Iterator
from random import Random

from core.fight.contract import AnyRuleset, Step
from core.fight.engine import is_legal
from core.fight.state import AnyCombatant, AnyFight
from core.fight.turns import Next


def fighting_sides(rules: AnyRuleset, fight: AnyFight) -> set[str]:
    """The sides with someone who can still fight. The fight is won when only one is left."""
    sides: set[str] = set()
    for who in fight.combatants:
        if who.side not in sides and rules.tactic.can_fight(who):
            sides.add(who.side)
    return sides


def enemies(rules: AnyRuleset, fight: AnyFight, by: AnyCombatant, random: Random) -> list[AnyCombatant]:
    """The enemies who can fight: the last target first, and the rest in a random order."""
    found = [who for who in fight.combatants if who.side != by.side and rules.tactic.can_fight(who)]
    kept = by.last_attack and by.last_attack.target
    return sorted(found, key=lambda who: -1 if who.id == kept else random.random())


def wishes(rules: AnyRuleset, fight: AnyFight, random: Random) -> Iterator[Step]:
    """The steps that Auto would take for `fight.waited_for`, the best first. The last is always legal."""
    if fight.question:
        yield rules.tactic.answer(fight)
    elif by := fight.actor:
        yield from rules.tactic.steps(fight, by, enemies(rules, fight, by, random))
        yield Next()


def next_step(rules: AnyRuleset, fight: AnyFight, random: Random) -> Step | None:
    """A legal step for `fight.waited_for`, if there is such a one. `random` picks targets, and is not the dice."""
    return next((step for step in wishes(rules, fight, random) if is_legal(rules, fight, step)), None)

"""Who goes first: the highest total, then the game's tie-break, then roll-offs."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from core.fight.contract import AnyScene
from core.fight.events import InitiativeRolled, Who
from core.fight.state import AnyCombatant, Initiative, Phase
from core.fight.sums import total


def _rank(who: AnyCombatant) -> tuple[int, int]:
    assert who.initiative
    return -who.initiative.total, -who.initiative.tie_break


def roll_for_everyone(scene: AnyScene) -> None:
    rolls = {who.id: scene.rules.initiative(scene, who) for who in scene.fight.combatants}
    rolled = [
        replace(who, initiative=Initiative(total(rolls[who.id][0]), rolls[who.id][1])) for who in scene.fight.combatants
    ]
    roll_offs: dict[int, list[int]] = {who.id: [] for who in rolled}
    order = [
        who
        for _, level in groupby(sorted(rolled, key=_rank), _rank)
        for who in _roll_off(scene, list(level), roll_offs)
    ]
    scene.fight = replace(scene.fight, combatants=tuple(order))
    totals = Counter(total(terms) for terms, _ in rolls.values())
    for who in order:
        terms, tie_break = rolls[who.id]
        shown_tie_break = tie_break if totals[total(terms)] > 1 else None
        scene.tell(InitiativeRolled(Who.of(who), total(terms), terms, shown_tie_break, tuple(roll_offs[who.id])))


def _roll_off(scene: AnyScene, level: list[AnyCombatant], faces: dict[int, list[int]]) -> list[AnyCombatant]:
    def rolled(who: AnyCombatant) -> list[int]:
        return faces[who.id]

    while tied := [who for who in level if sum(rolled(who) == rolled(other) for other in level) > 1]:
        for who in tied:
            rolled(who).append(scene.dice.roll(f"initiative:{who.name}", 10))
    return sorted(level, key=rolled, reverse=True)


def slot_in(scene: AnyScene, newcomer: AnyCombatant) -> None:
    """A late arrival goes after anyone level with them."""
    terms, tie_break = scene.rules.initiative(scene, newcomer)
    newcomer = replace(scene.now(newcomer), initiative=Initiative(total(terms), tie_break))
    others = [who for who in scene.fight.combatants if who.id != newcomer.id]
    slot = next((at for at, who in enumerate(others) if _rank(who) > _rank(newcomer)), len(others))
    if any(who.id == scene.fight.turn for who in others[slot:]):
        newcomer = replace(newcomer, phase=Phase.DONE)
    scene.fight = replace(scene.fight, combatants=(*others[:slot], newcomer, *others[slot:]))
    scene.tell(InitiativeRolled(Who.of(newcomer), total(terms), terms))

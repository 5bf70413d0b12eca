"""Who goes first: the highest total, then the game's tie-break, then roll-offs."""

from collections import Counter
from itertools import groupby

from core.fight.events import InitiativeRolled, Who
from core.fight.scene import AnyScene
from core.fight.state import AnyCombatant, AnyFight, Initiative, Phase
from core.fight.sums import total
from core.frozen import replace


def _rank(who: AnyCombatant) -> tuple[int, int]:
    assert who.initiative
    return -who.initiative.total, -who.initiative.tie_break


def _units(fight: AnyFight) -> dict[int, list[AnyCombatant]]:
    """Those who roll as one, by the id of the first of them."""
    units: dict[str | int, list[AnyCombatant]] = {}
    for who in fight.combatants:
        units.setdefault(who.group or who.id, []).append(who)
    return {members[0].id: members for members in units.values()}


def roll_for_everyone(scene: AnyScene) -> None:
    units = _units(scene.fight)
    rolls = {id_: scene.rules.initiative(scene, members[0]) for id_, members in units.items()}
    rolled = [
        replace(scene.fight[id_], initiative=Initiative(total(terms), tie_break))
        for id_, (terms, tie_break) in rolls.items()
    ]
    roll_offs: dict[int, list[int]] = {id_: [] for id_ in units}
    levels = groupby(sorted(rolled, key=_rank), _rank)
    order = [who for _, level in levels for who in _roll_off(scene, list(level), roll_offs)]
    everyone = (replace(scene.now(each), initiative=who.initiative) for who in order for each in units[who.id])
    scene.fight = replace(scene.fight, combatants=tuple(everyone))
    totals = Counter(total(terms) for terms, _ in rolls.values())
    for who in order:
        terms, tie_break = rolls[who.id]
        shown = Who(f"{who.group} ×{len(units[who.id])}", npc=True) if who.group else Who.of(who)
        tied = tie_break if totals[total(terms)] > 1 else None
        scene.tell(InitiativeRolled(shown, total(terms), terms, tied, tuple(roll_offs[who.id])))


def _roll_off(scene: AnyScene, level: list[AnyCombatant], faces: dict[int, list[int]]) -> list[AnyCombatant]:

    while tied := [who for who in level if sum(faces[who.id] == faces[other.id] for other in level) > 1]:
        for who in tied:
            faces[who.id].append(scene.dice.roll(f"initiative:{who.name}", 10))
    return sorted(level, key=lambda who: faces[who.id], reverse=True)


def slot_in(scene: AnyScene, newcomer: AnyCombatant) -> None:
    """A late arrival goes behind their group, or else rolls and goes after anyone level with them."""
    others = [who for who in scene.fight.combatants if who.id != newcomer.id]
    if fellows := [who for who in others if who.group and who.group == newcomer.group]:
        newcomer, slot = replace(newcomer, initiative=fellows[-1].initiative), others.index(fellows[-1]) + 1
    else:
        terms, tie_break = scene.rules.initiative(scene, newcomer)
        newcomer = replace(scene.now(newcomer), initiative=Initiative(total(terms), tie_break))
        slot = next((at for at, who in enumerate(others) if _rank(who) > _rank(newcomer)), len(others))
        scene.tell(InitiativeRolled(Who.of(newcomer), total(terms), terms))
    turn = scene.fight.turn
    # The round has already gone past their place.
    if any(who.id == turn if turn else who.phase is Phase.DONE for who in others[slot:]):
        newcomer = replace(newcomer, phase=Phase.DONE)
    scene.fight = replace(scene.fight, combatants=(*others[:slot], newcomer, *others[slot:]))

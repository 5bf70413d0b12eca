"""Auto in Vampire: run if terrified, fight on in a hold, and otherwise use the weapon that does the most."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from core.auto.tactic import Tactic, remembered
from core.dice.odds import mean
from core.fight import grappling
from core.fight.contract import Step
from core.fight.distance import gap
from core.fight.sums import total
from core.vampire.checks import beast
from core.vampire.checks.named_checks import ROTSCHRECK
from core.vampire.checks.odds import new_odds, old_odds, soak_odds
from core.vampire.combat import ranges
from core.vampire.combat.attack import Attack, defense, harm_to, on_old_dice, own_dice
from core.vampire.combat.flight import Pursue, RunAway
from core.vampire.combat.grapple import SHORT_WEAPONS, Grapple, Grip
from core.vampire.combat.movement import MoveAction, paces
from core.vampire.combat.soak import halves, odds_after_soak, soak_difficulty, soak_pool
from core.vampire.combat.turn import wound_penalty
from core.vampire.powers import states, strikes
from core.vampire.powers.rows import Mark
from core.vampire.sheet.gear import Weapon
from core.vampire.sheet.sheet import Decision, Fight, Fighter, Sheet, Status

# Of the best close attack's damage: what a shot must do to be worth more than running in.
WORTH_A_SHOT = 0.5


@lru_cache(maxsize=4096)
def _mean_levels(pool: int, old: bool, soak: int, difficulty: int, halved: bool) -> float:
    successes = old_odds(pool) if old else new_odds(pool)
    return mean(odds_after_soak(successes, soak_odds(soak, difficulty), halved=halved))


def _build(who: Fighter) -> Hashable:
    """What the dice of an attack and of a soak depend on, for one who is under no effect."""
    sheet, stance = who.sheet, who.sheet.stance
    ratings = *sheet.traits, *sheet.traits.values(), *stance.raised.items()
    return sheet.kind, sheet.damage.penalty, stance.celerity_spent, ratings


def _dice_lost(fight: Fight, by: Fighter, target: Fighter, weapons: list[Weapon]) -> dict[Weapon, int]:
    """What the target and the distance take off each weapon's pool. A gun that is out of range is left out."""
    worn = states.worn(target)
    guard, cover = (defense(target, by), target.sheet.cover) if fight.round else (0, 0)
    if ranges.is_point_blank(by, target):
        cover = guard
    lost = {}
    for weapon in weapons:
        if not weapon.firearm:
            lost[weapon] = worn.close + guard
        elif (far := ranges.penalty(by, target, weapon)) is not None:
            lost[weapon] = worn.ranged + cover + far - by.sheet.stance.aim
    return lost


def _ranked(fight: Fight, by: Fighter, target: Fighter, weapons: list[Weapon]) -> list[tuple[Weapon, float]]:
    """With their mean damage, the highest first. For speed, the dice that effects add to an attack are left out."""
    house_rules, lost = fight.house_rules, _dice_lost(fight, by, target, weapons)

    def mean_damage(weapon: Weapon) -> float:
        pool = sum(own_dice(by.sheet, weapon, house_rules).values()) + weapon.rating - wound_penalty(by) - lost[weapon]
        harm = harm_to(target.sheet, strikes.coated(by, weapon))
        soak = max(total(soak_pool(target, harm, house_rules)), 0)
        halved = halves(target.sheet, harm, house_rules)
        return _mean_levels(pool, on_old_dice(fight), soak, soak_difficulty(target), halved)

    def rank() -> list[tuple[Weapon, float]]:
        return sorted(((weapon, mean_damage(weapon)) for weapon in lost), key=lambda each: -each[1])

    if by.effects or target.effects:
        return rank()
    return remembered((_build(by), _build(target), *lost.items(), *house_rules.values()), rank)


def _best(fight: Fight, by: Fighter, target: Fighter, weapons: list[Weapon]) -> Weapon:
    return _ranked(fight, by, target, weapons)[0][0]


def _across_the_distance(
    fight: Fight, by: Fighter, enemies: Sequence[Fighter], weapons: list[Weapon]
) -> Iterator[Step]:
    seen = [each for each in enemies if not states.unseen(each, by)]
    if seen and not _best(fight, by, seen[0], weapons).firearm:
        seen.sort(key=lambda each: gap(by, each))
    for target in seen:
        (best, most), *rest = _ranked(fight, by, target, weapons)
        yield Attack(by.name, target.name, best.id)
        shots = [(Attack(by.name, target.name, gun.id), damage) for gun, damage in rest if gun.firearm]
        yield from (shot for shot, damage in shots if damage >= WORTH_A_SHOT * most)
        metres = paces(fight, by)
        if gap(by, target) > metres["walk"]:
            yield MoveAction(by.name, "run" if metres["run"] else "walk", towards=target.name)
        yield from (shot for shot, _ in shots)


class VampireTactic(Tactic[Sheet, Decision]):
    def fallen(self, who: Fighter) -> bool:
        return who.sheet.status is not Status.ACTIVE or who.has_indefinitely("stunned")

    def can_fight(self, who: Fighter) -> bool:
        return not (who.fled or self.fallen(who) or who.has_indefinitely("bound"))

    def steps(self, fight: Fight, by: Fighter, enemies: Sequence[Fighter]) -> Iterator[Step]:
        if self.fallen(by):
            return
        # A bite gives a player's character away, so that is the player's choice.
        weapons = [each for each in states.arsenal(by).values() if by.npc or each.id != "fangs"]
        terrified = by.effects and (beast.ruled_by(by) == ROTSCHRECK or states.marked(by, Mark.FLEEING))
        if terrified:
            yield RunAway(by.name)
        if by.grappling:
            short = [each for each in weapons if each.id in SHORT_WEAPONS]
            for target in enemies:
                if not terrified and grappling.locked(by, target):
                    yield Grapple(by.name, Grip.HURT, target.name, _best(fight, by, target, short).id)
            yield Grapple(by.name, Grip.ESCAPE)
            yield Grapple(by.name, Grip.RELEASE)
            return
        if fight.has_distances:
            yield from _across_the_distance(fight, by, enemies, weapons)
            return
        for target in enemies:
            yield Attack(by.name, target.name, _best(fight, by, target, weapons).id)

    def answer(self, fight: Fight) -> Step:
        """Auto never gives chase, since whoever runs is out of the fight."""
        return Pursue(fight[fight.awaited[0].who].name, chase=False)

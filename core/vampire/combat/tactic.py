"""Auto in Vampire: run if terrified, fight on in a hold, and otherwise use the weapon that does the most."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from core.auto.tactic import Tactic, remembered
from core.dice.odds import combine, mean
from core.fight import grappling
from core.fight.contract import Step
from core.fight.sums import total
from core.vampire.checks import beast
from core.vampire.checks.named_checks import ROTSCHRECK
from core.vampire.checks.odds import new_odds, old_odds, soak_odds
from core.vampire.combat.attack import Attack, defense, harm_to, on_old_dice, own_dice
from core.vampire.combat.flight import Pursue, RunAway
from core.vampire.combat.grapple import SHORT_WEAPONS, Grapple, Grip
from core.vampire.combat.soak import halves, left_after, soak_difficulty, soak_pool
from core.vampire.combat.turn import wound_penalty
from core.vampire.powers import states, strikes
from core.vampire.powers.rows import Mark
from core.vampire.sheet.gear import Arms, Weapon
from core.vampire.sheet.sheet import Decision, Fight, Fighter, Sheet, Status


@lru_cache(maxsize=4096)
def _mean_levels(pool: int, old: bool, soak: int, difficulty: int, halved: bool) -> float:
    successes, soaked = old_odds(pool) if old else new_odds(pool), soak_odds(soak, difficulty)
    return mean(combine(successes, soaked, lambda levels, less: left_after(levels, less, halved=halved)))


def _build(who: Fighter) -> Hashable:
    """What the dice of an attack and of a soak depend on, for one who is under no effect."""
    sheet, stance = who.sheet, who.sheet.stance
    ratings = *sheet.traits, *sheet.traits.values(), *stance.raised.items()
    return sheet.kind, sheet.damage.penalty, stance.celerity_spent, ratings


def _ranked(fight: Fight, by: Fighter, target: Fighter, weapons: list[Weapon]) -> list[Weapon]:
    """By mean damage, the highest first. For speed, the dice that effects add to an attack are left out."""
    house_rules, worn, old = fight.house_rules, states.worn(target), on_old_dice(fight)
    wounds, difficulty = wound_penalty(by), soak_difficulty(target)
    close = worn.close + (defense(target, by) if fight.round else 0)
    ranged = worn.ranged + (target.sheet.cover if fight.round else 0) - by.sheet.stance.aim

    def mean_damage(weapon: Weapon) -> float:
        pool = sum(own_dice(by.sheet, weapon, house_rules).values()) + weapon.rating - wounds
        pool -= ranged if weapon.skill is Arms.FIREARMS else close
        harm = harm_to(target.sheet, strikes.coated(by, weapon))
        soak = max(total(soak_pool(target, harm, house_rules)), 0)
        return _mean_levels(pool, old, soak, difficulty, halves(target.sheet, harm, house_rules))

    if by.effects or target.effects:
        return sorted(weapons, key=mean_damage, reverse=True)
    situation = _build(by), _build(target), close, ranged, *weapons, *house_rules.values()
    return remembered(situation, lambda: sorted(weapons, key=mean_damage, reverse=True))


def _held_for_good(who: Fighter, condition: str) -> bool:
    return bool(who.effects) and any(each.name == condition and each.rounds is None for each in who.effects)


class VampireTactic(Tactic[Sheet, Decision]):
    def fallen(self, who: Fighter) -> bool:
        return who.sheet.status is not Status.ACTIVE or _held_for_good(who, "stunned")

    def can_fight(self, who: Fighter) -> bool:
        return not (who.fled or self.fallen(who) or _held_for_good(who, "bound"))

    def steps(self, fight: Fight, by: Fighter, enemies: Sequence[Fighter]) -> Iterator[Step]:
        if self.fallen(by):
            return
        weapons = list(states.arsenal(by).values())
        terrified = by.effects and (beast.ruled_by(by) == ROTSCHRECK or states.marked(by, Mark.FLEEING))
        if terrified:
            yield RunAway(by.name)
        if by.grappling:
            short = [each for each in weapons if each.id in SHORT_WEAPONS]
            for target in enemies:
                if not terrified and grappling.locked(by, target):
                    yield Grapple(by.name, Grip.HURT, target.name, _ranked(fight, by, target, short)[0].id)
            yield Grapple(by.name, Grip.ESCAPE)
            yield Grapple(by.name, Grip.RELEASE)
            return
        for target in enemies:
            yield Attack(by.name, target.name, _ranked(fight, by, target, weapons)[0].id)

    def answer(self, fight: Fight) -> Step:
        """Auto never gives chase, since whoever runs is out of the fight."""
        return Pursue(fight[fight.awaited[0].who].name, chase=False)

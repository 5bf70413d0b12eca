"""Auto in Dark Heresy: see to what cannot wait, then make the attack that does the most."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from core.auto.tactic import Tactic, remembered
from core.dark_heresy.checks.d100 import degrees, passes
from core.dark_heresy.combat import odds, reactions
from core.dark_heresy.combat.actions import Extinguish, Ready
from core.dark_heresy.combat.attack import HALF_AIM, Attack, series
from core.dark_heresy.combat.damage import soaked
from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.combat.firearms import ClearJam, Reload, jams_from, rounds_fired
from core.dark_heresy.combat.grapple import Grapple, Grip
from core.dark_heresy.combat.movement import Stand
from core.dark_heresy.combat.options import MODES, RANGES, Mode, Options, Range, blind, rate
from core.dark_heresy.combat.shot import Shot
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Arms, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Sheet, Status
from core.dice.odds import combine, die, mean, repeat
from core.fight.contract import Step
from core.fight.sums import total

_MELEE = (Mode.STANDARD, Mode.MULTIPLE, Mode.TWO_WEAPONS)
_RANGED = (Mode.STANDARD, Mode.SEMI_AUTO, Mode.FULL_AUTO, Mode.TWO_WEAPONS)
_DEGREES_A_HIT = {Mode.FULL_AUTO: 1, Mode.SEMI_AUTO: 2}
_BEST_DEGREES = 10
# Putting a weapon right costs about a turn, so it has to do twice as much as what is at hand.
_WORTH_MENDING = 2


@lru_cache(maxsize=4096)
def _mean_loss(weapon: Weapon, added: int, extra_dice: int = 0) -> float:
    dice = combine(odds.damage_dice(weapon), repeat(die(10), extra_dice))
    return mean(combine(dice, {weapon.plus + added: 1.0}, lambda a, b: max(a + b, 0)))


@lru_cache(maxsize=4096)
def _mean_damage(weapon: Weapon, mode: Mode, number: int, added: int, rounds: int, most_extra_dice: int) -> float:
    hitting = Counter(degrees(roll, number) for roll in range(1, jams_from(weapon, mode)) if passes(roll, number))
    damage = 0.0
    for each, rolls in hitting.items():
        hits = min(1 + each // _DEGREES_A_HIT[mode], rounds) if mode in _DEGREES_A_HIT else 1
        damage += rolls / 100 * hits * _mean_loss(weapon, added, min(each // 2, most_extra_dice))
    return damage


def _modes(by: Fighter, weapon: Weapon) -> list[Mode]:
    if by.last_attack and by.sheet.stance.attacks_left:
        return [Mode(str(by.last_attack.options["mode"]))]
    modes = _MELEE if weapon.melee else [mode for mode in _RANGED if rate(weapon, mode)]
    return [mode for mode in modes if series(by, weapon, mode)]


def _range(by: Fighter, weapon: Weapon) -> Range:
    """There is no map, so a shot is from as far away as the last attack."""
    last = by.last_attack.options.get("range") if by.last_attack and not weapon.melee else None
    return Range(str(last)) if last and last != Range.POINT_BLANK else Range.NORMAL


def _skill(by: Fighter, weapon: Weapon, distance: Range) -> int:
    """The target number, less what would change it for every weapon alike."""
    if weapon.melee:
        return by.sheet["weapon_skill"]
    unbraced = weapon.kind is Arms.HEAVY and not by.sheet.stance.braced
    return by.sheet["ballistic_skill"] + RANGES[distance] - 30 * unbraced - 20 * by.has("pinned")


def _estimates(fight: Fight, by: Fighter, target: Fighter, weapon: Weapon) -> Iterator[tuple[float, Mode]]:
    """The mean damage of a turn in each mode, as if every hit were to the body and met no reaction."""
    shot = Shot(by, (target,), weapon, Options(range=_range(by, weapon)), HALF_AIM, False, fight.revision)
    blow = shot.blow(target, (), _BEST_DEGREES)
    added = total(blow.bonus) + total(soaked(target, blow, target.sheet.struck_at(Location.BODY)))
    skill, aim = _skill(by, weapon, shot.options.range), HALF_AIM * (1 + weapon.has(Quality.ACCURATE))
    for mode in _modes(by, weapon):
        if target.sheet.ignores(Hazard.WOUNDS, blow.natures):
            damage = 0.0
        elif weapon.has(Quality.FLAME):
            damage = _mean_loss(weapon, added) * (1 - target.sheet["agility"] / 100)
        elif not weapon.melee and blind(by):
            damage = 0.0
        elif mode is Mode.STANDARD:
            damage = _mean_damage(weapon, mode, skill + aim, added, 1, blow.extra_dice)
        else:
            rounds = rounds_fired(by, weapon, mode) or rate(weapon, mode)
            damage = _mean_damage(weapon, mode, skill + MODES[mode], added, rounds, 0)
        yield damage * series(by, weapon, mode), mode


def _mending(by: Fighter, weapon: Weapon) -> Step | None:
    if weapon.id in by.sheet.stance.dropped:
        return Ready(by.name, weapon.id)
    if weapon.id in by.sheet.jammed:
        return ClearJam(by.name, weapon.id)
    return None if weapon.melee or by.sheet.rounds(weapon) else Reload(by.name, weapon.id)


def _attack(by: Fighter, target: Fighter, weapon: Weapon, mode: Mode) -> Attack:
    return Attack(by.name, target.name, weapon.id, Options(mode, _range(by, weapon), aim=True))


def _build(who: Fighter) -> Hashable:
    """What the damage that they deal and take depends on, wherever they stand and whatever they hold."""
    sheet = who.sheet
    ratings = (*sheet.traits, *sheet.traits.values(), *sheet.unnatural.items()), *sheet.characteristic_damage.items()
    bonuses = tuple([(*effect.bonuses.items(),) for effect in who.effects if effect.bonuses])
    return ratings, bonuses, sheet.talents, *sheet.creature_traits.items()


def _situation(fight: Fight, by: Fighter, target: Fighter) -> Hashable:
    ours, theirs, last = by.sheet, target.sheet, by.last_attack
    # Rounds beyond one burst make no difference.
    loads = [min(ours.rounds(each), max(*each.rate, 1)) for each in ours.weapons if not each.melee]
    arms = ours.weapons, *loads, ours.jammed, ours.stance.dropped, ours.stance.braced
    handling = blind(by), by.has("pinned"), by.has("useless_limb"), last.options.get("range") if last else None
    in_series = last.options["mode"] if last and ours.stance.attacks_left else None
    protection = theirs.armour, theirs.cover, *theirs.stance.armour_lost.items()
    return fight.revision, _build(by), _build(target), arms, handling, in_series, protection


def _ranked(fight: Fight, by: Fighter, target: Fighter) -> list[tuple[Weapon, Mode]]:
    ways = [
        (damage / (_WORTH_MENDING if _mending(by, weapon) else 1), weapon, mode)
        for weapon in by.sheet.arsenal.values()
        if weapon.id != "unarmed"
        for damage, mode in _estimates(fight, by, target, weapon)
    ]
    return [(weapon, mode) for _, weapon, mode in sorted(ways, key=lambda way: -way[0])]


def _attacks(fight: Fight, by: Fighter, target: Fighter) -> Iterator[Step]:
    """Bare hands come last."""
    for weapon, mode in remembered(_situation(fight, by, target), lambda: _ranked(fight, by, target)):
        yield _mending(by, weapon) or _attack(by, target, weapon, mode)
    unarmed = by.sheet.arsenal["unarmed"]
    for mode in reversed(_modes(by, unarmed)):
        yield _attack(by, target, unarmed, mode)


class DarkHeresyTactic(Tactic[Sheet, Decision]):
    def fallen(self, who: Fighter) -> bool:
        return who.sheet.status is not Status.ACTIVE or (
            bool(who.effects)
            and any(
                each.name in ("helpless", "unresponsive") or (each.name in ("stunned", "sobbing") and not each.rounds)
                for each in who.effects
            )
        )

    def steps(self, fight: Fight, by: Fighter, enemies: Sequence[Fighter]) -> Iterator[Step]:
        if by.grappling:
            if not by.has("on_fire") and any(each.id == by.holding for each in enemies):
                yield Grapple(by.name, Grip.HURT)
            yield Grapple(by.name, Grip.ESCAPE)
            yield Grapple(by.name, Grip.RELEASE)
            return
        if by.has("on_fire"):
            yield Extinguish(by.name)
        if by.has("prone"):
            yield Stand(by.name)
        # Whatever stops an attack on one enemy stops it on all.
        if enemies:
            yield from _attacks(fight, by, enemies[0])

    def answer(self, fight: Fight) -> Step:
        """The likeliest reaction, no Fate, and nobody near a stray grenade but those whom the GM has ticked."""
        choices = reactions.choices(fight)
        if fight.awaited[0].asks is Asks.FREE_ATTACK:
            return choices[0].step
        if fight.awaited[0].asks is Asks.REACTION:
            return max(choices, key=lambda choice: choice.chance or 0).step
        return choices[-1].step

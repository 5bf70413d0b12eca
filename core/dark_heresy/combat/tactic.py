"""Auto in Dark Heresy: see to what cannot wait, then make the attack that does the most, or run to make one."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.auto.tactic import Tactic, remembered
from core.dark_heresy.checks.d100 import degrees, passes
from core.dark_heresy.combat import odds, ranges, reactions
from core.dark_heresy.combat.actions import Extinguish, Ready
from core.dark_heresy.combat.attack import HALF_AIM, Attack, series
from core.dark_heresy.combat.damage import soaked
from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.combat.firearms import ClearJam, Reload, jams_from, rounds_fired
from core.dark_heresy.combat.grapple import Grapple, Grip
from core.dark_heresy.combat.movement import MoveAction, Stand, can_strike, paces
from core.dark_heresy.combat.options import MODES, RANGES, Mode, Options, Range, blind, rate
from core.dark_heresy.combat.shot import DEGREES_A_HIT, Shot
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Arms, Harm, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Sheet, Status
from core.dice.odds import mean
from core.fight.contract import Step
from core.fight.distance import gap
from core.fight.moving import cheapest
from core.fight.sums import total
from core.frozen import replace

_MELEE = (Mode.STANDARD, Mode.MULTIPLE, Mode.TWO_WEAPONS, Mode.CHARGE)
_RANGED = (Mode.STANDARD, Mode.SEMI_AUTO, Mode.FULL_AUTO, Mode.TWO_WEAPONS)
_BEST_DEGREES = 10
# Putting a weapon right costs about a turn, so it has to do twice as much as what is at hand.
_WORTH_MENDING = 2
# Someone who cannot strike yet shoots, if that does this share of what their best blow would.
_WORTH_SHOOTING = 0.5


class _Ground(NamedTuple):
    """All that a ranking is told of where the two stand."""

    # For each weapon of the arsenal. None for one that cannot be used from there.
    bands: tuple[Range | None, ...]
    into_melee: bool


class _Way(NamedTuple):
    damage: float
    weapon: Weapon
    mode: Mode
    band: Range


@lru_cache(maxsize=4096)
def _mean_loss(weapon: Weapon, added: int, extra_dice: int = 0) -> float:
    return mean(odds.loss_odds(weapon, added, extra_dice))


@lru_cache(maxsize=4096)
def _mean_damage(weapon: Weapon, mode: Mode, number: int, added: int, rounds: int, most_extra_dice: int) -> float:
    hitting = Counter(degrees(roll, number) for roll in range(1, jams_from(weapon, mode)) if passes(roll, number))
    damage = 0.0
    for each, rolls in hitting.items():
        hits = min(1 + each // DEGREES_A_HIT[mode], rounds) if mode in DEGREES_A_HIT else 1
        damage += rolls / 100 * hits * _mean_loss(weapon, added, min(each // 2, most_extra_dice))
    return damage


def _modes(by: Fighter, weapon: Weapon) -> list[Mode]:
    if by.last_attack and by.sheet.stance.attacks_left:
        return [Mode(str(by.last_attack.options["mode"]))]
    modes = _MELEE if weapon.melee else [mode for mode in _RANGED if rate(weapon, mode)]
    return [mode for mode in modes if series(by, weapon, mode)]


def _skill(by: Fighter, weapon: Weapon, options: Options) -> int:
    """The target number, less what would change it for every weapon alike."""
    if weapon.melee:
        return by.sheet["weapon_skill"]
    unbraced = weapon.kind is Arms.HEAVY and not by.sheet.stance.braced
    band = 0 if options.far and "marksman" in by.sheet.talents else RANGES[options.range]
    return by.sheet["ballistic_skill"] + band - 30 * unbraced - 20 * by.has("pinned") - 20 * options.into_melee


def _estimates(
    revision: int, by: Fighter, target: Fighter, weapon: Weapon, options: Options
) -> Iterator[tuple[float, Mode]]:
    """The mean damage of a turn in each mode, as if every hit were to the body and met no reaction."""
    shot = Shot(by, (target,), weapon, options, HALF_AIM, False, revision)
    blow = shot.blow(target, (), _BEST_DEGREES)
    added = total(blow.bonus) + total(soaked(target, blow, target.sheet.struck_at(Location.BODY)))
    skill, aim = _skill(by, weapon, options), HALF_AIM * (1 + weapon.has(Quality.ACCURATE))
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


def _build(who: Fighter) -> Hashable:
    """What the damage that they deal and take depends on, wherever they stand and whatever they hold."""
    sheet = who.sheet
    ratings = (*sheet.traits, *sheet.traits.values(), *sheet.unnatural.items()), *sheet.characteristic_damage.items()
    bonuses = tuple([(*effect.bonuses.items(),) for effect in who.effects if effect.bonuses])
    return ratings, bonuses, sheet.talents, *sheet.creature_traits.items()


def _situation(by: Fighter, target: Fighter) -> Hashable:
    ours, theirs, last = by.sheet, target.sheet, by.last_attack
    # Rounds beyond one burst make no difference.
    loads = [min(ours.rounds(each), max(*each.rate, 1)) for each in ours.weapons if not each.melee]
    arms = ours.weapons, *loads, ours.jammed, ours.stance.dropped, ours.stance.braced
    handling = by.npc, blind(by), by.has("pinned"), by.has("useless_limb")
    in_series = last.options["mode"] if last and ours.stance.attacks_left else None
    protection = theirs.armour, theirs.cover, *theirs.stance.armour_lost.items()
    return _build(by), _build(target), arms, handling, in_series, protection


def _is_usable(by: Fighter, weapon: Weapon) -> bool:
    """A player's grenades are theirs to spend."""
    grenade = weapon.kind is Arms.THROWN and (weapon.has(Quality.BLAST) or weapon.damage is Harm.EXPLOSIVE)
    spent = not (weapon.melee or weapon.reload or by.sheet.rounds(weapon))
    return not spent and (by.npc or not grenade)


def _ranked(revision: int, by: Fighter, target: Fighter, ground: _Ground) -> list[_Way]:
    """Bare hands come last."""
    ways = [
        _Way(damage / (_WORTH_MENDING if _mending(by, weapon) else 1), weapon, mode, band)
        for weapon, band in zip(by.sheet.arsenal.values(), ground.bands, strict=True)
        if band and _is_usable(by, weapon)
        for damage, mode in _estimates(revision, by, target, weapon, Options(range=band, into_melee=ground.into_melee))
    ]
    return sorted(ways, key=lambda way: (way.weapon.id == "unarmed", way.mode is Mode.CHARGE, -way.damage))


def _nowhere(who: Fighter) -> Fighter:
    return replace(who, at=None, sheet=replace(who.sheet, stance=replace(who.sheet.stance, melee=(), ranges={})))


def _ways(fight: Fight, by: Fighter, target: Fighter, ground: _Ground) -> list[_Way]:
    """The ranking is made off the line, so that distance reaches it only through `ground`, which is in the key."""
    key = fight.revision, ground, _situation(by, target)
    return remembered(key, lambda: _ranked(fight.revision, _nowhere(by), _nowhere(target), ground))


def _step(by: Fighter, target: Fighter, way: _Way) -> Step:
    band = way.band if by.at is None else Range.NORMAL
    return _mending(by, way.weapon) or Attack(by.name, target.name, way.weapon.id, Options(way.mode, band, aim=True))


def _within_reach(fight: Fight, by: Fighter, target: Fighter) -> Iterator[Step]:
    """With no distances, a shot is at the range chosen between the two. Point blank is never taken for granted."""
    bands = (Range.NORMAL,) * len(by.sheet.arsenal)
    if ranges.is_chosen(fight, by, target):
        chosen = (ranges.preset(fight, by, target, weapon) for weapon in by.sheet.arsenal.values())
        bands = tuple(Range.NORMAL if each is Range.POINT_BLANK else each for each in chosen)
    ground = _Ground(bands, False)
    return (_step(by, target, way) for way in _ways(fight, by, target, ground) if way.mode is not Mode.CHARGE)


def _ground(by: Fighter, target: Fighter) -> _Ground:
    bands = [Range.NORMAL if each.melee else ranges.band(by, target, each) for each in by.sheet.arsenal.values()]
    shoots = any(band and not each.melee for band, each in zip(bands, by.sheet.arsenal.values(), strict=True))
    return _Ground(tuple(bands), shoots and ranges.into_melee(by, target))


def _spares_friends(fight: Fight, by: Fighter, target: Fighter, weapon: Weapon) -> bool:
    caught = ranges.in_the_blast(fight, target, weapon) if ranges.radius(weapon) else ()
    return all(fight.named(name).side != by.side for name in caught)


def _worth_weighing(by: Fighter, enemies: Sequence[Fighter]) -> dict[_Ground, Fighter]:
    """Of the enemies who are equally hard to hit, the first."""
    # Those on one spot share their ground, so it is worked out once for them.
    by_spot: dict[tuple[int | None, bool], Fighter] = {}
    for each in enemies:
        by_spot.setdefault((each.at, bool(each.sheet.stance.melee)), each)
    by_ground: dict[_Ground, Fighter] = {}
    for each in by_spot.values():
        by_ground.setdefault(_ground(by, each), each)
    return by_ground


def _shots(fight: Fight, by: Fighter, enemies: Sequence[Fighter]) -> Iterator[tuple[_Way, Fighter]]:
    for ground, target in _worth_weighing(by, enemies).items():
        for way in _ways(fight, by, target, ground):
            if not way.weapon.melee and _spares_friends(fight, by, target, way.weapon):
                yield way, target


def _blows(fight: Fight, by: Fighter, target: Fighter) -> list[_Way]:
    """The melee attacks, whether or not they get to the target this turn."""
    return [way for way in _ways(fight, by, target, _ground(by, target)) if way.weapon.melee]


def _attacks(
    fight: Fight, by: Fighter, enemies: Sequence[Fighter], nearest: Fighter, blows: list[_Way]
) -> list[tuple[_Way, Fighter]]:
    """The blows that get to the nearest enemy and the shots that are worth the turn, the best first."""
    strikes = [(way, nearest) for way in blows if _mending(by, way.weapon) or can_strike(fight, by, nearest, way.mode)]
    if all(each.melee for each in by.sheet.weapons):
        return strikes
    least = 0 if strikes else _WORTH_SHOOTING * max((way.damage for way in blows), default=0)
    shots = [(way, target) for way, target in _shots(fight, by, enemies) if way.damage >= least]
    return sorted(strikes + shots, key=lambda attack: (attack[0].weapon.id == "unarmed", -attack[0].damage))


def _flight(by: Fighter, nearest: Fighter) -> Iterator[Step]:
    """As far as is safe, or else with the Half action that is left."""
    yield MoveAction(by.name, "disengage" if by.sheet.stance.melee else "run", away_from=nearest.name)
    yield MoveAction(by.name, "half", away_from=nearest.name)


def _dares_approach(by: Fighter, enemy: Fighter) -> bool:
    recoils = by.has("recoiling") and enemy.sheet.creature_traits.get("fear")
    return not recoils and not by.has("panicked")


def _along_the_line(fight: Fight, by: Fighter, enemies: Sequence[Fighter]) -> Iterator[Step]:
    nearest = min(enemies, key=lambda each: (gap(by, each), each.id not in by.sheet.stance.melee))
    if by.has("panicked"):
        yield from _flight(by, nearest)
    comes_to_blows = not gap(by, nearest) or _dares_approach(by, nearest)
    blows = _blows(fight, by, nearest) if comes_to_blows else []
    attacks = _attacks(fight, by, enemies, nearest, blows)
    for way, target in attacks:
        step = _step(by, target, way)
        yield step.with_blast(fight) if isinstance(step, Attack) else step
    if comes_to_blows and not attacks and Attack.do not in by.sheet.stance.taken:
        yield MoveAction(by.name, cheapest(paces(fight, by), gap(by, nearest)), towards=nearest.name)


class DarkHeresyTactic(Tactic[Sheet, Decision]):
    def fallen(self, who: Fighter) -> bool:
        if who.sheet.status is not Status.ACTIVE:
            return True
        return who.has("helpless", "unresponsive") or who.has_indefinitely("stunned", "sobbing")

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
        if enemies and fight.has_distances:
            yield from _along_the_line(fight, by, enemies)
        elif enemies:
            # Whatever stops an attack on one enemy stops it on all.
            yield from _within_reach(fight, by, enemies[0])

    def answer(self, fight: Fight) -> Step:
        """The likeliest reaction, any free attack, no Fate, and nobody near a stray grenade but those ticked."""
        asks = fight.awaited[0].asks
        if asks is Asks.REACTION:
            return reactions.likeliest(fight)
        return reactions.choices(fight)[0 if asks is Asks.FREE_ATTACK else -1].step

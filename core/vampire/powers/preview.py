"""A power before it is rolled: its attack pools, its heading and its chance."""

from collections.abc import Sequence

from core.dice.odds import at_least, combine
from core.fight.events import Who
from core.fight.grappling import locked
from core.fight.sums import Sum, bonus_terms, effect_terms, open_terms, terms_of, total
from core.frozen import replace
from core.vampire.checks import checks
from core.vampire.checks.odds import old_odds
from core.vampire.combat.attack import attack_odds, defense, evasion
from core.vampire.combat.turn import helpless, wound_penalty
from core.vampire.powers import states
from core.vampire.powers.casting import Casting
from core.vampire.powers.cost import blood_owed, turns_left
from core.vampire.powers.events import PowerDeclared
from core.vampire.powers.outcomes import amount
from core.vampire.powers.rows import Reach
from core.vampire.sheet.sheet import Fight


def _attack_pool(cast: Casting, traits: Sequence[str], *more: tuple[str, int]) -> Sum:
    """The pool of a power that is rolled as an attack, less the target's Defense."""
    by, target, spit = cast.by, cast.target, cast.row.reach is Reach.SPIT
    own = terms_of(by, "own", *((trait, by.sheet[trait]) for trait in traits), *more, ("wounds", -wound_penalty(by)))
    pool = (*own, *effect_terms(by), *bonus_terms(by, *traits, "attack", "ranged" if spit else "melee"))
    if target is None:
        return pool
    protection = (("defense", -defense(target, by)), ("armour", -states.worn(target).ranged * spit))
    return (*pool, *terms_of(target, "target", *protection), *evasion(target, ranged=spit))


def spit_pool(cast: Casting) -> Sum:
    rating = (cast.row.id, amount(cast, cast.row.rating))
    return (*_attack_pool(cast, cast.row.pool, rating), *open_terms(("modifier", cast.modifier)))


def touch_pool(fight: Fight, cast: Casting) -> Sum | None:
    """The pool to touch the target, or None if the touch needs no roll."""
    target = cast.target
    if cast.row.reach is not Reach.TOUCH or not fight.round or not target:
        return None
    if helpless(target) or locked(cast.by, target) or target.side == cast.by.side:
        return None
    return _attack_pool(cast, ("dexterity", "brawl"))


def chance_to_work(fight: Fight, cast: Casting, pool: Sum) -> float:
    if cast.futile or (cast.targets and all(map(cast.shut_out, cast.targets))):
        return 0.0
    if cast.check is None:
        return at_least(attack_odds(fight, pool), 1)
    size = max(total(pool), 0)
    odds = combine(old_odds(size, cast.check.difficulty), {int(cast.check.willpower and size > 0): 1.0})
    if cast.resistance:
        theirs = checks.odds(cast.target or cast.by, cast.resistance, fight.house_rules)
        odds = combine(odds, old_odds(max(total(theirs.pool), 0), theirs.difficulty), int.__sub__)
    touch = touch_pool(fight, cast)
    return at_least(odds, 1) * (1 if touch is None else at_least(attack_odds(fight, touch), 1))


def _own_pool(fight: Fight, cast: Casting) -> Sum:
    if cast.check:
        return checks.odds(cast.by, cast.check, fight.house_rules).pool
    return spit_pool(cast) if cast.row.pool else ()


def heading_of(fight: Fight, cast: Casting) -> PowerDeclared:
    row, check = cast.row, cast.check
    named = () if row.reach is Reach.WITNESSES else tuple(map(Who.of, cast.targets))
    heading = PowerDeclared(Who.of(cast.by), row.id, named, cast.way, row.subtle)
    if cast.kept_up:
        return heading
    telling = cast.secret_difficulty or cast.resistance or row.gaze
    return replace(
        heading,
        blood=blood_owed(cast),
        willpower=row.willpower + bool(check and check.willpower),
        turns=turns_left(fight, cast),
        pool=_own_pool(fight, cast),
        difficulty=check.difficulty if check else None,
        secret_difficulty=cast.secret_difficulty,
        secret_odds=bool(telling) and any(each.npc for each in cast.targets),
        touch=touch_pool(fight, cast) is not None,
        resisted=row.is_resisted,
    )

"""Using a power: what it needs, its preview, and then paying, rolling and applying it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from core.dice.odds import at_least, combine
from core.fight.checks import Check
from core.fight.contract import Step, Use, on_turn
from core.fight.events import Who
from core.fight.holds import locked
from core.fight.powers import Powers
from core.fight.rulings import Relieve
from core.fight.state import Setting
from core.fight.sums import Sum, bonus_terms, effect_terms, open_terms, terms_of, total
from core.frozen import replace
from core.refusal import Why, require
from core.vampire import bonds
from core.vampire.attack import attack_odds, defense, roll_pool
from core.vampire.blood import NoBlood
from core.vampire.odds import old_odds
from core.vampire.powers import states
from core.vampire.powers.casting import Cast, NoPower, known, most_targets
from core.vampire.powers.events import Note, PowerDeclared, PowerResolved, PowerRolled, Purpose
from core.vampire.powers.outcomes import Result, amount, grip, note
from core.vampire.powers.rolls import CHECKS, clamped, roll
from core.vampire.powers.rows import Drain, Ignite, Mark, Power, Reach, Veil, Wear, Wound
from core.vampire.powers.strikes import come_out, dares
from core.vampire.powers.table import LADDERS, POWERS
from core.vampire.sheet import Fight, Fighter, Sheet, Status, Work
from core.vampire.traits import GENERATIONS
from core.vampire.turn import (
    NoAction,
    Scene,
    change_health,
    helpless,
    require_nerve,
    require_reach,
    restance,
    take_action,
    wound_penalty,
)

_ENDED_AT_WILL = {
    laid.name for row in POWERS.values() for laid in row.lays() if laid.on_user and Mark.DAZED not in laid.marks
} - {row.spent_by for row in POWERS.values()}
_BODILY = (Reach.TOUCH, Reach.SPIT)


def _hostile(row: Power) -> bool:
    """It does something to its target, and does not only look or hide."""
    looks = isinstance(row.difficulty, Veil) or row.reach in (Reach.WITNESSES, Reach.COMPANIONS)
    return not looks and (row.mind_control or any(not each.on_user for each in row.outcomes))


def _per_turn(who: Fighter) -> int:
    return GENERATIONS[states.generation(who)].per_turn if who.sheet.vampire else who.sheet.limits.per_turn


def _owed(cast: Cast) -> int:
    return max(cast.blood - (cast.work.paid if cast.work else 0), 0)


def _instalment(fight: Fight, cast: Cast) -> int:
    room = max(_per_turn(cast.by) - cast.by.sheet.stance.blood_spent, 0)
    return min(_owed(cast), room) if fight.opened else _owed(cast)


def _turns_left(fight: Fight, cast: Cast) -> int:
    """This one included."""
    if not fight.opened:
        return 1
    later = -(-(_owed(cast) - _instalment(fight, cast)) // max(_per_turn(cast.by), 1))
    return max(1 + later, cast.turns - (cast.work.turns if cast.work else 0))


def _require_targets(fight: Fight, use: Use, cast: Cast) -> None:
    row, by = cast.row, cast.by
    most = most_targets(by.sheet, row)
    require(len(use.targets) <= most, NoPower.TOO_MANY_TARGETS, key=row.id, limit=most)
    require(cast.targets or not (fight.opened and most and _hostile(row)), NoPower.NEEDS_TARGET, key=row.id)
    for target in cast.targets:
        require(target.id != by.id or (row.reach is Reach.COMPANIONS and most == row.targets), Why.SELF_TARGET)
        require(target.sheet.status is not Status.DEAD and not target.fled, Why.TARGET_GONE, name=target.name)
        if not isinstance(row.difficulty, Veil) and row.reach is not Reach.WITNESSES:
            require_reach(by, target, bodily=row.reach in _BODILY)
        if any(isinstance(each, Wound | Drain | Ignite) and not each.on_user for each in row.outcomes):
            bonds.require_free_to_harm(by, target.name)


def _require_cost(fight: Fight, cast: Cast) -> None:
    row, sheet = cast.row, cast.by.sheet
    require(not (row.spent_by and cast.by.has(row.spent_by)), NoPower.USED_TONIGHT, key=row.id)
    require(not states.in_force(cast.by, row), NoPower.IN_FORCE, key=row.id)
    require(_owed(cast) <= sheet.blood, NoBlood.NOT_ENOUGH)
    willing = bool(cast.check and cast.check.willpower)
    require(not sheet["willpower"] or row.willpower + willing <= sheet.willpower_left, NoAction.NO_WILLPOWER)
    if fight.opened:
        require(not (willing and sheet.stance.willed), NoAction.WILLED)
        require(not cast.work or cast.work.round != fight.round, NoPower.NEXT_TURN)
        require(_instalment(fight, cast) or not _owed(cast), NoBlood.OVER_TURN_LIMIT, limit=_per_turn(cast.by))


def _legal(fight: Fight, use: Use) -> Cast:
    by = on_turn(fight, use.by) if fight.opened else fight.named(use.by)
    cast = Cast(fight, use)
    require(by.sheet.status is Status.ACTIVE and not by.has("stunned"), Why.CANNOT_ACT, name=by.name)
    if fight.opened:
        require_nerve(by)
        require(not by.sheet.stance.subdued, NoAction.SUBDUED, name=by.name)
    cast.require_options()
    _require_targets(fight, use, cast)
    if not cast.kept_up:
        _require_cost(fight, cast)
    return cast


def _blow(cast: Cast, traits: Sequence[str], *more: tuple[str, int]) -> Sum:
    """An attack's pool, against Defense."""
    by, target, spit = cast.by, cast.target, cast.row.reach is Reach.SPIT
    own = terms_of(by, "own", *((trait, by.sheet[trait]) for trait in traits), *more, ("wounds", -wound_penalty(by)))
    pool = (*own, *effect_terms(by), *bonus_terms(by, *traits, "attack", "ranged" if spit else "melee"))
    if target is None:
        return pool
    protection = (("defense", -defense(target, by)), ("armour", -states.worn(target).ranged * spit))
    evasion = bonus_terms(target, "attacked", *["shot_at"] * spit, hidden_in="target")
    return (*pool, *terms_of(target, "target", *protection), *evasion)


def _spit(cast: Cast) -> Sum:
    rating = (cast.row.id, amount(cast, cast.row.rating))
    return (*_blow(cast, cast.row.pool, rating), *open_terms(("modifier", cast.modifier)))


def _touch(fight: Fight, cast: Cast) -> Sum | None:
    """None where no roll is needed."""
    target = cast.target
    if cast.row.reach is not Reach.TOUCH or not fight.round or not target:
        return None
    return (
        None
        if helpless(target) or locked(cast.by, target) or target.side == cast.by.side
        else _blow(cast, ("dexterity", "brawl"))
    )


def _chance(fight: Fight, cast: Cast, pool: Sum) -> float:
    if cast.futile or (cast.targets and all(map(cast.shut_out, cast.targets))):
        return 0.0
    if cast.check is None:
        return at_least(attack_odds(fight, pool), 1)
    size = max(total(pool), 0)
    odds = combine(old_odds(size, cast.check.difficulty), {int(cast.check.willpower and size > 0): 1.0})
    if cast.resistance:
        theirs = CHECKS.odds(cast.target or cast.by, cast.resistance, fight.house_rules)
        odds = combine(odds, old_odds(max(total(theirs.pool), 0), theirs.difficulty), int.__sub__)
    touch = _touch(fight, cast)
    return at_least(odds, 1) * (1 if touch is None else at_least(attack_odds(fight, touch), 1))


def _declared(fight: Fight, cast: Cast) -> PowerDeclared:
    row, check = cast.row, cast.check
    named = () if row.reach is Reach.WITNESSES else tuple(map(Who.of, cast.targets))
    heading = PowerDeclared(Who.of(cast.by), row.id, named, cast.way, row.subtle)
    if cast.kept_up:
        return heading
    pool = CHECKS.odds(cast.by, check, fight.house_rules).pool if check else _spit(cast) if row.pool else ()
    telling = cast.secret_difficulty or cast.resistance or row.gaze
    return replace(
        heading,
        blood=_owed(cast),
        willpower=row.willpower + bool(check and check.willpower),
        turns=_turns_left(fight, cast),
        pool=pool,
        difficulty=check.difficulty if check else None,
        secret_difficulty=cast.secret_difficulty,
        secret_odds=bool(telling) and any(each.npc for each in cast.targets),
        touch=_touch(fight, cast) is not None,
        resisted=bool(row.resisted_by) and not isinstance(row.difficulty, Veil),
    )


def _pay(scene: Scene, cast: Cast) -> bool:
    """Whether it is ready. What has been paid stands until another power is begun."""
    fight, points, ready = scene.fight, _instalment(scene.fight, cast), _turns_left(scene.fight, cast) == 1
    paid, turns = (cast.work.paid, cast.work.turns) if cast.work else (0, 0)
    if fight.opened:
        stance = cast.by.sheet.stance
        work = None if ready else Work(cast.row.id, cast.chosen, paid + points, turns + 1, fight.round)
        willed = stance.willed or bool(ready and cast.check and cast.check.willpower)
        restance(scene, cast.by, work=work, blood_spent=stance.blood_spent + points, willed=willed)
    sheet = scene.now(cast.by).sheet
    willpower = cast.row.willpower if ready and sheet["willpower"] else 0
    scene.write(cast.by, replace(sheet, blood=sheet.blood - points, willpower_spent=sheet.willpower_spent + willpower))
    if not ready:
        note(scene, Note.GATHERING, cast.by, _turns_left(fight, cast) - 1, cast.row.id)
    return ready


def _strike(scene: Scene, cast: Cast, purpose: Purpose, pool: Sum) -> int:
    rolled = roll_pool(scene, "attack", pool)
    scene.tell(PowerRolled(Who.of(cast.by), purpose, rolled.successes > 0, pool, rolled))
    if scene.fight.round and cast.target:
        restance(scene, cast.target, attacked_by=(*cast.target.sheet.stance.attacked_by, cast.by.id))
    return rolled.successes


def _connects(scene: Scene, cast: Cast) -> bool:
    """The touch lands, or the eyes meet."""
    if (touch := _touch(scene.fight, cast)) is not None:
        return _strike(scene, cast, Purpose.TOUCH, touch) > 0
    if cast.averted and cast.target:
        stare = clamped(states.rating(cast.by, "manipulation") + states.rating(cast.by, "intimidation"))
        check = Check(("willpower",), 0, stare)
        return not roll(scene, cast.target, Purpose.AVERT, check, secret_difficulty=cast.by.npc).successes
    return True


def _margin(scene: Scene, cast: Cast) -> tuple[int, bool]:
    """The successes less the resistance, and whether it was a botch."""
    if cast.check is None:
        return _strike(scene, cast, Purpose.POWER, _spit(cast)) if cast.row.pool else 1, False
    own = roll(scene, cast.by, Purpose.POWER, cast.check, secret_difficulty=cast.secret_difficulty)
    if cast.resistance is None:
        return own.successes, own.botch
    secret = cast.by.npc and not isinstance(cast.row.difficulty, int)
    purpose = Purpose.RESIST if cast.target else Purpose.STORY
    theirs = roll(scene, cast.target or cast.by, purpose, cast.resistance, secret_difficulty=secret)
    return own.successes - theirs.successes, own.botch


def _resolve(scene: Scene, cast: Cast) -> None:
    row, (margin, botch) = cast.row, _margin(scene, cast)
    targets = [each for each in cast.targets if not cast.shut_out(each)]
    worked = margin > 0 and not cast.futile and bool(targets or not cast.targets)
    successes = margin * worked if row.pool else None
    resisted = bool(row.resisted_by) and not isinstance(row.difficulty, Veil)
    scene.tell(PowerResolved(Who.of(cast.by), row.id, worked, successes, cast.way, row.subtle, resisted))
    if worked:
        if row.crowd:
            targets.sort(key=lambda each: each.sheet["willpower"])
            targets = targets[: row.crowd[min(margin, len(row.crowd)) - 1]]
        Result(scene, cast, margin).befall(row.outcomes, targets)
        return
    Result(scene, cast, -margin if cast.resistance else 1).befall(row.on_failure, targets)
    if botch:
        Result(scene, cast, 1).befall(row.on_botch, targets)
        for target in targets:
            if any(isinstance(each, Wear) for each in row.outcomes) and states.under(target, cast.by, row.id):
                scene.relieve(target, row.id)


def _keep_up(scene: Scene, cast: Cast) -> None:
    held = cast.by.sheet.stance.focus
    assert held
    note(scene, Note.KEPT_UP, cast.by)
    grip(scene, cast.by, replace(held, turns=held.turns and held.turns - 1, kept=True))


class VampirePowers(Powers[Sheet]):
    disciplines = MappingProxyType({trait: tuple(row.id for row in rows) for trait, rows in LADDERS.items()})

    def held(self, sheet: Sheet) -> Sequence[str]:
        return tuple(known(sheet))

    def targets(self, sheet: Sheet, power: str) -> range:
        row = known(sheet).get(power)
        rows = (row, *map(row.in_way, row.ways)) if row else ()
        return range(max((most_targets(sheet, each) for each in rows), default=0) + 1)

    def options(self, fight: Fight, use: Use) -> Mapping[str, Sequence[Setting]]:
        cast = Cast(fight, use)
        return {} if cast.kept_up else cast.offered

    def declared(self, fight: Fight, use: Use) -> PowerDeclared:
        cast = _legal(fight, use)
        declared = _declared(fight, cast)
        return replace(declared, chance=_chance(fight, cast, declared.pool)) if declared.pool else declared

    def risk(self, fight: Fight, use: Use) -> str | None:
        cast = Cast(fight, use)
        return (
            "last_blood" if cast.by.sheet.vampire and not cast.kept_up and _owed(cast) == cast.by.sheet.blood else None
        )

    def endings(self, who: Fighter) -> Mapping[str, Step]:
        own = (
            each.name for each in who.effects if each.source == who.name or each.name in states.marked(who, Mark.HIDDEN)
        )
        return {name: Relieve(who.name, name) for name in own if name in _ENDED_AT_WILL}

    def use(self, scene: Scene, use: Use) -> None:
        cast = _legal(scene.fight, use)
        scene.tell(_declared(scene.fight, cast))
        if scene.fight.round:
            take_action(scene, use.by)
        elif scene.fight.opened:
            # An ambusher's power takes the place of the free attack.
            scene.answered()
        if cast.kept_up:
            _keep_up(scene, cast)
            return
        hostile = _hostile(cast.row) and cast.targets
        if hostile and not all(dares(scene, cast.by, each) for each in cast.targets):
            return
        if hostile:
            come_out(scene, cast.by)
        ready = _pay(scene, cast)
        paid = scene.now(cast.by).sheet
        if ready and _connects(scene, cast):
            _resolve(scene, cast)
        now = scene.now(cast.by).sheet
        # A power that has hurt or fed its user has told their health already.
        told = (now.blood, now.damage) != (paid.blood, paid.damage)
        if paid.blood != cast.by.sheet.blood and not told and not (cast.by.npc and cast.row.subtle and now.blood):
            change_health(scene, cast.by, now)

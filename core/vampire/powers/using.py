"""Using a power: checking that it is legal, then rolling it and applying the result."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from core.chronicle.checks import Check
from core.fight.contract import Step, Use
from core.fight.distance import apart
from core.fight.events import Who
from core.fight.powers import Powers
from core.fight.rulings import Relieve
from core.fight.scene import on_turn
from core.fight.state import Setting
from core.fight.sums import Sum
from core.frozen import replace
from core.refusal import Why, require
from core.vampire.checks import bonds
from core.vampire.checks.dice import clamped
from core.vampire.combat.attack import roll_pool
from core.vampire.combat.movement import close_in, require_closable
from core.vampire.combat.ranges import beyond_range
from core.vampire.combat.turn import (
    NoAction,
    Scene,
    change_health,
    require_nerve,
    require_present,
    require_touchable,
    take_action,
    wear_defense,
)
from core.vampire.powers import states
from core.vampire.powers.casting import Casting, NoPower, known, most_targets
from core.vampire.powers.cost import blood_owed, pay, require_cost
from core.vampire.powers.events import PowerDeclared, PowerNote, PowerResolved, PowerRolled, Purpose
from core.vampire.powers.outcomes import Result, grip, note
from core.vampire.powers.preview import chance_to_work, heading_of, spit_pool, touch_pool
from core.vampire.powers.rolls import roll
from core.vampire.powers.rows import Drain, Ignite, Mark, Power, Reach, Veil, Wear, Wound
from core.vampire.powers.strikes import come_out, dares
from core.vampire.powers.table import LADDERS, POWERS
from core.vampire.sheet.sheet import Fight, Fighter, Sheet, Status

_ENDED_AT_WILL = {
    laid.name for row in POWERS.values() for laid in row.lays() if laid.on_user and Mark.DAZED not in laid.marks
} - {row.spent_by for row in POWERS.values()}
_BODILY = (Reach.TOUCH, Reach.SPIT)
# The metres that venom is spat for each dot of Strength and Potence.
SPIT_A_DOT = 3


def _hostile(row: Power) -> bool:
    """Whether the power acts on its target, as against only sensing them or hiding from them."""
    looks = isinstance(row.difficulty, Veil) or row.reach in (Reach.WITNESSES, Reach.COMPANIONS)
    return not looks and (row.mind_control or any(not each.on_user for each in row.outcomes))


def _require_near(fight: Fight, cast: Casting, target: Fighter) -> None:
    by, row = cast.by, cast.row
    if row.reach is Reach.TOUCH:
        require_closable(fight, by, target)
    elif row.reach is Reach.SPIT and apart(by, target) > SPIT_A_DOT * (by.sheet["strength"] + by.sheet["potence"]):
        raise beyond_range(by, target, row.id)


def _require_targets(fight: Fight, use: Use, cast: Casting) -> None:
    row, by = cast.row, cast.by
    most = most_targets(by.sheet, row)
    require(len(use.targets) <= most, NoPower.TOO_MANY_TARGETS, key=row.id, limit=most)
    require(cast.targets or not (fight.opened and most and _hostile(row)), NoPower.NEEDS_TARGET, key=row.id)
    for target in cast.targets:
        require(target.id != by.id or (row.reach is Reach.COMPANIONS and most == row.targets), Why.SELF_TARGET)
        require_present(target)
        if not isinstance(row.difficulty, Veil) and row.reach is not Reach.WITNESSES:
            require_touchable(by, target, bodily=row.reach in _BODILY)
        if fight.opened:
            _require_near(fight, cast, target)
        if any(isinstance(each, Wound | Drain | Ignite) and not each.on_user for each in row.outcomes):
            bonds.require_free_to_harm(by, target.name)


def _legal(fight: Fight, use: Use) -> Casting:
    by = on_turn(fight, use.by) if fight.opened else fight.named(use.by)
    cast = Casting(fight, use)
    require(by.sheet.status is Status.ACTIVE and not by.has("stunned"), Why.CANNOT_ACT, name=by.name)
    if fight.opened:
        require_nerve(by)
        require(not by.sheet.stance.subdued, NoAction.SUBDUED, name=by.name)
    cast.require_options()
    _require_targets(fight, use, cast)
    if not cast.kept_up:
        require_cost(fight, cast)
    return cast


def _strike(scene: Scene, cast: Casting, purpose: Purpose, pool: Sum) -> int:
    rolled = roll_pool(scene, "attack", pool)
    scene.tell(PowerRolled(Who.of(cast.by), purpose, rolled.successes > 0, pool, rolled))
    if scene.fight.round and cast.target:
        wear_defense(scene, cast.target, cast.by)
    return rolled.successes


def _connects(scene: Scene, cast: Casting) -> bool:
    """Whether the touch lands or the eyes meet, rolling for it if need be."""
    if (touch := touch_pool(scene.fight, cast)) is not None:
        return _strike(scene, cast, Purpose.TOUCH, touch) > 0
    if cast.averted and cast.target:
        stare = clamped(states.rating(cast.by, "manipulation") + states.rating(cast.by, "intimidation"))
        check = Check(("willpower",), 0, stare)
        return not roll(scene, cast.target, Purpose.AVERT, check, secret_difficulty=cast.by.npc).successes
    return True


def _margin(scene: Scene, cast: Casting) -> tuple[int, bool]:
    """The successes less the resistance, and whether it was a botch."""
    if not cast.row.pool:
        return 1, False
    if cast.check is None:
        return _strike(scene, cast, Purpose.POWER, spit_pool(cast)), False
    own = roll(scene, cast.by, Purpose.POWER, cast.check, secret_difficulty=cast.secret_difficulty)
    if cast.resistance is None:
        return own.successes, own.botch
    secret = cast.by.npc and not isinstance(cast.row.difficulty, int)
    purpose = Purpose.RESIST if cast.target else Purpose.STORY
    theirs = roll(scene, cast.target or cast.by, purpose, cast.resistance, secret_difficulty=secret)
    return own.successes - theirs.successes, own.botch


def _resolve(scene: Scene, cast: Casting) -> None:
    row = cast.row
    margin, botch = _margin(scene, cast)
    targets = [each for each in cast.targets if not cast.shut_out(each)]
    worked = margin > 0 and not cast.futile and bool(targets or not cast.targets)
    successes = margin * worked if row.pool else None
    scene.tell(PowerResolved(Who.of(cast.by), row.id, worked, successes, cast.way, row.subtle, row.is_resisted))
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


def _keep_up(scene: Scene, cast: Casting) -> None:
    held = cast.by.sheet.stance.focus
    assert held
    note(scene, PowerNote.KEPT_UP, cast.by)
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
        cast = Casting(fight, use)
        return {} if cast.kept_up else cast.offered

    def declared(self, fight: Fight, use: Use) -> PowerDeclared:
        cast = _legal(fight, use)
        declared = heading_of(fight, cast)
        return replace(declared, chance=chance_to_work(fight, cast, declared.pool)) if declared.pool else declared

    def risk(self, fight: Fight, use: Use) -> str | None:
        cast = Casting(fight, use)
        return None if cast.kept_up else cast.by.sheet.risk_of_spending(blood_owed(cast))

    def endings(self, who: Fighter) -> Mapping[str, Step]:
        hiding = states.marked(who, Mark.HIDDEN)
        own = (each.name for each in who.effects if each.source == who.name or each.name in hiding)
        return {name: Relieve(who.name, name) for name in own if name in _ENDED_AT_WILL}

    def use(self, scene: Scene, use: Use) -> None:
        cast = _legal(scene.fight, use)
        scene.tell(heading_of(scene.fight, cast))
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
        ready = pay(scene, cast)
        paid = scene.now(cast.by).sheet
        if ready and cast.target and cast.row.reach is Reach.TOUCH and scene.fight.opened:
            close_in(scene, cast.by, cast.target)
        if ready and _connects(scene, cast):
            _resolve(scene, cast)
        now = scene.now(cast.by).sheet
        # A power that has hurt or fed its user has told their health already.
        told = (now.blood, now.damage) != (paid.blood, paid.damage)
        if paid.blood != cast.by.sheet.blood and not told and not (cast.by.npc and cast.row.subtle and now.blood):
            change_health(scene, cast.by, now)

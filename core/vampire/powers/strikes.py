"""What powers add to a hostile action: Majesty before it, and venom and fangs after a blow."""

from core.chronicle.checks import Check
from core.fight.contract import Use
from core.fight.events import Who
from core.frozen import replace
from core.sheet.sheet import Effect
from core.vampire.checks.dice import clamped
from core.vampire.combat.turn import Scene, change_health
from core.vampire.powers import states
from core.vampire.powers.casting import Casting
from core.vampire.powers.events import PowerResolved, Purpose
from core.vampire.powers.outcomes import Result, kill
from core.vampire.powers.rolls import roll
from core.vampire.powers.rows import Mark
from core.vampire.powers.table import COBRA_BITE, LASHED, POWERS, TONGUE, VENOM
from core.vampire.sheet.gear import Arms, Weapon
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Fighter, Status

_CARESS, _HITS = "baals_caress", "burning_hits"


def dares(scene: Scene, by: Fighter, target: Fighter) -> bool:
    """Whether the attacker overcomes the target's Majesty, if there is any."""
    if not states.marked(target, Mark.MAJESTIC) or target.sheet.status is not Status.ACTIVE:
        return True
    if states.under(by, target, *POWERS["majesty"].wards):
        return True
    check = Check(("courage",), 0, clamped(states.rating(target, "charisma") + states.rating(target, "intimidation")))
    return roll(scene, by, Purpose.DARE, check, secret_difficulty=target.npc).successes > 0


def come_out(scene: Scene, who: Fighter) -> None:
    for name in states.marked(scene.now(who), Mark.HIDDEN):
        scene.relieve(who, name)


def coated(by: Fighter, weapon: Weapon) -> Weapon:
    burning = weapon.skill is Arms.MELEE and states.bonus(by, _HITS) > 0
    return replace(weapon, damage=Harm.AGGRAVATED) if burning else weapon


def after_hit(scene: Scene, by: Fighter, target: Fighter, weapon: Weapon, *, close: bool, wounded: bool) -> None:
    if weapon.skill is Arms.MELEE and (hits := states.bonus(by, _HITS)):
        _wear_off(scene, scene.now(by), hits - 1)
    if scene.now(target).sheet.status is Status.DEAD:
        return
    if wounded and weapon == COBRA_BITE and not target.sheet.vampire:
        kill(scene, target)
        return
    if wounded and weapon == TONGUE:
        scene.afflict(target, Effect(LASHED, 2, source=by.name))
    if close and (doses := states.bonus(by, "venom")):
        _poison(scene, by, target, doses)


def _wear_off(scene: Scene, by: Fighter, hits: int) -> None:
    effects = (replace(each, bonuses={_HITS: hits}) if each.name == _CARESS else each for each in by.effects)
    scene.put(replace(by, effects=tuple(effects)))
    if not hits:
        scene.relieve(by, _CARESS)


def _poison(scene: Scene, by: Fighter, target: Fighter, doses: int) -> None:
    cast = Casting(scene.fight, Use(by.name, VENOM.id, (target.name,)), replace(VENOM, blood=doses))
    assert cast.check and cast.resistance
    scene.relieve(by, VENOM.id)
    own = roll(scene, by, Purpose.VENOM, cast.check).successes
    margin = own and own - roll(scene, target, Purpose.RESIST, cast.resistance).successes
    scene.tell(PowerResolved(Who.of(by), VENOM.id, margin > 0, max(margin, 0), "venom", resisted=True))
    Result(scene, cast, margin).befall(VENOM.outcomes, [target])
    target = scene.now(target)
    if margin > 0 and target.sheet.vampire and not states.rating(target, "stamina"):
        change_health(scene, target, replace(target.sheet, torpor=True))

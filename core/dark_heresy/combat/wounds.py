"""Losing wounds, and what happens past the last of them."""

from core.dark_heresy.checks.d100 import test
from core.dark_heresy.combat import criticals
from core.dark_heresy.combat.criticals import CRITICALS, Amount, Part, Plain, Row
from core.dark_heresy.combat.decisions import Blow
from core.dark_heresy.combat.movement import hurl
from core.dark_heresy.combat.turn import Scene, kill, roll, suffer, tire
from core.dark_heresy.events import Critical, Deed, Injured, Struck
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Harm, Location, Quality
from core.dark_heresy.sheet.sheet import Fighter, Injury
from core.fight.events import Who
from core.fight.sums import Sum, total
from core.sheet.form import MAX_ITEMS
from core.value import MAX_COUNT

LAST_ROW = 10


def lose(scene: Scene, who: Fighter, loss: int, harm: Harm, location: Location, blow: Blow | None = None) -> None:
    """0 wounds is not death: the excess is Critical Damage, one running total."""
    sheet = scene.now(who).sheet
    lost = min(loss, sheet.wounds - sheet.wounds_lost)
    excess = (loss - lost + 1) // 2 if "true_grit" in sheet.talents else loss - lost
    critical = min(sheet.critical + excess, MAX_COUNT)
    if loss:
        scene.amend(who, wounds_lost=sheet.wounds_lost + lost, critical=critical, treated=False, hours_rested=0)
        scene.restance(who, wavering=any(trait.unstable for trait in sheet.nature))
    spent = loss and sheet.wounds_lost + lost == sheet.wounds and any(trait.dies_at_zero for trait in sheet.nature)
    if spent or (excess and who.npc and scene.fight.house_rules["sudden_death"]):
        kill(scene, who)
    elif excess:
        row = min(critical, LAST_ROW)
        effects = CRITICALS[harm, location.part][row - 1]
        if Plain.DEAD not in effects and sheet.ignores(Hazard.CRITICALS, blow.natures if blow else ()):
            scene.notice(Deed.SHRUGGED_OFF, who)
        else:
            scene.tell(Critical(Who.of(who), harm, location, row, critical))
            _apply_row(scene, who, location, effects, blow)


def inflict(
    scene: Scene, who: Fighter, damage: int, harm: Harm, location: Location = Location.BODY, soak: Sum = ()
) -> int:
    """Damage that is nobody's blow. Returns the wounds that it costs."""
    loss = max(damage + total(soak), 0)
    scene.tell(Struck(None, Who.of(who), location, harm, damage, soak=soak, loss=loss))
    lose(scene, who, loss, harm, location)
    return loss


def steady(scene: Scene, who: Fighter) -> None:
    """Note that a creature with Warp Instability has done harm, which keeps it in the world."""
    scene.restance(who, wavering=False)


def destroy_weapon(scene: Scene, who: Fighter, weapon: str) -> None:
    if scene.now(who).sheet.copies(weapon):
        scene.write(who, scene.now(who).sheet.without_weapon(weapon))
        scene.notice(Deed.WEAPON_DESTROYED, who, key=weapon)


def held(who: Fighter) -> str | None:
    """The weapon last used, or else the first carried."""
    carried = (weapon.id for weapon in who.sheet.weapons if not weapon.has(Quality.NATURAL))
    at_hand = [key for key in carried if key not in who.sheet.stance.dropped]
    last = who.last_attack.weapon if who.last_attack else None
    return last if last in at_hand else next(iter(at_hand), None)


def drop_weapon(scene: Scene, who: Fighter) -> None:
    if weapon := held(who):
        scene.restance(who, dropped=(*who.sheet.stance.dropped, weapon))
        scene.notice(Deed.DROPPED, who, key=weapon)


def _amount(scene: Scene, amount: Amount, what: str = "") -> int:
    return amount if isinstance(amount, int) else roll(scene, "critical", what, *amount)


def _apply_row(scene: Scene, who: Fighter, location: Location, row: Row, blow: Blow | None) -> None:
    for part in row:
        if not scene.now(who).sheet.dead:
            _apply(scene, scene.now(who), location, part, blow)


def _apply(scene: Scene, who: Fighter, location: Location, part: Part, blow: Blow | None) -> None:
    match part:
        case criticals.Fatigue(levels):
            tire(scene, who, _amount(scene, levels, "fatigue"))
        case criticals.Suffer(condition, rounds):
            suffer(scene, who, condition, _amount(scene, rounds, condition) if rounds else None)
        case criticals.LastingInjury(kind, amount):
            injury = Injury(kind, location, _amount(scene, amount))
            scene.amend(who, injuries=tuple(dict.fromkeys((*who.sheet.injuries, injury)))[-MAX_ITEMS:])
            scene.tell(Injured(Who.of(who), injury))
        case criticals.Hurled(amount, fatigue_a_metre):
            metres = _amount(scene, amount)
            scene.notice(Deed.HURLED, who, metres)
            attacker = blow and scene.fight.get(blow.by_id)
            if who.at is not None and attacker and attacker.id != who.id:
                hurl(scene, who, attacker, metres)
            if fatigue_a_metre:
                tire(scene, who, metres * fatigue_a_metre)
        case criticals.Test(characteristic, failed, passed):
            row = passed if test(scene, who, "critical", characteristic).passed else failed
            _apply_row(scene, who, location, row, blow)
        case criticals.IfArmoured(then, otherwise):
            row = then if who.sheet.armour_at(location) + who.sheet.natural_armour else otherwise
            _apply_row(scene, who, location, row, blow)
        case criticals.OnD10(rows):
            face = _amount(scene, criticals.D10)
            _apply_row(scene, who, location, next(row for up_to, row in rows if face <= up_to), blow)
        case Plain.DEAD:
            kill(scene, who)
        case Plain.DROP:
            drop_weapon(scene, who)
        case Plain.HELD_ITEM_DESTROYED if weapon := held(who):
            destroy_weapon(scene, who, weapon)
        case Plain.ARMOUR_DAMAGED | Plain.ARMOUR_GONE:
            gone, lost = part is Plain.ARMOUR_GONE, who.sheet.stance.armour_lost
            points = lost.get(location, 0) + (who.sheet.armour_at(location) if gone else 1)
            scene.restance(who, armour_lost={**lost, location: points})
            scene.notice(Deed.ARMOUR_GONE if gone else Deed.ARMOUR_DAMAGED, who, key=location)

"""What a power does once it has worked."""

from collections import Counter

from core.dark_heresy.checks.d100 import margin, test, unstacked_terms
from core.dark_heresy.checks.fear import HIGHEST_FEAR, shock
from core.dark_heresy.combat import locations
from core.dark_heresy.combat.damage import land
from core.dark_heresy.combat.decisions import Asks, Blow, Decision
from core.dark_heresy.combat.medicine import heal
from core.dark_heresy.combat.turn import Scene, report_health, roll, suffer
from core.dark_heresy.combat.wounds import inflict
from core.dark_heresy.events import Deed
from core.dark_heresy.powers.casting import Casting
from core.dark_heresy.powers.events import PowerSign, PowerWorked, Sign
from core.dark_heresy.powers.rows import Amount, Bolt, Extra, Healing, Influence, Mishap, Reach
from core.dark_heresy.powers.sustaining import sustain
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import Arms, Harm, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter
from core.fight.events import Who
from core.fight.sums import Sum, open_terms, total
from core.frozen import replace
from core.sheet.sheet import Effect, Lasts

HEALER_HOURS = 6


def apply(scene: Scene, cast: Casting, extras: Counter[Extra]) -> None:
    power, reached = cast.power, cast.reached(extras)
    scene.tell(PowerWorked(Who.of(cast.by), power.id, None if reached else power, dict(extras)))
    for target in cast.targets[len(reached) :]:
        scene.tell(PowerSign(Sign.NOT_REACHED, Who.of(target)))
    if power.influence and power.reach is Reach.SELF:
        _influence(scene, cast, cast.by, power.influence, extras)
    if power.sustained:
        sustain(scene, cast.by, power)
    if power.bolt and reached:
        for number in range(max(1 + extras[Extra.MORE_BOLTS], len(reached))):
            _bolt(scene, cast, reached[number % len(reached)], power.bolt, extras)
    for target in reached:
        if _takes_hold(scene, cast, target, extras):
            if power.healing:
                _heal(scene, cast, scene.now(target), power.healing, 1 + extras[Extra.MORE_HEALING])
            if power.influence:
                _influence(scene, cast, target, power.influence, extras)
            for mishap in power.mishaps:
                _mishap(scene, scene.now(target), mishap, extras)


def _takes_hold(scene: Scene, cast: Casting, target: Fighter, extras: Counter[Extra]) -> bool:
    if cast.power.mind and target.sheet.ignores(Hazard.MIND_POWERS):
        scene.tell(PowerSign(Sign.MINDLESS, Who.of(target)))
        return False
    resisting = (scene, target, f"resist:{target.name}", "willpower")
    match cast.power.test:
        case "target":
            return not test(*resisting, ("overbleed", -10 * extras[Extra.LESS_RESISTANCE])).passed
        case "psyker":
            return test(scene, cast.by, "focus", "willpower").passed
        case "opposed":
            ours = test(scene, cast.by, "focus", "willpower", ("overbleed", 10 * extras[Extra.MORE_WILL]))
            return margin(scene, cast.by, ours, target, test(*resisting)) is not None
    return True


def _influence(scene: Scene, cast: Casting, who: Fighter, influence: Influence, extras: Counter[Extra]) -> None:
    bonuses = dict(influence.bonuses)
    if "fear" in bonuses:
        bonuses["fear"] = min(bonuses["fear"] + extras[Extra.MORE_FEAR], HIGHEST_FEAR)
    lasts = None if influence.rounds else Lasts.SCENE
    effect = Effect(influence.name, influence.rounds, influence.modifier, lasts=lasts, source=cast.by.name)
    scene.afflict(who, replace(effect, bonuses=bonuses))


def _from_the_sheet(by: Fighter, amount: Amount) -> Sum:
    return open_terms(
        ("willpower_bonus", by.sheet.bonus("willpower") if amount.bonus else 0),
        ("strength_bonus", by.sheet.bonus("strength") if amount.strength else 0),
        ("psy_rating", by.sheet.psy_rating if amount.psy_rating else 0),
    )


def _bolt(scene: Scene, cast: Casting, target: Fighter, bolt: Bolt, extras: Counter[Extra]) -> None:
    by, amount, location = cast.by, bolt.amount, None
    if scene.now(target).sheet.dead:
        return
    if bolt.aimed:
        hidden = ((term.key, term.value) for term in unstacked_terms(target, "attacked", "shot_at"))
        aim = test(scene, by, "attack", "willpower", *hidden)
        if not aim.passed:
            return
        location = locations.of_attack(aim.roll)
    weapon = Weapon(cast.power.id, Arms.BASIC, amount.dice, amount.sides, amount.plus, bolt.harm, 0, (Quality.PSYCHIC,))
    bonus = (*_from_the_sheet(by, amount), *open_terms(("overbleed", extras[Extra.MORE_DAMAGE])))
    blow = Blow(Who.of(by), by.id, weapon, (location,), bonus, unavoidable=not bolt.aimed)
    if scene.fight.round and bolt.aimed:
        scene.ask(Decision(target.id, Asks.REACTION, blow))
    else:
        land(scene, target, blow)


def _amount(scene: Scene, by: Fighter, amount: Amount, times: int) -> int:
    plus = amount.plus + total(_from_the_sheet(by, amount))
    return max(roll(scene, "healing", "", amount.dice * times, amount.sides) + plus * times, 0)


def _heal(scene: Scene, cast: Casting, who: Fighter, healing: Healing, times: int) -> None:
    if not healing.crude:
        heal(scene, who, _amount(scene, cast.by, healing.amount, times))
        return
    rejected = who.has("lately_healed") and not test(scene, who, f"resist:{who.name}", "toughness").passed
    amount = _amount(scene, cast.by, healing.amount, times)
    if rejected:
        inflict(scene, who, amount, Harm.ENERGY)
    else:
        scene.amend(who, wounds_lost=max(who.sheet.wounds_lost - amount, 0))
        scene.notice(Deed.HEALED, who, amount)
    report_health(scene, who)
    if not scene.now(who).sheet.dead:
        scene.afflict(who, Effect("lately_healed", lasts=Lasts.UNTIL_ENDED, hours=HEALER_HOURS, source=cast.by.name))


def _gun(who: Fighter) -> Weapon | None:
    """A gun that could fire now: the last used, or else the first carried."""
    sheet, last = who.sheet, who.last_attack and who.last_attack.weapon
    guns = (each for each in sheet.weapons if each.kind not in (Arms.MELEE, Arms.THROWN) and sheet.rounds(each))
    ready = (each for each in guns if each.id not in (*sheet.jammed, *sheet.stance.dropped))
    return max(ready, key=lambda each: each.id == last, default=None)


def _mishap(scene: Scene, who: Fighter, mishap: Mishap, extras: Counter[Extra]) -> None:
    gun = _gun(who)
    match mishap:
        case Mishap.FALLS:
            suffer(scene, who, "prone")
        case Mishap.SHOCK:
            shock(scene, who, 10 * extras[Extra.MORE_SHOCK])
        case Mishap.FIRES if gun:
            scene.write(who, who.sheet.loaded(gun, who.sheet.rounds(gun) - 1))
            scene.tell(PowerSign(Sign.GUN_FIRES, Who.of(who), gun.id))
            test(scene, who, f"stray_shot:{who.name}", "ballistic_skill")
        case Mishap.JAMS if gun:
            scene.amend(who, jammed=(*who.sheet.jammed, gun.id))
            scene.notice(Deed.JAMMED, who, key=gun.id)
        case Mishap.JAMS:
            scene.tell(PowerSign(Sign.NO_GUN, Who.of(who)))

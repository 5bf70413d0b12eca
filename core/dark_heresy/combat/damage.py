"""Landing a blow: damage dice, Righteous Fury, armour, and what the weapon does after."""

from collections.abc import Collection

from core.dark_heresy.checks.d100 import degrees, passes, test
from core.dark_heresy.combat import locations
from core.dark_heresy.combat.decisions import Blow
from core.dark_heresy.combat.turn import Scene, report_health, roll, suffer, tire
from core.dark_heresy.combat.wounds import inflict, lose, steady
from core.dark_heresy.events import Deed, Struck, Tested
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS, Hazard
from core.dark_heresy.sheet.gear import Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.fight.events import Who
from core.fight.sums import Sum, bonus_terms, open_terms, total
from core.frozen import replace

MAX_FURY_DICE = 100


def _cover_at(sheet: Sheet, weapon: Weapon, location: Location) -> int:
    shot = not weapon.melee and not weapon.has(Quality.FLAME)
    return sheet.cover if shot and location.part in ("body", "leg") else 0


def toughness(sheet: Sheet, natures: Collection[str] = ()) -> Sum:
    """What Toughness takes off any damage, as negative terms."""
    further = (
        (key, -times * (sheet["toughness"] // 10)) for key, times in sheet.bonuses("toughness_multiplier", natures)
    )
    return open_terms(("toughness_bonus", -sheet.bonus("toughness")), *further)


def soak(sheet: Sheet, weapon: Weapon, location: Location, *, far: bool, creature: Collection[str] = ()) -> Sum:
    """What comes off a hit, as negative terms. `creature` are the attacker's traits."""
    times = 2 if far and weapon.has(Quality.SCATTER) else 1
    armour = [("armour", sheet.armour_at(location, weapon)), *sheet.bonuses("armour")]
    layers = open_terms(
        *((key, -times * points) for key, points in armour), ("cover", -_cover_at(sheet, weapon, location))
    )
    left = -total(layers)
    if warp := next((key for key in creature if CREATURE_TRAITS[key].ignores_armour), ""):
        blessed = replace(sheet, armour=tuple(piece for piece in sheet.armour if piece.holy))
        left = times * blessed.armour_at(location, weapon)
    return (
        *layers,
        *open_terms((warp, -total(layers) - left), ("pen", min(weapon.pen, left))),
        *toughness(sheet, (*weapon.qualities, *creature)),
    )


def soaked(who: Fighter, blow: Blow, location: Location) -> Sum:
    """`soak`, with what the target's effects add."""
    warded = (replace(term, value=-term.value) for term in bonus_terms(who, "soak"))
    return (*soak(who.sheet, blow.weapon, location, far=blow.far, creature=blow.creature), *warded)


def _fury(scene: Scene, by: Who, target: int) -> tuple[int, ...]:
    face = scene.dice.roll("fury", 100)
    confirmed = passes(face, target)
    scene.tell(Tested(by, "fury", open_terms(("attack", target)), face, confirmed, degrees(face, target)))
    if not confirmed:
        return ()
    dice = [scene.dice.roll("damage", 10)]
    while dice[-1] == 10 and len(dice) < MAX_FURY_DICE:
        dice.append(scene.dice.roll("damage", 10))
    return tuple(dice)


def _roll_hit(scene: Scene, who: Fighter, blow: Blow, location: Location) -> Struck:
    weapon, times = blow.weapon, 2 if blow.twice else 1
    tearing = int(weapon.has(Quality.TEARING))
    kept: list[int] = []
    dropped: list[int] = []
    for _ in range(times):
        faces = sorted((scene.dice.roll("damage", 10) for _ in range(weapon.dice + tearing)), reverse=True)
        kept += faces[: weapon.dice]
        dropped += faces[weapon.dice :]
    extra = [scene.dice.roll("damage", 10) for _ in range(blow.extra_dice)]
    fury = _fury(scene, blow.by, blow.fury) if blow.fury is not None and 10 in kept + extra else ()
    if weapon.sides == 5:
        kept, dropped = ([(face + 1) // 2 for face in faces] for faces in (kept, dropped))
    bonus = (*open_terms((weapon.id, weapon.plus)), *blow.bonus) * times
    damage = max(sum(kept) + sum(extra) + sum(fury) + total(bonus), 0)
    taken_off = soaked(who, blow, location)
    loss = max(damage + total(taken_off), 0)
    return Struck(
        blow.by,
        Who.of(who),
        location,
        weapon.damage,
        damage,
        (*kept, *extra),
        tuple(dropped),
        fury,
        bonus,
        taken_off,
        loss,
    )


def _after_a_wound(scene: Scene, who: Fighter, blow: Blow, location: Location, loss: int) -> None:
    weapon, sheet = blow.weapon, who.sheet
    if weapon.has(Quality.SHOCKING) and not sheet.ignores(Hazard.STUNNED, blow.natures):
        insulation = ("armour", 10 * (sheet.armour_at(location) + sheet.natural_armour))
        if not test(scene, who, "shocking", "toughness", insulation).passed:
            suffer(scene, who, "stunned", (loss + 1) // 2)
    if weapon.has(Quality.FLAME) and not test(scene, who, "flame", "agility").passed:
        suffer(scene, who, "on_fire")
    poisons = weapon.has(Quality.TOXIC) and not sheet.ignores(Hazard.POISON)
    if poisons and not test(scene, who, "toxic", "toughness", ("toxic", -5 * loss)).passed:
        inflict(scene, who, roll(scene, "toxic", "toxic", 1, 10), weapon.damage, location)


def _envenom(scene: Scene, who: Fighter, blow: Blow, location: Location) -> int:
    """A Toxic creature's hit needs no wound, unlike a Toxic weapon's. Returns the wounds lost."""
    natural = blow.weapon.has(Quality.NATURAL) or blow.weapon.id == "unarmed"
    dice = sum(CREATURE_TRAITS[key].venom for key in blow.creature) * natural
    if not dice or scene.now(who).sheet.dead or who.sheet.ignores(Hazard.POISON):
        return 0
    scene.notice(Deed.VENOM, who)
    if test(scene, who, "toxic", "toughness").passed:
        return 0
    poison = sum(scene.dice.roll("toxic", 10) for _ in range(dice))
    return inflict(scene, who, poison, blow.weapon.damage, location, toughness(who.sheet))


def _land_hit(scene: Scene, who: Fighter, blow: Blow, location: Location) -> None:
    hit = _roll_hit(scene, who, blow, location)
    scene.tell(hit)
    cover = _cover_at(who.sheet, blow.weapon, location)
    if cover and hit.damage + blow.weapon.pen > cover:
        scene.amend(who, cover=cover - 1)
        scene.notice(Deed.COVER_WORN, who, cover - 1)
    if hit.loss:
        lose(scene, who, hit.loss, hit.harm, location, blow)
        if not scene.now(who).sheet.dead:
            _after_a_wound(scene, who, blow, location, hit.loss)
    poisoned = _envenom(scene, who, blow, location)
    if (hit.loss or poisoned) and blow.by_id != who.id and (attacker := scene.fight.get(blow.by_id)):
        steady(scene, attacker)
    if blow.tiring and not scene.now(who).sheet.dead:
        tire(scene, who, 1)


def land(scene: Scene, who: Fighter, blow: Blow) -> None:
    """Hits left over when the target dies are not rolled."""
    if not blow.hits or scene.now(who).sheet.dead:
        return
    if who.sheet.ignores(Hazard.WOUNDS, blow.natures):
        scene.notice(Deed.PASSED_THROUGH, who)
        return
    for aimed in blow.hits:
        who = scene.now(who)
        if who.sheet.dead:
            break
        location = aimed or locations.at(roll(scene, "location", "location", 1, 100))
        _land_hit(scene, who, blow, who.sheet.struck_at(location))
    report_health(scene, who)

"""Landing a blow: damage dice, Righteous Fury, armour, and what the weapon does after."""

from core.dark_heresy import locations
from core.dark_heresy.decisions import Blow
from core.dark_heresy.events import Deed, Struck, Tested
from core.dark_heresy.gear import Location, Quality, Weapon
from core.dark_heresy.sheet import Fighter, Sheet
from core.dark_heresy.tests import degrees, passes, test
from core.dark_heresy.turn import Scene, amend, report_health, roll, suffer
from core.dark_heresy.wounds import lose
from core.fight.events import Who
from core.fight.sums import Sum, open_terms, total

MAX_FURY_DICE = 100


def _cover_at(sheet: Sheet, weapon: Weapon, location: Location) -> int:
    shot = not weapon.melee and not weapon.has(Quality.FLAME)
    return sheet.cover if shot and location.part in ("body", "leg") else 0


def soak(sheet: Sheet, weapon: Weapon, location: Location, *, far: bool) -> Sum:
    """What comes off a hit, as negative terms."""
    armour = sheet.armour_at(location, weapon) * (2 if far and weapon.has(Quality.SCATTER) else 1)
    cover = _cover_at(sheet, weapon, location)
    return open_terms(
        ("armour", -armour),
        ("cover", -cover),
        ("pen", min(weapon.pen, armour + cover)),
        ("toughness_bonus", -sheet.bonus("toughness")),
    )


def _fury(scene: Scene, by: Who, target: int) -> tuple[int, ...]:
    face = scene.dice.roll("fury", 100)
    scene.tell(Tested(by, "fury", open_terms(("attack", target)), face, passes(face, target), degrees(face, target)))
    dice: list[int] = []
    while passes(face, target) and len(dice) < MAX_FURY_DICE and dice[-1:] in ([], [10]):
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
    soaked = soak(who.sheet, weapon, location, far=blow.far)
    loss = max(damage + total(soaked), 0)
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
        soaked,
        loss,
    )


def _after_a_wound(scene: Scene, who: Fighter, weapon: Weapon, location: Location, loss: int) -> None:
    if weapon.has(Quality.SHOCKING):
        insulation = ("armour", 10 * who.sheet.armour_at(location))
        if not test(scene, who, "shocking", "toughness", insulation).passed:
            suffer(scene, who, "stunned", (loss + 1) // 2)
    if weapon.has(Quality.FLAME) and not test(scene, who, "flame", "agility").passed:
        suffer(scene, who, "on_fire")
    if weapon.has(Quality.TOXIC) and not test(scene, who, "toxic", "toughness", ("toxic", -5 * loss)).passed:
        poison = roll(scene, "toxic", "toxic", 1, 10)
        scene.tell(Struck(None, Who.of(who), location, weapon.damage, poison, loss=poison))
        lose(scene, who, poison, weapon.damage, location)


def land(scene: Scene, who: Fighter, blow: Blow) -> None:
    """Hits left over when the target dies are not rolled."""
    if not blow.hits or scene.now(who).sheet.dead:
        return
    for aimed in blow.hits:
        who = scene.now(who)
        if who.sheet.dead:
            break
        location = aimed or locations.at(roll(scene, "location", "location", 1, 100))
        hit = _roll_hit(scene, who, blow, location)
        scene.tell(hit)
        cover = _cover_at(who.sheet, blow.weapon, location)
        if cover and hit.damage + blow.weapon.pen > cover:
            amend(scene, who, cover=cover - 1)
            scene.notice(Deed.COVER_WORN, who, cover - 1)
        if hit.loss:
            lose(scene, who, hit.loss, hit.harm, location)
            if not scene.now(who).sheet.dead:
                _after_a_wound(scene, who, blow.weapon, location, hit.loss)
    report_health(scene, who)

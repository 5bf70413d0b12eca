"""The attack step: whether it may be made, what it costs, and whom it hits."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from typing import Self

from core.dark_heresy.checks.d100 import judge, offer_fate, test
from core.dark_heresy.combat import firearms, odds
from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.combat.movement import leave_position
from core.dark_heresy.combat.options import BURSTS, MELEE_MODES, Mode, Options, Range, rate
from core.dark_heresy.combat.ranges import NoReach, bands
from core.dark_heresy.combat.shot import Shot
from core.dark_heresy.combat.turn import (
    NoAction,
    Scene,
    able,
    helpless,
    require_time,
    roll,
    spend_fate,
    suffer,
    take_action,
    target_of,
)
from core.dark_heresy.events import Declared, Deed, Hits
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import FULL, HALF, Arms, Location, Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Footing
from core.fight import contract
from core.fight.events import Who
from core.fight.revisions import Since
from core.frozen import replace
from core.refusal import Refusal, Why, require

HALF_AIM, FULL_AIM = 10, 20
_ONE_HANDED = (Arms.MELEE, Arms.PISTOL)


def series(who: Fighter, weapon: Weapon, mode: Mode) -> int:
    """How many attacks this mode gives them, if any."""
    talents = who.sheet.talents
    if mode is Mode.MULTIPLE:
        return 3 if "lightning_attack" in talents else 2 if "swift_attack" in talents else 0
    if mode is Mode.TWO_WEAPONS:
        held = [each for each in who.sheet.weapons if each.kind in _ONE_HANDED]
        paired = weapon in held and len(held) > 1 and not who.has("useless_limb")
        return 2 if paired and "two_weapon_wielder" in talents else 0
    return 1


class Attack(contract.Attack):
    options: Options = field(default_factory=Options)

    def has_spare_half(self, by: Fighter) -> bool:
        """An Aim or a Feint from an earlier turn is worth more than a new Half Aim."""
        stance = by.sheet.stance
        return (
            self.options.mode is Mode.STANDARD
            and stance.halves == FULL
            and stance.aim <= HALF_AIM
            and not stance.feinted
            and not by.has("panicked")
        )

    def takes_several(self, fight: Fight) -> bool:
        weapon = fight.named(self.by).sheet.arsenal[self.weapon]
        return self.options.mode in BURSTS or weapon.has(Quality.BLAST) or weapon.has(Quality.FLAME)

    def repeated(self) -> Self:
        return self.set(fate=False)

    def distances(self, fight: Fight) -> Mapping[str, range]:
        by = fight.named(self.by)
        return {band.value: metres for band, metres in bands(by.sheet, firearms.at_hand(by, self.weapon)).items()}

    def at(self, fight: Fight, metres: int) -> Self:
        distances = self.distances(fight)
        require(distances, NoReach.UNKNOWN, key=self.weapon)
        for band, covered in distances.items():
            if metres in covered:
                return self.set(range=band)
        raise Refusal(NoReach.TOO_FAR, key=self.weapon, metres=metres)

    def _require_fit(self, by: Fighter, weapon: Weapon) -> None:
        options, mode = self.options, self.options.mode
        area = weapon.has(Quality.BLAST) or weapon.has(Quality.FLAME)
        fitting = {
            mode: (mode in MELEE_MODES if weapon.melee else rate(weapon, mode)) and series(by, weapon, mode),
            "range": options.range is Range.NORMAL or not weapon.melee,
            "called": not options.called or (mode is Mode.STANDARD and not area),
            "outnumbering": not options.outnumbering or weapon.melee,
            "into_melee": not options.into_melee or not weapon.melee,
        }
        for option, fits in fitting.items():
            require(fits, Why.BAD_OPTION, key=option)
        require(not options.fate or by.sheet.fate_left, NoAction.NO_FATE)
        if mode is Mode.CHARGE:
            by.require_free_of("prone", NoAction.PRONE)

    def _require_time(self, by: Fighter) -> None:
        mode, last = self.options.mode, by.last_attack
        if last and by.sheet.stance.attacks_left:
            require(mode == last.options["mode"], NoAction.NO_TIME)
            other_hand = mode is Mode.MULTIPLE or self.weapon != last.weapon or by.sheet.copies(self.weapon) > 1
            require(other_hand, NoAction.ALREADY_TAKEN)
        else:
            require_time(by, self.do, HALF if mode is Mode.STANDARD else FULL)

    def shot(self, fight: Fight) -> Shot:
        by = able(fight, self.by)
        targets = tuple(target_of(fight, name) for name in dict.fromkeys((self.target, *self.also)))
        require(by.id not in (target.id for target in targets), Why.SELF_TARGET)
        weapon = firearms.at_hand(by, self.weapon)
        self._require_fit(by, weapon)
        require(not self.also or self.takes_several(fight), Why.BAD_OPTION, key="also")
        self._require_time(by)
        if not weapon.melee:
            firearms.require_ready(by, weapon, fight.round)
        aim = HALF_AIM if self.options.aim and self.has_spare_half(by) else by.sheet.stance.aim
        has_fury = not by.npc or bool(fight.house_rules["npc_fury"])
        guided = by.has("unnatural_aim") and not weapon.melee
        options = replace(self.options, range=Range.POINT_BLANK) if guided else self.options
        return Shot(by, targets, weapon, options, aim, has_fury, fight.revision)

    def declared(self, fight: Fight) -> Declared:
        return _declared(self.shot(fight))

    def with_odds(self, fight: Fight) -> Declared:
        shot = self.shot(fight)
        to_wound, mean_damage = odds.to_wound_and_mean(shot)
        to_hit = odds.to_hit(shot) if shot.rolled else None
        return replace(_declared(shot), to_hit=to_hit, to_wound=to_wound, mean_damage=mean_damage)

    def play(self, scene: Scene) -> None:
        shot = self.shot(scene.fight)
        self._pay(scene, shot)
        scene.tell(_declared(shot))
        if shot.certain:
            hit = _hit(scene, shot, shot.targets[0], (self.options.called or Location.BODY,))
        elif shot.rolled:
            hit = _roll(scene, shot)
        else:
            burnt = [
                each for each in shot.targets if helpless(each) or not test(scene, each, "flame", "agility").passed
            ]
            hit = bool([_hit(scene, shot, each, (Location.BODY,)) for each in burnt])
        scene.count_attack(self, hit=hit)

    def _pay(self, scene: Scene, shot: Shot) -> None:
        by, mode, left = shot.by, self.options.mode, shot.by.sheet.stance.attacks_left
        if not left:
            whole_turn = mode is not Mode.STANDARD or (self.options.aim and self.has_spare_half(by))
            take_action(scene, by.name, self.do, FULL if whole_turn else HALF)
        for target in (
            shot.targets if scene.fight.revision >= Since.LULL_EASES_PINNING and not shot.weapon.melee else ()
        ):
            scene.restance(target, shot_at=True)
        scene.restance(by, attacks_left=(left or series(by, shot.weapon, mode)) - 1)
        if mode in (Mode.ALL_OUT, Mode.GUARDED):
            scene.restance(by, footing=Footing(mode))
        if mode is Mode.CHARGE:
            leave_position(scene, by)
        if not shot.weapon.melee:
            firearms.fire(scene, by, shot.weapon, firearms.rounds_fired(by, shot.weapon, mode))


def _declared(shot: Shot) -> Declared:
    options = shot.options
    chosen = (options.mode is not Mode.STANDARD and options.mode, options.called, options.fate and "extra_degree")
    return Declared(
        Who.of(shot.by),
        tuple(map(Who.of, shot.targets)),
        shot.weapon.id,
        tuple(str(each) for each in (*chosen, shot.certain and "helpless") if each),
        shot.terms if shot.rolled else (),
    )


def _hit(scene: Scene, shot: Shot, target: Fighter, hits: tuple[Location | None, ...], degrees: int = 0) -> bool:
    """The blow waits for the target's reaction; if they have none, it lands as the step ends."""
    if len(hits) > 1:
        scene.tell(Hits(Who.of(target), len(hits)))
    scene.ask(Decision(target.id, Asks.REACTION, shot.blow(target, hits, degrees)))
    return True


def _roll(scene: Scene, shot: Shot) -> bool:
    by, face = shot.by, scene.dice.roll("attack", 100)
    degrees, suppressing = shot.degrees(face), shot.options.mode is Mode.SUPPRESS
    scene.tell(replace(judge(by, "attack", shot.terms, face), passed=degrees is not None, degrees=degrees))
    if shot.jams(face):
        firearms.misfire(scene, by, shot.weapon)
    elif suppressing:
        for target in shot.targets:
            unmoved = helpless(target) or target.sheet.ignores(Hazard.PINNED)
            if not unmoved and not test(scene, target, "pinning", "willpower", ("suppress", -20)).passed:
                suffer(scene, target, "pinned")
    elif degrees is None and shot.weapon.kind is Arms.THROWN:
        scene.notice(Deed.STRAYED, by, roll(scene, "stray", "", 1, 5), shot.weapon.id)
        scene.ask(Decision(by.id, Asks.STRAY, shot.blow(shot.targets[0], (None,))))
    if degrees is None:
        offer_fate(scene, by, "attack")
        return False
    if shot.options.fate:
        spend_fate(scene, by)
    for at, hits in _spread(scene, shot, shot.hits(degrees)).items():
        blast = shot.weapon.has(Quality.BLAST)
        _hit(scene, shot, shot.targets[at], (None,) * hits if blast else shot.locations(face, hits), degrees)
    return True


def _spread(scene: Scene, shot: Shot, hits: int) -> Counter[int]:
    """How many hits each target takes, by their place among the targets."""
    count = len(shot.targets)
    if shot.weapon.has(Quality.BLAST):
        return Counter(list(range(count)) * hits)
    if shot.options.mode is Mode.SUPPRESS and count > 1:
        return Counter(scene.dice.roll("target", count) - 1 for _ in range(hits))
    return Counter(hit % count for hit in range(hits))

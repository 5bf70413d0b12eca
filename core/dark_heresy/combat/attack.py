"""The attack step: whether it may be made, what it costs, and whom it hits."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field
from typing import Annotated, Self

from pydantic import Field

from core.dark_heresy.checks.d100 import judge, offer_fate, test
from core.dark_heresy.combat import firearms, melee, odds, ranges
from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.combat.movement import can_strike, close_in, leave_position, require_closable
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
from core.fight.distance import NoWay, apart, gap
from core.fight.events import Who
from core.fight.revisions import Since
from core.frozen import replace
from core.refusal import Refusal, Why, require

HALF_AIM, FULL_AIM = 10, 20
_ONE_HANDED = (Arms.MELEE, Arms.PISTOL)
_CLOSING = (Mode.STANDARD, Mode.CHARGE)
_PLAIN = Options()


def series(who: Fighter, weapon: Weapon, mode: Mode) -> int:
    """How many attacks this mode gives them, if any."""
    talents = who.sheet.talents
    if mode is Mode.MULTIPLE:
        if "lightning_attack" in talents:
            return 3
        return 2 if "swift_attack" in talents else 0
    if mode is Mode.TWO_WEAPONS:
        held = [each for each in who.sheet.weapons if each.kind in _ONE_HANDED]
        paired = weapon in held and len(held) > 1 and not who.has("useless_limb")
        return 2 if paired and "two_weapon_wielder" in talents else 0
    return 1


def has_fury(fight: Fight, who: Fighter) -> bool:
    return not who.npc or bool(fight.house_rules["npc_fury"])


class Attack(contract.Attack):
    worked_out = ("range", "into_melee", "outnumbering")

    options: Options = field(default_factory=Options)
    # What was typed to choose the range. With distances it must be the true distance.
    metres: Annotated[int, Field(ge=0)] | None = None

    def has_spare_half(self, by: Fighter, closes: int) -> bool:
        """An Aim or a Feint from an earlier turn is worth more than a new Half Aim."""
        stance = by.sheet.stance
        return (
            self.options.mode is Mode.STANDARD
            and not closes
            and stance.halves == FULL
            and stance.aim <= HALF_AIM
            and not stance.feinted
            and not by.has("panicked")
        )

    def takes_several(self, fight: Fight) -> bool:
        weapon = fight.named(self.by).sheet.arsenal[self.weapon]
        return self.options.mode in BURSTS or weapon.has(Quality.BLAST) or weapon.has(Quality.FLAME)

    def repeated(self) -> Self:
        return replace(self.set(fate=False), metres=None)

    def with_blast(self, fight: Fight) -> Self:
        """With distances, a blast is at first meant for everyone within its radius."""
        weapon = fight.named(self.by).sheet.arsenal.get(self.weapon) if fight.has_distances else None
        if weapon is None or not ranges.radius(weapon):
            return self
        return replace(self, also=ranges.in_the_blast(fight, fight.named(self.target), weapon))

    def afresh(self, fight: Fight) -> Self:
        """The gap also decides between a standard attack and a Charge, and a burst loses those who have moved off."""
        by = fight.named(self.by)
        weapon = by.sheet.arsenal.get(self.weapon)
        if not fight.has_distances or weapon is None:
            return self
        attack, target, mode = super().afresh(fight), fight.named(self.target), self.options.mode
        plain = weapon.melee and mode in _CLOSING and not self.options.called
        if plain and not can_strike(fight, by, target, mode):
            attack = attack.set(mode=Mode.CHARGE if can_strike(fight, by, target, Mode.CHARGE) else Mode.STANDARD)
        near = []
        for name in self.also:
            with suppress(Refusal):
                ranges.require_near(by, target, fight.named(name), weapon, mode)
                near.append(name)
        return replace(attack, also=tuple(near), metres=None).with_blast(fight)

    def is_scarce(self, fight: Fight) -> bool:
        return fight.named(self.by).sheet.arsenal[self.weapon].scarce

    def friends_caught(self, fight: Fight) -> tuple[str, ...]:
        by = fight.named(self.by)
        weapon = by.sheet.arsenal.get(self.weapon)
        if not fight.has_distances or weapon is None or not ranges.radius(weapon):
            return ()
        return tuple(name for name in (self.target, *self.also) if fight.named(name).side == by.side)

    def distances(self, fight: Fight) -> Mapping[str, range]:
        by = fight.named(self.by)
        return {band.value: metres for band, metres in bands(by.sheet, firearms.at_hand(by, self.weapon)).items()}

    def at(self, fight: Fight, metres: int) -> Self:
        distances = self.distances(fight)
        require(distances, NoReach.UNKNOWN, key=self.weapon)
        for band, covered in distances.items():
            if metres in covered:
                return replace(self.set(range=band), metres=metres)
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
        require(by.id != targets[0].id, Why.SELF_TARGET)
        weapon = firearms.at_hand(by, self.weapon)
        require(self.by not in self.also or (by.at is not None and ranges.radius(weapon)), Why.SELF_TARGET)
        self._require_fit(by, weapon)
        require(not self.also or self.takes_several(fight), Why.BAD_OPTION, key="also")
        self._require_time(by)
        if not weapon.melee:
            firearms.require_ready(by, weapon, fight.round)
        options = self.options if by.at is None else self._across_the_distance(fight, by, targets, weapon)
        closes = gap(by, targets[0]) if weapon.melee and by.at is not None else 0
        kept_aim = 0 if closes and options.mode is not Mode.CHARGE else by.sheet.stance.aim
        aim = HALF_AIM if options.aim and self.has_spare_half(by, closes) else kept_aim
        if by.has("unnatural_aim") and not weapon.melee:
            options = replace(options, range=Range.POINT_BLANK)
        return Shot(by, targets, weapon, options, aim, has_fury(fight, by), fight.revision, closes)

    def _across_the_distance(self, fight: Fight, by: Fighter, targets: tuple[Fighter, ...], weapon: Weapon) -> Options:
        """The options, with those that follow from where everybody stands."""
        options, target = self.options, targets[0]
        for key in self.worked_out:
            require(getattr(options, key) == getattr(_PLAIN, key), NoWay.WORKED_OUT, key=key)
        if self.metres not in (None, apart(by, target)):
            raise Refusal(NoWay.ELSEWHERE, name=target.name, metres=apart(by, target))
        if weapon.melee:
            require_closable(fight, by, target, options.mode)
            options = replace(options, outnumbering=melee.outnumbering(by, target))
        else:
            band = ranges.require_band(by, target, weapon)
            options = replace(options, range=band, into_melee=ranges.into_melee(by, target))
        for further in targets[1:]:
            ranges.require_near(by, target, further, weapon, options.mode)
        return options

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
        if shot.weapon.melee:
            melee.engage(scene, shot.by, shot.targets[0])
        elif shot.by.at is None:
            ranges.remember(scene, shot.by, shot.targets[0], shot.weapon, self.options.range, self.metres)
        scene.count_attack(self, hit=strike(scene, shot))

    def _pay(self, scene: Scene, shot: Shot) -> None:
        by, mode, left = shot.by, self.options.mode, shot.by.sheet.stance.attacks_left
        if shot.closes:
            close_in(scene, by, shot.targets[0], mode)
        if not left:
            whole_turn = mode is not Mode.STANDARD or (self.options.aim and self.has_spare_half(by, shot.closes))
            take_action(scene, by.name, self.do, FULL if whole_turn else HALF)
        if scene.fight.revision >= Since.LULL_EASES_PINNING and not shot.weapon.melee:
            for target in shot.targets:
                scene.restance(target, shot_at=True)
        scene.restance(by, attacks_left=(left or series(by, shot.weapon, mode)) - 1)
        if mode in (Mode.ALL_OUT, Mode.GUARDED):
            scene.restance(by, footing=Footing(mode))
        if mode is Mode.CHARGE:
            leave_position(scene, by)
        if not shot.weapon.melee:
            firearms.fire(scene, by, shot.weapon, firearms.rounds_fired(by, shot.weapon, mode))


def strike(scene: Scene, shot: Shot) -> bool:
    """Declare and roll an attack that has been paid for. Returns whether it hit."""
    scene.tell(_declared(shot))
    if shot.certain:
        _hit(scene, shot, shot.targets[0], (shot.options.called or Location.BODY,))
        return True
    if shot.rolled:
        return _roll(scene, shot)
    burnt = [each for each in shot.targets if helpless(each) or not test(scene, each, "flame", "agility").passed]
    for each in burnt:
        _hit(scene, shot, each, (Location.BODY,))
    return bool(burnt)


def _worked_out(shot: Shot) -> tuple[str | bool | None, ...]:
    """What the distances have decided. The band of an NPC's throw would tell its Strength."""
    if shot.by.at is None or not shot.rolled:
        return ()
    options = shot.options
    banded = not shot.weapon.melee and not (shot.by.npc and shot.weapon.kind is Arms.THROWN)
    return (
        shot.free and "free_attack",
        banded and options.range,
        options.into_melee and "into_melee",
        options.outnumbering,
    )


def _declared(shot: Shot) -> Declared:
    options = shot.options
    chosen = (options.mode is not Mode.STANDARD and options.mode, options.called, options.fate and "extra_degree")
    return Declared(
        Who.of(shot.by),
        tuple(map(Who.of, shot.targets)),
        shot.weapon.id,
        tuple(str(each) for each in (*chosen, *_worked_out(shot), shot.certain and "helpless") if each),
        shot.terms if shot.rolled else (),
        closes=shot.closes,
    )


def _hit(scene: Scene, shot: Shot, target: Fighter, hits: tuple[Location | None, ...], degrees: int = 0) -> None:
    """The blow waits for the target's reaction; if they have none, it lands as the step ends."""
    if len(hits) > 1:
        scene.tell(Hits(Who.of(target), len(hits)))
    scene.ask(Decision(target.id, Asks.REACTION, shot.blow(target, hits, degrees)))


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

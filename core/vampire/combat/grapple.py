"""Grappling: the Grab, and the moves that either side of a hold may make."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import Self

from core.fight import grappling
from core.fight.contract import Move, Step
from core.fight.events import Event, Who
from core.fight.grappling import NoHold
from core.fight.state import Phase
from core.fight.sums import Sum, bonus_terms, effect_terms, open_terms, terms_of, total
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.form import MAX_ITEMS
from core.vampire.checks.dice import PoolRoll, new_dice, old_dice
from core.vampire.combat import blood
from core.vampire.combat.attack import NoAttack, defense, own_dice
from core.vampire.combat.movement import reach_for
from core.vampire.combat.soak import Blow, soak
from core.vampire.combat.turn import Scene, able, helpless, leave_cover, take_action, wear_defense, wound, wound_penalty
from core.vampire.events import AttackRolled, Declared, Deed
from core.vampire.powers import states, strikes
from core.vampire.powers.table import BODY_WEAPONS
from core.vampire.sheet.gear import PARTS_OF_THE_BODY, WEAPONS, Weapon
from core.vampire.sheet.sheet import Fight, Fighter, Status, Subdued

KISS_DIFFICULTY = 8
SHORT_WEAPONS = (*PARTS_OF_THE_BODY, *BODY_WEAPONS, "knife", "dagger")


class Grip(StrEnum):
    GRAB = auto()
    ESCAPE = auto()
    HURT = auto()
    DISARM = auto()
    PIN = auto()
    KISS = auto()
    RELEASE = auto()


class NoGrip(Enum):
    UNARMED = auto()


class KissResisted(Event):
    """A vampire's Self-Control against the Kiss."""

    who: Who
    resisted: bool
    pool: Sum
    roll: PoolRoll | None

    def public(self) -> Self:
        return replace(self, pool=(), roll=None) if self.who.npc else self


def _is_up(who: Fighter) -> bool:
    return who.sheet.status is Status.ACTIVE


def _in_hand(who: Fighter) -> Weapon | None:
    """The weapon that they last attacked with, or else the first that they carry."""
    carried = [each for each in who.sheet.weapons if each.id not in PARTS_OF_THE_BODY]
    last = who.last_attack.weapon if who.last_attack else None
    return max(carried, key=lambda each: each.id == last, default=None)


def _against(who: Fighter) -> Sum:
    strength = who.sheet["strength"] + total(bonus_terms(who, "strength"))
    return terms_of(who, "opponent", ("their_strength", -strength))


class Grapple(Step):
    """Escape and Release name no target. Only Hurt takes a weapon."""

    do = "grapple"
    by: str
    move: Grip
    target: str = ""
    weapon: str = "unarmed"

    def play(self, scene: Scene) -> None:
        require(self.move is Grip.HURT or self.weapon == "unarmed", Why.BAD_OPTION, key=self.weapon)
        require(bool(self.target) != (self.move in (Grip.ESCAPE, Grip.RELEASE)), Why.BAD_FIELD, field="target")
        if self.move is Grip.RELEASE:
            return grappling.let_go(scene, able(scene, self.by))
        feeding_on = self.target if self.move is Grip.KISS else ""
        who = take_action(scene, self.by, escaping=self.move is Grip.ESCAPE, feeding_on=feeding_on)
        if self.move is Grip.ESCAPE:
            return self._escape(scene, who)
        require(not who.has("bound"), NoAttack.BOUND, name=who.name)
        who, target = reach_for(scene, who, self.target)
        if self.move is Grip.GRAB:
            return self._grab(scene, who, target)
        require(grappling.locked(who, target), NoHold.NOT_GRAPPLING, name=who.name)
        made = {Grip.HURT: self._hurt, Grip.DISARM: self._disarm, Grip.PIN: self._pin, Grip.KISS: self._kiss}
        return made[self.move](scene, who, target)

    def _roll(self, scene: Scene, who: Fighter, target: Fighter, *more: Sum) -> int:
        traits = own_dice(who.sheet, WEAPONS["unarmed"], scene.fight.house_rules)
        own = terms_of(who, "own", *traits.items(), ("wounds", -wound_penalty(who)))
        pool = sum(more, (*own, *effect_terms(who), *bonus_terms(who, *traits, "attack", "melee")))
        roll = new_dice(scene.dice, "grapple", total(pool))
        armed = () if self.weapon == "unarmed" else (self.weapon,)
        scene.tell(Declared(Who.of(who), Who.of(target), f"grip_{self.move}", armed, pool))
        scene.tell(AttackRolled(roll))
        return roll.successes

    def _grab(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        grappling.require_free(who)
        require(not helpless(who), Why.CANNOT_ACT, name=who.name)
        require(_is_up(target), Why.TARGET_GONE, name=target.name)
        if not strikes.dares(scene, who, target):
            return
        strikes.come_out(scene, who)
        guard = terms_of(target, "opponent", ("defense", -defense(target, who)))
        wear_defense(scene, target, who)
        if self._roll(scene, who, target, guard, bonus_terms(target, "attacked", hidden_in="opponent")):
            grappling.seize(scene, scene.restance(who, dodging=False), scene.restance(target, dodging=False))
        leave_cover(scene, who)

    def _escape(self, scene: Scene, who: Fighter) -> None:
        holders, subdued = grappling.holders(scene.fight, who), who.sheet.stance.subdued
        require(holders, NoHold.NOT_HELD, name=who.name)
        strongest = min(holders, key=lambda each: total(_against(each)))
        others = open_terms(("more_holders", 1 - len(holders)))
        if self._roll(scene, who, strongest, _against(strongest), others) > (subdued.pin if subdued else 0):
            grappling.break_free(scene, scene.restance(who, subdued=None))

    def _hurt(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        require(self.weapon in states.arsenal(who), Why.NOT_CARRIED, name=who.name, key=self.weapon)
        require(self.weapon in SHORT_WEAPONS, Why.BAD_OPTION, key=self.weapon)
        weapon = states.arsenal(who)[self.weapon]
        rating = terms_of(who, "own", (weapon.id, weapon.rating))
        armour = terms_of(target, "opponent", ("armour", -states.worn(target).close))
        if not strikes.dares(scene, who, target):
            return
        successes = self._roll(scene, who, target, rating, _against(target), armour)
        if successes:
            harm = strikes.coated(who, weapon).damage
            if levels := soak(scene, target, successes, harm, blow=Blow(who, weapon)):
                wound(scene, target, harm, levels)
            strikes.after_hit(scene, who, target, weapon, close=True, wounded=levels > 0)

    def _disarm(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        weapon = _in_hand(target)
        if weapon is None:
            raise Refusal(NoGrip.UNARMED, name=target.name)
        taken = () if weapon.id in states.arsenal(who) else (weapon,)
        require(len(who.sheet.weapons + taken) <= MAX_ITEMS, Why.TOO_MANY_ITEMS, limit=MAX_ITEMS)
        if self._roll(scene, who, target, _against(target)):
            kept = tuple(each for each in target.sheet.weapons if each.id != weapon.id)
            scene.write(target, replace(target.sheet, weapons=kept))
            scene.write(who, replace(who.sheet, weapons=who.sheet.weapons + taken))
            scene.notice(Deed.DISARMED, who, key=weapon.id, other=target.name)

    def _pin(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        if successes := self._roll(scene, who, target, _against(target)):
            grappling.seize(scene, who, target)
            scene.notice(Deed.PINNED, scene.restance(target, subdued=Subdued(who.id, pin=successes)), successes)

    def _kiss(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        """A victim who is already helpless takes no roll."""
        blood.require_flow(target, who)
        if not helpless(target) and not self._roll(scene, who, target, _against(target)):
            return
        grappling.seize(scene, who, target)
        subdued = target.sheet.stance.subdued
        if not (subdued and subdued.kissed) and not _resists(scene, target):
            kissed = replace(subdued or Subdued(who.id), kissed=scene.fight.round)
            scene.notice(Deed.KISSED, scene.restance(target, subdued=kissed))
        blood.drink(scene, scene.now(who), scene.now(target), blood.MOST_IN_A_DRAUGHT)


def _resists(scene: Scene, who: Fighter) -> bool:
    if not who.sheet.vampire:
        return False
    pool = open_terms(("self_control", who.sheet["self_control"])) + bonus_terms(who, "self_control")
    roll = old_dice(scene.dice, "resist", total(pool), KISS_DIFFICULTY)
    scene.tell(KissResisted(Who.of(who), roll.successes > 0, pool, roll))
    return roll.successes > 0


def enraptured(who: Fighter) -> bool:
    """Under the Kiss there is not even a struggle."""
    return bool(who.sheet.stance.subdued and who.sheet.stance.subdued.kissed)


def review(scene: Scene) -> None:
    """The Kiss also ends with any turn of the feeder's in which they have not fed."""
    grappling.review(scene, can_hold=lambda who: not helpless(who), is_up=_is_up)
    for who in scene.fight.combatants:
        if subdued := who.sheet.stance.subdued:
            holder = scene.fight.get(subdued.by)
            if not holder or not grappling.holds(holder, who):
                scene.restance(who, subdued=None)
            elif holder.phase is Phase.DONE and 0 < subdued.kissed < scene.fight.round:
                scene.restance(who, subdued=replace(subdued, kissed=0) if subdued.pin else None)
                if not subdued.pin:
                    scene.notice(Deed.STIRRED, who)


def grabs(fight: Fight, who: Fighter) -> Iterator[Move]:
    for other in sorted(fight.combatants, key=lambda each: each.side == who.side):
        yield Move(("grapple", Who.of(other)), Grapple(who.name, Grip.GRAB, other.name))


def moves(fight: Fight, who: Fighter) -> Iterator[Move]:
    """With one opponent, the buttons need not name them."""
    opponents = grappling.opponents(fight, who)
    if who.held:
        yield Move(("escape",), Grapple(who.name, Grip.ESCAPE), at_hand=True)
    for other in opponents:
        whom = (Who.of(other),) if opponents[1:] else ()
        for weapon in filter(SHORT_WEAPONS.__contains__, states.arsenal(who)):
            yield Move(("hurt_held", *whom, weapon), Grapple(who.name, Grip.HURT, other.name, weapon), at_hand=True)
        if not other.sheet.stance.subdued:
            yield Move(("pin", *whom), Grapple(who.name, Grip.PIN, other.name), at_hand=True)
        yield Move(("disarm", *whom), Grapple(who.name, Grip.DISARM, other.name), at_hand=True)
        yield Move(("kiss", *whom), Grapple(who.name, Grip.KISS, other.name), telling=True, at_hand=True)
    if who.holding:
        yield Move(("release",), Grapple(who.name, Grip.RELEASE), at_hand=True)

"""Grappling: the grab, and the opposed test that each turn in a hold is spent on."""

from collections.abc import Iterator
from enum import StrEnum, auto

from core.dark_heresy.checks.d100 import margin, offer_fate, roll_test, target_number, test
from core.dark_heresy.combat.damage import land
from core.dark_heresy.combat.decisions import Asks, Blow, Decision, Fight
from core.dark_heresy.combat.melee import engage, is_up, outnumbering
from core.dark_heresy.combat.movement import close_in, leave_position, require_closable
from core.dark_heresy.combat.options import Mode, Options, attack_number
from core.dark_heresy.combat.turn import NoAction, Scene, able, helpless, require_time, take_action, target_of, tire
from core.dark_heresy.events import Declared, Deed
from core.dark_heresy.sheet.armoury import WEAPONS
from core.dark_heresy.sheet.creatures import Hazard
from core.dark_heresy.sheet.gear import FULL, HALF
from core.dark_heresy.sheet.sheet import Fighter
from core.fight import grappling
from core.fight.contract import Move, Step
from core.fight.events import Who
from core.fight.grappling import NoHold
from core.fight.revisions import REVISION
from core.fight.sums import Sum, total
from core.frozen import replace
from core.refusal import Why, require

_UNARMED = WEAPONS["unarmed"]


class Grip(StrEnum):
    GRAB = auto()
    CHARGE = auto()
    HURT = auto()
    ESCAPE = auto()
    TAKE_OVER = auto()
    RELEASE = auto()


def _can_hold(who: Fighter) -> bool:
    return is_up(who) and not who.has("helpless", "stunned")


def resisting(who: Fighter) -> list[tuple[str, int]]:
    """What helps them to avoid a grab, and in every test while they are held."""
    return who.sheet.bonuses("resist_grapple")


def _grab_number(who: Fighter, target: Fighter, mode: Mode) -> Sum:
    """Revision 1 had no grab, so one is always made with the penalty against the armed."""
    options = Options(mode, outnumbering=outnumbering(who, target))
    return attack_number(who, target, _UNARMED, options, who.sheet.stance.aim, REVISION)


def _wins(scene: Scene, who: Fighter, other: Fighter, tested: str = "strength") -> bool:
    ours = test(scene, who, "test", tested, *(resisting(who) if grappling.holds(other, who) else ()))
    theirs = test(scene, other, "opposed", "strength", *(resisting(other) if grappling.holds(who, other) else ()))
    return margin(scene, who, ours, other, theirs) is not None


class Grapple(Step):
    """Only a grab names its target. Against several holders, the strongest is the opponent."""

    do = "grapple"
    by: str
    move: Grip
    target: str = ""

    def play(self, scene: Scene) -> None:
        require(bool(self.target) == (self.move in (Grip.GRAB, Grip.CHARGE)), Why.BAD_FIELD, field="target")
        who = able(scene.fight, self.by)
        if self.target:
            self._grab(scene, who, target_of(scene.fight, self.target))
        elif self.move is Grip.RELEASE:
            grappling.let_go(scene, who)
        elif self.move is Grip.HURT:
            self._hurt(scene, who)
        else:
            self._struggle(scene, who)

    def _grab(self, scene: Scene, who: Fighter, target: Fighter) -> None:
        charging = self.move is Grip.CHARGE
        require(target.id != who.id, Why.SELF_TARGET)
        require(is_up(target), Why.TARGET_GONE, name=target.name)
        if charging:
            who.require_free_of("prone", NoAction.PRONE)
        mode, cost = (Mode.CHARGE, FULL) if charging else (Mode.STANDARD, HALF)
        require_time(who, "attack", cost)
        if closes := require_closable(scene.fight, who, target, mode):
            close_in(scene, who, target, mode)
            # A Charge keeps an Aim. A Half move has spoilt it, and a Feint too.
            who = scene.now(who)
        take_action(scene, self.by, "attack", cost)
        leave_position(scene, who)
        engage(scene, who, target)
        terms = () if helpless(target) else _grab_number(who, target, mode)
        named = tuple(str(each) for each in (charging and mode, terms and outnumbering(who, target)) if each)
        scene.tell(Declared(Who.of(who), (Who.of(target),), "grip_grab", named, terms, closes=closes))
        if terms and not roll_test(scene, who, "attack", "attack", terms).passed:
            return offer_fate(scene, who, "attack")
        feinted = who.sheet.stance.feinted == target.id and not charging
        blow = replace(Blow.to_the_body(who, _UNARMED), bonus=(), unavoidable=feinted, grab=True)
        return scene.ask(Decision(target.id, Asks.REACTION, blow))

    def _begin(self, scene: Scene, who: Fighter, other: Fighter) -> None:
        take_action(scene, self.by, self.do, FULL)
        scene.tell(Declared(Who.of(who), (Who.of(other),), f"grip_{self.move}", (), ()))

    def _hurt(self, scene: Scene, who: Fighter) -> None:
        require(who.holding, NoHold.NOT_HOLDING, name=who.name)
        held = scene.fight[who.holding or 0]
        self._begin(scene, who, held)
        if helpless(held) or _wins(scene, who, held):
            tire(scene, held, 1)
            land(scene, held, Blow.to_the_body(who, _UNARMED))
        else:
            scene.notice(Deed.HOLD_STANDS, who)

    def _struggle(self, scene: Scene, who: Fighter) -> None:
        """An escape uses Contortionist whenever that is the better chance."""
        require(who.held, NoHold.NOT_HELD, name=who.name)
        holder = max(grappling.holders(scene.fight, who), key=lambda each: each.sheet["strength"])
        self._begin(scene, who, holder)
        ways = ("strength", "contortionist") if self.move is Grip.ESCAPE else ("strength",)
        if not _wins(scene, who, holder, max(ways, key=lambda way: total(target_number(who, way)))):
            scene.notice(Deed.HOLD_STANDS, holder)
        elif self.move is Grip.ESCAPE:
            grappling.break_free(scene, who)
        else:
            grappling.seize(scene, who, holder)


def take_hold(scene: Scene, who: Fighter, blow: Blow) -> None:
    """A grab that was not avoided. A Half action that is left could buy nothing in a hold, so the turn ends."""
    by = scene.fight.get(blow.by_id)
    if blow.hits and who.sheet.ignores(Hazard.WOUNDS, blow.natures):
        scene.notice(Deed.PASSED_THROUGH, who)
    elif blow.hits and by and _can_hold(by) and is_up(scene.now(who)):
        grappling.seize(scene, scene.restance(by, halves=0), who)


def review(scene: Scene) -> None:
    grappling.review(scene, _can_hold, is_up)


def grabs(fight: Fight, who: Fighter) -> Iterator[Move]:
    for other in sorted(fight.combatants, key=lambda each: each.side == who.side):
        yield Move(("grapple", "standard", Who.of(other)), Grapple(who.name, Grip.GRAB, other.name))
        yield Move(("grapple", "charge", Who.of(other)), Grapple(who.name, Grip.CHARGE, other.name))


def moves(who: Fighter) -> Iterator[Move]:
    labels = {Grip.HURT: "hurt_held", Grip.ESCAPE: "escape", Grip.TAKE_OVER: "take_over", Grip.RELEASE: "release"}
    return (Move((label,), Grapple(who.name, move), at_hand=True) for move, label in labels.items())

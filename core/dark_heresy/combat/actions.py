"""The actions that are neither an attack, a move nor medicine."""

from core.chronicle.improvising import Improvise
from core.dark_heresy.checks.d100 import attempt, margin, test
from core.dark_heresy.combat.attack import FULL_AIM, HALF_AIM
from core.dark_heresy.combat.damage import land
from core.dark_heresy.combat.decisions import Blow
from core.dark_heresy.combat.melee import engage
from core.dark_heresy.combat.turn import NoAction, Scene, suffer, take_action, target_of
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.armoury import WEAPONS
from core.dark_heresy.sheet.gear import FULL, HALF
from core.dark_heresy.sheet.sheet import Fighter, Footing
from core.fight.contract import Step
from core.fight.distance import require_within_reach
from core.fight.revisions import Since
from core.fight.turns import in_play, interrupt
from core.frozen import replace
from core.refusal import Why, require

# The degrees by which a Knock down is won or lost badly.
DECISIVE = 2
_SLAM = replace(WEAPONS["unarmed"], id="knock_down", dice=0, plus=-4)


class Aim(Step):
    do = "aim"
    by: str
    full: bool = False

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL if self.full else HALF)
        aim = FULL_AIM if self.full else HALF_AIM
        scene.restance(who, aim=aim)
        scene.notice(Deed.AIMED, who, aim)


class DefensiveStance(Step):
    do = "defensive_stance"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL)
        scene.restance(who, footing=Footing.DEFENSIVE_STANCE)
        scene.notice(Deed.TOOK_STANCE, who)


def _opponent(scene: Scene, who: Fighter, name: str) -> Fighter:
    """Whoever a Feint or a Knock down is tried on. The two are now in melee."""
    require(name != who.name, Why.SELF_TARGET)
    target = target_of(scene.fight, name)
    require_within_reach(who, target)
    engage(scene, who, target)
    return target


class Feint(Step):
    do = "feint"
    by: str
    target: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        target = _opponent(scene, who, self.target)
        ours = test(scene, who, "test", "weapon_skill", action=self.do)
        theirs = test(scene, target, "opposed", "weapon_skill")
        if margin(scene, who, ours, target, theirs) is not None:
            scene.restance(who, feinted=target.id)
            scene.notice(Deed.FEINTED, who, other=target.name)


class KnockDown(Step):
    do = "knock_down"
    by: str
    target: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        target = _opponent(scene, who, self.target)
        require(not target.has("prone"), Why.NOTHING_TO_CHANGE)
        corrected = scene.fight.revision >= Since.DECISIVE_KNOCK_DOWN
        run_up = ("run_up", 10 * (corrected and "move" in who.sheet.stance.taken))
        ours = test(scene, who, "test", "strength", run_up, action=self.do)
        theirs = test(scene, target, "opposed", "strength")
        won, lost = margin(scene, who, ours, target, theirs), margin(scene, target, theirs, who, ours)
        if won is not None:
            suffer(scene, target, "prone")
        if corrected and (won or 0) >= DECISIVE:
            land(scene, target, replace(Blow.to_the_body(who, _SLAM), tiring=True))
        elif corrected and not ours.passed and (lost or 0) >= DECISIVE:
            suffer(scene, who, "prone")


class Ready(Step):
    """Take something in hand; with a `weapon`, pick up one that was dropped."""

    do = "ready"
    by: str
    weapon: str | None = None

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        dropped = who.sheet.stance.dropped
        require(self.weapon in (None, *dropped), Why.NOTHING_TO_CHANGE)
        scene.restance(who, dropped=tuple(each for each in dropped if each != self.weapon))
        scene.notice(Deed.READIED, who, key=self.weapon or "item")


class Extinguish(Step):
    do = "extinguish"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL)
        require(who.has("on_fire"), Why.NOTHING_TO_CHANGE)
        if attempt(scene, who, "agility", ("on_fire", -20), action=self.do):
            scene.relieve(who, "on_fire")


class Delay(Step):
    do = "delay"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, HALF)
        scene.restance(who, halves=0, delayed=True)
        scene.notice(Deed.DELAYED, who)


class Interrupt(Step):
    """Take the Half action that was delayed, in the middle of someone else's turn. It cannot repeat an action."""

    do = "interrupt"
    by: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.by)
        require(who.sheet.stance.delayed, NoAction.NO_TIME)
        require(in_play(scene.rules, who) and not who.has("stunned") and not who.away, Why.CANNOT_ACT, name=who.name)
        interrupt(scene, who)
        scene.restance(who, halves=HALF, delayed=False)
        scene.notice(Deed.INTERRUPTED, who)


class Other(Improvise):
    """Whatever the GM rules on."""

    by: str
    full: bool = False

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, self.do, FULL if self.full else HALF)
        if self.is_bare:
            scene.notice(Deed.OTHER, who, key="full_action" if self.full else "half")
        self.tell(scene, who)


class AutoReact(Step):
    """Have the bot choose reactions, as it does for NPCs."""

    do = "auto_react"
    by: str
    on: bool = True

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.by)
        require(not who.npc and who.sheet.auto_react != self.on, Why.NOTHING_TO_CHANGE)
        scene.amend(who, auto_react=self.on)
        scene.notice(Deed.AUTO_REACT_ON if self.on else Deed.AUTO_REACT_OFF, who)

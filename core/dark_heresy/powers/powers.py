"""Using a power, and the Invocation that prepares one."""

from collections.abc import Iterator, Mapping, Sequence

from core.dark_heresy.checks.d100 import attempt, chance, target_number
from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.turn import NoAction, Scene, take_action
from core.dark_heresy.powers import casting, outcomes, warp
from core.dark_heresy.powers.casting import Casting
from core.dark_heresy.powers.events import NoPower, PowerDeclared, PowerSign, Sign
from core.dark_heresy.powers.power_roll import NINE, PowerRoll, excess, sustained, to_roll_nine
from core.dark_heresy.powers.rows import DISCIPLINES
from core.dark_heresy.sheet.gear import FULL
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.fight.contract import Move, Step, Use
from core.fight.events import Event, Who
from core.fight.powers import Powers
from core.fight.state import Setting
from core.refusal import require
from core.sheet.sheet import Effect

PSY_FOCUS = 10


def _focus(who: Fighter) -> tuple[str, int]:
    return "psy_focus", PSY_FOCUS * ("psy_focus" in who.sheet.talents)


class Invoke(Step):
    """A pass adds the Willpower Bonus again to a Power Roll in the next turn."""

    do = "invoke"
    by: str

    def play(self, scene: Scene) -> None:
        who = casting.psyker(scene.fight, self.by)
        require("invocation" in who.sheet.skills, NoAction.UNTRAINED, key="invocation")
        take_action(scene, self.by, self.do, FULL)
        if attempt(scene, who, "invocation", _focus(who)):
            scene.afflict(who, Effect("invoked", 1, source=who.name))


def _endings(who: Fighter) -> Mapping[str, Step]:
    return {power.id: Use(who.name, power.id, options={"release": True}) for power in sustained(who)}


def moves(who: Fighter) -> Iterator[Move]:
    for power, step in _endings(who).items():
        yield Move(("release", power), step)
    if who.sheet.powers:
        yield Move(("invoke",), Invoke(who.name), telling=True)


def _release(fight: Fight, use: Use) -> PowerSign:
    """The event for ending a sustained power, which takes no action and need not wait for a turn."""
    who = fight.named(use.by)
    require(casting.known(who.sheet, use.power) in sustained(who), NoPower.NOT_SUSTAINED, key=use.power)
    return PowerSign(Sign.LETS_GO, Who.of(who), use.power)


class PsychicPowers(Powers[Sheet]):
    disciplines = DISCIPLINES
    endings = staticmethod(_endings)

    def held(self, sheet: Sheet) -> Sequence[str]:
        return [power.id for power in sheet.powers]

    def targets(self, sheet: Sheet, power: str) -> range:
        """Between fights, any power may do without a target's sheet."""
        return range(casting.most_targets(sheet, casting.known(sheet, power)) + 1)

    def options(self, fight: Fight, use: Use) -> Mapping[str, Sequence[Setting]]:
        who = fight.named(use.by)
        return casting.options(fight, who, casting.known(who.sheet, use.power))

    def declared(self, fight: Fight, use: Use) -> Event:
        if use.options.get("release") is True:
            return _release(fight, use)
        cast = Casting.of(fight, use)
        by, power, dice = cast.by, cast.power, cast.dice
        roll = PowerRoll.of(by, power, invoked=by.has("invoked"))
        to_work = roll.to_work(dice)
        if cast.invokes:
            passes = chance(target_number(by, "invocation", _focus(by)))
            to_work += passes * (PowerRoll.of(by, power, invoked=True).to_work(dice) - to_work)
        targets = tuple(map(Who.of, cast.targets))
        return PowerDeclared(
            Who.of(by), targets, power.id, power, dice, roll.terms, roll.threshold, to_work, to_roll_nine(dice)
        )

    def use(self, scene: Scene, use: Use) -> None:
        if use.options.get("release") is True:
            _release(scene.fight, use)
            return scene.relieve(scene.fight.named(use.by), use.power)
        cast = Casting.of(scene.fight, use)
        by, power = cast.by, cast.power
        if scene.fight.round:
            take_action(scene, by.name, use.do, power.halves)
        scene.tell(PowerDeclared(Who.of(by), tuple(map(Who.of, cast.targets)), power.id))
        invoked = by.has("invoked") or (cast.invokes and attempt(scene, by, "invocation", _focus(by)))
        scene.put(scene.now(by).without("invoked"))
        rolled = PowerRoll.of(by, power, invoked=invoked).roll(scene.dice, cast.dice)
        scene.tell(rolled)
        if rolled.worked:
            outcomes.apply(scene, cast, cast.extras(excess(rolled)))
        for _ in range(rolled.faces.count(NINE)):
            warp.stir(scene, by)
        return None

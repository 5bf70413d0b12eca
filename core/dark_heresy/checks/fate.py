"""Fate points that are spent by choice, and given back by the GM. Re-rolls are offered in `d100` and `reactions`."""

from typing import Literal

from core.dark_heresy.checks import named_checks
from core.dark_heresy.checks.checks import Checked, tell_named
from core.dark_heresy.checks.d100 import degrees, passes
from core.dark_heresy.combat.medicine import heal
from core.dark_heresy.combat.turn import NoAction, Scene, roll, spend_fate
from core.dark_heresy.events import Deed
from core.fight import retry
from core.fight.contract import Step
from core.fight.scene import on_turn
from core.fight.sums import total
from core.frozen import replace
from core.refusal import Why, require


class SpendFate(Step):
    """Costs no action."""

    do = "spend_fate"
    by: str
    on: Literal["wounds", "stun"]

    def play(self, scene: Scene) -> None:
        who = on_turn(scene.fight, self.by)
        require(who.has("stunned") if self.on == "stun" else who.sheet.hurt, Why.NOTHING_TO_CHANGE)
        spend_fate(scene, who)
        if self.on == "stun":
            scene.relieve(who, "stunned")
        else:
            heal(scene, who, roll(scene, "fate", "", 1, 5))


class FateOnTest(Step):
    """Outside the order of turns: a pass gains a degree, and a failure is rolled again at the same target."""

    do = "fate_on_test"
    by: str
    test: Checked

    def play(self, scene: Scene) -> None:
        who, reprieve = scene.fight.named(self.by), self.test.reprieve
        require(reprieve or not self.test.named, Why.NO_RETRY)
        spend_fate(scene, who)
        if self.test.passed:
            return scene.tell(replace(self.test, degrees=self.test.degrees + 1))
        face, target = scene.dice.roll("check", 100), total(self.test.terms)
        passed = passes(face, target)
        assisted = passed and any(term.key == "assistance" for term in self.test.terms)
        result = replace(self.test, roll=face, passed=passed, degrees=degrees(face, target) + assisted)
        if reprieve is None:
            return scene.tell(result)
        require(reprieve.check in named_checks.NAMED_CHECKS, Why.BAD_OPTION, key=reprieve.check)
        named_checks.take_back(scene, who, reprieve)
        return tell_named(scene, who, reprieve.check, reprieve.rating, result)


class Recover(Step):
    """Spend a Fate point to heal, on one's turn or off it."""

    do = "recover"
    by: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.by)
        require(who.sheet.can_be_healed, Why.NOTHING_TO_CHANGE)
        spend_fate(scene, who)
        heal(scene, who, roll(scene, "fate", "", 1, 5))


class Retry(retry.Retry):
    """A last point that was meant for an extra degree buys the re-roll instead."""

    def play(self, scene: Scene) -> None:
        offer = scene.fight.retry
        if offer and "options" in offer.step and scene.fight[offer.who].sheet.fate_left == 1:
            step = {**offer.step, "options": {**offer.step["options"], "fate": False}}
            scene.fight = replace(scene.fight, retry=replace(offer, step=step))
        super().play(scene)


class FateInitiative(Step):
    """Chosen in the lobby. The point is spent when initiative is rolled."""

    do = "fate_initiative"
    by: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.by)
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        require(who.sheet.fate_left, NoAction.NO_FATE)
        require(not who.sheet.stance.fated_initiative, Why.NOTHING_TO_CHANGE)
        scene.restance(who, fated_initiative=True)
        scene.notice(Deed.FATED_INITIATIVE, who)


class RestoreFate(Step):
    do = "restore_fate"
    who: str

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.who)
        require(who.sheet.fate_spent, Why.NOTHING_TO_CHANGE)
        scene.amend(who, fate_spent=0)
        scene.notice(Deed.FATE_RESTORED, who)

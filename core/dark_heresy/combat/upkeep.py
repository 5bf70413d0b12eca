"""What happens by itself: surprise, and the start and end of each turn."""

from typing import Annotated

from pydantic import Field

from core.dark_heresy.checks import fear
from core.dark_heresy.checks.d100 import test
from core.dark_heresy.combat.creature_turns import regenerate, waver
from core.dark_heresy.combat.damage import toughness
from core.dark_heresy.combat.turn import Scene, kill, report_health, roll, tire
from core.dark_heresy.combat.wounds import lose
from core.dark_heresy.events import Deed, Struck
from core.dark_heresy.sheet.downtime import SECONDS_A_ROUND
from core.dark_heresy.sheet.gear import FULL, HALF, Harm, Location
from core.dark_heresy.sheet.sheet import Fighter, Status
from core.fight import turns
from core.fight.contract import Step
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.sums import open_terms, total
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.sheet import Effect

LULL = 30
BLEEDING_OUT, RIBS_KILL = 10, 20


def _turns_of_surprise(scene: Scene, who: Fighter) -> int:
    """What is left of a surprise that the GM timed. Any other ends with the round."""
    timed = (effect.rounds for effect in who.effects if effect.name == "surprised" and effect.rounds)
    return next(timed, 0) if scene.fight.revision >= Since.TIMED_SURPRISE else 0


class Start(turns.Start):
    surprised: tuple[str, ...] = ()

    def play(self, scene: Scene) -> None:
        caught = [
            who
            for who in map(scene.fight.named, dict.fromkeys(self.surprised))
            if "rapid_reaction" not in who.sheet.talents
            or not test(scene, who, f"rapid_reaction:{who.name}", "agility").passed
        ]
        for who in caught:
            if _turns_of_surprise(scene, who) <= 1:
                scene.put(replace(who, effects=(*who.without("surprised").effects, Effect("surprised"))))
        if caught:
            scene.notice(Deed.SURPRISED, caught[0], other=", ".join(who.name for who in caught))
        super().play(scene)


class Tire(Step):
    """The GM adds levels of Fatigue, or takes them away."""

    do = "add_fatigue"
    who: str
    levels: Annotated[int, Field(ge=-99, le=99)]

    def play(self, scene: Scene) -> None:
        who = scene.fight.named(self.who)
        require(self.levels and not who.sheet.dead, Why.NOTHING_TO_CHANGE)
        if self.levels > 0:
            tire(scene, who, self.levels)
        else:
            scene.amend(who, fatigue=max(who.sheet.fatigue + self.levels, 0))
            scene.notice(Deed.RESTED, who, -self.levels)
        report_health(scene, who)


def begin_round(scene: Scene) -> None:
    for who in scene.fight.combatants:
        if who.has("surprised") and scene.fight.round > 1 and not _turns_of_surprise(scene, who):
            scene.put(who.without("surprised"))
        if who.sheet.stance.reactions_spent:
            scene.restance(who, reactions_spent=())


def begin_turn(scene: Scene, who: Fighter) -> None:
    if who.sheet.creature_traits:
        regenerate(scene, who)
    fear.begin_turn(scene, who)
    able = not who.has("on_fire") or _burn(scene, who)
    halves = HALF if scene.now(who).has("half_action", "pinned") else FULL
    scene.restance(who, halves=halves if able else 0, taken=(), attacks_left=0, footing=None, delayed=False)


def _burn(scene: Scene, who: Fighter) -> bool:
    """Returns whether they keep their head enough to act."""
    face = scene.dice.roll(f"fire:{who.name}", 10)
    soak = open_terms(*((key, -points) for key, points in who.sheet.bonuses("fire_armour"))) + toughness(who.sheet)
    loss = max(face + total(soak), 0)
    scene.notice(Deed.BURNS, who)
    scene.tell(Struck(None, Who.of(who), Location.BODY, Harm.ENERGY, face, (face,), soak=soak, loss=loss))
    lose(scene, who, loss, Harm.ENERGY, Location.BODY)
    if not scene.now(who).sheet.dead:
        tire(scene, who, 1)
    report_health(scene, who)
    return scene.now(who).sheet.status is Status.ACTIVE and test(scene, who, f"panic:{who.name}", "willpower").passed


def end_turn(scene: Scene, who: Fighter) -> None:
    fear.end_turn(scene, who)
    sheet = who.sheet
    if _dies(scene, who):
        kill(scene, who)
        report_health(scene, who)
    elif sheet.status is Status.UNCONSCIOUS and not sheet.stance.knocked_out:
        _sleep(scene, who)
    elif who.has("pinned") and _rallies(scene, who):
        scene.relieve(who, "pinned")
    if sheet.stance.shot_at:
        scene.restance(who, shot_at=False)
    if sheet.creature_traits:
        waver(scene, who)


def _rallies(scene: Scene, who: Fighter) -> bool:
    lull = scene.fight.revision >= Since.LULL_EASES_PINNING and not who.sheet.stance.shot_at
    return test(scene, who, f"pinned:{who.name}", "willpower", ("not_shot_at", LULL * lull)).passed


def _dies(scene: Scene, who: Fighter) -> bool:
    if who.has("blood_loss"):
        tries = 2 if "die_hard" in who.sheet.talents else 1
        scene.notice(Deed.BLEEDS, who, BLEEDING_OUT)
        # Every try is rolled, so that the dice listed do not depend on the first.
        faces = [roll(scene, f"blood_loss:{who.name}", "", 1, 100) for _ in range(tries)]
        if max(faces) <= BLEEDING_OUT:
            return True
    if who.has("broken_ribs") and scene.fight.acted:
        scene.notice(Deed.STRAINS, who, RIBS_KILL)
        return roll(scene, f"broken_ribs:{who.name}", "", 1, 100) <= RIBS_KILL
    return False


def _sleep(scene: Scene, who: Fighter) -> None:
    """Fatigue keeps someone out for 10 minutes less their Toughness Bonus."""
    bonus, turns_out = who.sheet.bonus("toughness"), who.sheet.stance.turns_unconscious + 1
    if turns_out * SECONDS_A_ROUND < 60 * max(10 - bonus, 1):
        scene.restance(who, turns_unconscious=turns_out)
    else:
        scene.amend(scene.restance(who, turns_unconscious=0), fatigue=bonus)
        scene.notice(Deed.CAME_ROUND, who)

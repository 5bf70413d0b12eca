"""Psychic Phenomena and the Perils of the Warp."""

from typing import NamedTuple

from core.dark_heresy.checks.d100 import test
from core.dark_heresy.checks.madness import gain_corruption, gain_insanity
from core.dark_heresy.combat.turn import Scene, kill, report_health, roll, suffer
from core.dark_heresy.powers.events import PerilRolled, PhenomenaRolled
from core.dark_heresy.sheet.sheet import Fighter
from core.fight.events import Who
from core.sheet.sheet import Effect, Lasts

PERILS_FROM = 75
PERILS_CORRUPT = 1


class Peril(NamedTuple):
    up_to: int
    key: str
    # The modifier of a Willpower test that averts it.
    resisted_at: int | None = None
    # The sides of the die for Insanity Points, and of the one for a condition's rounds.
    insanity: int = 0
    condition: tuple[str, int] | None = None
    corruption: int = 0
    # The d10s of a distance, for the GM to apply.
    metres: int = 0
    effect: Effect | None = None
    kills: bool = False


PERILS = (
    Peril(5, "peril_voices", resisted_at=0, insanity=5),
    Peril(9, "peril_backlash", condition=("stunned", 5)),
    Peril(13, "peril_blast", condition=("helpless", 5), metres=3),
    Peril(18, "peril_fall", metres=1),
    Peril(24, "peril_sear", corruption=5, effect=Effect("cut_off", lasts=Lasts.UNTIL_ENDED, hours=1)),
    Peril(90, "peril_table"),
    Peril(99, "peril_daemon", resisted_at=-30, effect=Effect("possessed", lasts=Lasts.UNTIL_ENDED)),
    Peril(100, "peril_lost", kills=True),
)


def stir(scene: Scene, who: Fighter) -> None:
    """Roll once for Psychic Phenomena. A psyker with two rolls is assumed to avoid Perils if they can."""
    if scene.now(who).sheet.dead:
        return
    tries = 2 if "favoured_by_the_warp" in who.sheet.talents else 1
    rolls = sorted(scene.dice.roll("phenomena", 100) for _ in range(tries))
    safe = tuple(each for each in rolls if each < PERILS_FROM)
    scene.tell(PhenomenaRolled(Who.of(who), safe or (rolls[0],), not safe))
    if not safe:
        gain_corruption(scene, who, PERILS_CORRUPT)
        face = scene.dice.roll("perils", 100)
        peril = next(each for each in PERILS if face <= each.up_to)
        scene.tell(PerilRolled(Who.of(who), face, peril.key))
        _befall(scene, who, peril)


def _befall(scene: Scene, who: Fighter, peril: Peril) -> None:
    averts = peril.resisted_at
    if averts is not None and test(scene, who, "peril_test", "willpower", ("perils", averts)).passed:
        return
    if peril.insanity:
        gain_insanity(scene, who, roll(scene, "peril", "", 1, peril.insanity))
    if peril.condition:
        name, sides = peril.condition
        suffer(scene, who, name, roll(scene, "peril", "", 1, sides))
    if peril.metres:
        roll(scene, "peril", "peril_metres", peril.metres, 10)
    if peril.corruption:
        gain_corruption(scene, who, peril.corruption)
    if peril.effect:
        scene.afflict(who, peril.effect)
    if peril.kills:
        kill(scene, who)
        report_health(scene, who)

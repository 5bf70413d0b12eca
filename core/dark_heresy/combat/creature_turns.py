"""What creature traits do at the start and end of a turn."""

from core.dark_heresy.checks.d100 import judge, offer_fate, target_number
from core.dark_heresy.combat.turn import Scene, kill, report_health
from core.dark_heresy.combat.wounds import steady
from core.dark_heresy.events import Deed, Tested
from core.dark_heresy.sheet.sheet import Fighter
from core.frozen import replace


def _test(scene: Scene, who: Fighter, trait: str, characteristic: str) -> Tested:
    purpose = f"{trait}:{who.name}"
    result = judge(who, trait, target_number(who, characteristic), scene.dice.roll(purpose, 100))
    scene.tell(replace(result, unseen=True))
    if not result.passed:
        offer_fate(scene, who, purpose)
    return result


def regenerate(scene: Scene, who: Fighter) -> None:
    who = scene.now(who)
    amount = sum(trait.regenerates for trait in who.sheet.nature)
    if not amount or who.sheet.severity == "unhurt" or who.sheet.dead:
        return
    if _test(scene, who, "regeneration", "toughness").passed:
        scene.write(who, who.sheet.healed(amount))
        scene.notice(Deed.REGENERATED, who)
        report_health(scene, who)


def waver(scene: Scene, who: Fighter) -> None:
    """A blow that has yet to land may still do harm, so it puts the test off for a turn."""
    who = scene.now(who)
    if not who.sheet.stance.wavering:
        return
    striking = any(each.blow and each.blow.by_id == who.id for each in scene.fight.awaited)
    unstable = any(trait.unstable for trait in who.sheet.nature)
    if not unstable or who.sheet.dead or striking:
        return
    steady(scene, who)
    result = _test(scene, who, "warp_instability", "willpower")
    if result.passed:
        return
    loss, sheet = 1 + (result.degrees or 0), who.sheet
    scene.amend(who, wounds_lost=min(sheet.wounds_lost + loss, sheet.wounds))
    if sheet.wounds_lost + loss >= sheet.wounds:
        scene.notice(Deed.BANISHED, who)
        kill(scene, who)
    else:
        scene.notice(Deed.WAVERED, who, loss)
    report_health(scene, who)

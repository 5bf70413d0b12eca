"""What creature traits do at the start and end of a turn."""

from core.dark_heresy.checks.d100 import named_test, target_number
from core.dark_heresy.combat.turn import Scene, kill, report_health
from core.dark_heresy.combat.wounds import steady
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.sheet import Fighter


def regenerate(scene: Scene, who: Fighter) -> None:
    who = scene.now(who)
    amount = sum(trait.regenerates for trait in who.sheet.nature)
    if not amount or not who.sheet.can_be_healed:
        return
    if named_test(scene, who, "regeneration", target_number(who, "toughness"), unseen=True).passed:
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
    result = named_test(scene, who, "warp_instability", target_number(who, "willpower"), unseen=True)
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

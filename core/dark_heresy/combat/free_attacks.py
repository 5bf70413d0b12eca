"""The free attack on someone who leaves melee without Disengage."""

from core.dark_heresy.combat import melee, odds
from core.dark_heresy.combat.attack import has_fury, strike
from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.combat.firearms import at_hand
from core.dark_heresy.combat.options import Options
from core.dark_heresy.combat.shot import Shot
from core.dark_heresy.combat.turn import Scene, asked
from core.dark_heresy.events import Deed
from core.dark_heresy.sheet.gear import Weapon
from core.dark_heresy.sheet.sheet import Fighter
from core.fight.contract import Choice, Step
from core.frozen import replace
from core.refusal import Why, require


def leaver(fight: Fight, decision: Decision) -> Fighter:
    assert decision.departure
    return fight[decision.departure.who]


def is_open(fight: Fight, decision: Decision) -> bool:
    """An earlier free attack may have felled the one who leaves, or thrown them clear."""
    who = fight[decision.who]
    target = fight.get(decision.departure.who) if decision.departure else None
    return melee.is_free(who) and melee.lasts(who, target)


def _shot(fight: Fight, who: Fighter, target: Fighter, weapon: Weapon) -> Shot:
    options = Options(outnumbering=melee.outnumbering(who, target))
    return Shot(who, (target,), weapon, options, who.sheet.stance.aim, has_fury(fight, who), fight.revision, free=True)


class FreeAttack(Step):
    """With no `weapon`, the chance is let pass."""

    do = "free_attack"
    by: str
    weapon: str | None = None

    def play(self, scene: Scene) -> None:
        who, decision = asked(scene, self.by, Asks.FREE_ATTACK)
        target = leaver(scene.fight, decision)
        if self.weapon is None:
            return scene.notice(Deed.HELD_BACK, who, other=target.name)
        weapon = at_hand(who, self.weapon)
        require(weapon.melee, Why.BAD_OPTION, key=weapon.id)
        # This blow is answered before the next free attack is made.
        later, scene.fight = scene.fight.awaited, replace(scene.fight, awaited=())
        hit = strike(scene, _shot(scene.fight, who, target, weapon))
        scene.fight = replace(scene.fight, awaited=scene.fight.awaited + later)
        who = scene.restance(who, aim=0, feinted=None)
        scene.put(replace(who, attacks=who.attacks + 1, hits=who.hits + hit))
        return None


def choices(fight: Fight, decision: Decision) -> list[Choice]:
    """The attack is made with the melee weapon that does the most."""
    who = fight[decision.who]
    held = (each for each in who.sheet.arsenal.values() if each.melee and each.id not in who.sheet.stance.dropped)
    weapon = max(held, key=lambda each: each.mean_damage + each.pen)
    shot = _shot(fight, who, leaver(fight, decision), weapon)
    chance = odds.to_hit(shot) if shot.rolled else None
    return [Choice("free_attack", FreeAttack(who.name, weapon.id), chance), Choice("hold_back", FreeAttack(who.name))]

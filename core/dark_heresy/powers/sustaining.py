"""Keeping a power going, and letting it go."""

from core.dark_heresy.combat.turn import Scene, helpless
from core.dark_heresy.powers.power_roll import PowerRoll, sustained
from core.dark_heresy.powers.rows import POWERS, Power, Reach
from core.dark_heresy.sheet.sheet import Fighter
from core.sheet.sheet import Effect, Lasts

UPKEEP_ROUNDS = 10
# Effects that hold others only while some psyker sustains the power.
_HELD_BY = {
    power.influence.name: power.id
    for power in POWERS.values()
    if power.sustained and power.influence and power.reach is not Reach.SELF
}


def sustain(scene: Scene, who: Fighter, power: Power) -> None:
    """A power that works on the psyker has already left its effect there."""
    if not (power.influence and power.influence.name == power.id and power.reach is Reach.SELF):
        scene.afflict(who, Effect(power.id, lasts=Lasts.SCENE, source=who.name))
    scene.restance(who, sustained_since={**scene.now(who).sheet.stance.sustained_since, power.id: scene.fight.round})


def begin_turn(scene: Scene, who: Fighter) -> None:
    for power in who.sheet.powers:
        if power.influence and power.influence.fleeting:
            scene.relieve(who, power.influence.name)
    for power in sustained(scene.now(who)):
        rounds = scene.fight.round - who.sheet.stance.sustained_since.get(power.id, 0)
        if rounds and rounds % UPKEEP_ROUNDS == 0:
            # Nines do nothing here, so there is no reason to hold a die back.
            rolled = PowerRoll.of(scene.now(who), power).roll(scene.dice, who.sheet.psy_rating, upkeep=True)
            scene.tell(rolled)
            if not rolled.worked:
                scene.relieve(who, power.id)


def review(scene: Scene) -> None:
    """End what nobody keeps going any more, however that came about."""
    for who in scene.fight.combatants:
        if who.effects and who.sheet.powers and helpless(who):
            for power in sustained(who):
                scene.relieve(who, power.id)
    for who in scene.fight.combatants:
        for effect in who.effects:
            if effect.source and effect.name in _HELD_BY and _let_go(scene, effect):
                scene.relieve(who, effect.name)


def _let_go(scene: Scene, effect: Effect) -> bool:
    psyker = next((each for each in scene.fight.combatants if each.name == effect.source), None)
    if psyker is None:
        # Between fights, a step is played with only those whom it is about.
        return scene.fight.round > 0
    return psyker.fled or not psyker.has(_HELD_BY[effect.name])

"""The rolls of a power, and those that it forces on others."""

from core.chronicle.checks import Check
from core.fight.events import Who
from core.vampire.checks import checks
from core.vampire.checks.dice import PoolRoll
from core.vampire.combat.turn import Scene
from core.vampire.powers.events import PowerRolled, Purpose
from core.vampire.sheet.sheet import Fighter


def roll(scene: Scene, who: Fighter, purpose: Purpose, check: Check, *, secret_difficulty: bool = False) -> PoolRoll:
    result, sheet = checks.roll(scene.now(who), check, scene.dice, scene.fight.house_rules)
    scene.write(who, sheet)
    passed = result.roll.successes > 0
    scene.tell(PowerRolled(Who.of(who), purpose, passed, result.pool, result.roll, secret_difficulty))
    return result.roll

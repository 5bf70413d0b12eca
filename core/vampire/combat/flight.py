"""Running from a fight, and giving chase."""

from enum import Enum, auto
from typing import Self

from core.fight import rulings
from core.fight.contract import Choice, Step
from core.fight.distance import apart
from core.fight.events import Event, Who
from core.fight.grappling import require_free
from core.fight.sums import Sum, bonus_terms, effect_terms, terms_of, total
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.vampire.checks.dice import PoolRoll, old_dice
from core.vampire.combat.movement import HALF_PACE, speeds
from core.vampire.combat.turn import Scene, helpless, take_action, wound_penalty
from core.vampire.events import Deed
from core.vampire.sheet.sheet import Fight, Fighter, Pursuit

RUNNING = ("dexterity", "athletics")
# Marked boxes.
NO_PACE = 4


class NoChase(Enum):
    NOBODY_RUNS = auto()


class Sprinted(Event):
    """One side of a chase. `successes` are those that wounds leave."""

    who: Who
    pool: Sum
    roll: PoolRoll | None
    successes: int | None

    def public(self) -> Self:
        return replace(self, pool=(), roll=None, successes=None) if self.who.npc else self


def can_run(who: Fighter) -> bool:
    return not (helpless(who) or who.grappling or who.fled)


def _could_catch(who: Fighter, runner: Fighter) -> bool:
    _, running = speeds(who)
    return who.at is None or (running > 0 and apart(who, runner) <= running)


def _pool(who: Fighter) -> Sum:
    traits = {trait: who.sheet[trait] for trait in RUNNING}
    own = terms_of(who, "own", *traits.items(), ("wounds", -wound_penalty(who)))
    return (*own, *effect_terms(who), *bonus_terms(who, *traits))


def at_their_pace(who: Fighter, successes: int) -> int:
    """A runner's successes, reduced by wounds. Whoever ignores wound penalties is not slowed."""
    marked = who.sheet.damage.marked if wound_penalty(who) else 0
    if marked >= NO_PACE:
        return 0
    return successes // 2 if marked >= HALF_PACE else successes


def _sprint(scene: Scene, who: Fighter, purpose: str) -> int:
    roll = old_dice(scene.dice, purpose, total(_pool(who)))
    successes = at_their_pace(who, roll.successes)
    scene.tell(Sprinted(Who.of(who), _pool(who), roll, successes))
    return successes


def _dismiss(scene: Scene, gone: list[Pursuit]) -> None:
    scene.fight = replace(scene.fight, awaited=tuple(each for each in scene.fight.awaited if each not in gone))


def _pursuits(fight: Fight, runner: int) -> list[Pursuit]:
    return [each for each in fight.awaited if isinstance(each, Pursuit) and each.runner == runner]


class RunAway(Step):
    """Run from the fight. Other sides are asked whether they give chase, the fastest combatant first."""

    do = "run"
    by: str

    def play(self, scene: Scene) -> None:
        who = take_action(scene, self.by, running=True)
        require_free(who)
        require(can_run(who), Why.CANNOT_ACT, name=who.name)
        scene.notice(Deed.RAN, scene.restance(who, fleeing=True))
        others = (each for each in scene.fight.combatants if each.side != who.side and _could_catch(each, who))
        for other in sorted(others, key=lambda each: -at_their_pace(each, total(_pool(each)))):
            scene.ask(Pursuit(other.id, who.id))


class Pursue(Step):
    """The GM lets the runner go once, for all of a side's NPCs."""

    do = "pursue"
    by: str
    chase: bool = True

    def play(self, scene: Scene) -> None:
        who, question = scene.fight.named(self.by), scene.fight.question
        if not isinstance(question, Pursuit):
            raise Refusal(NoChase.NOBODY_RUNS)
        require(question.who == who.id, Why.ANSWER_FIRST, name=scene.fight[question.who].name)
        runner, asked = scene.fight[question.runner], _pursuits(scene.fight, question.runner)
        if self.chase:
            _dismiss(scene, asked)
            scene.notice(Deed.GAVE_CHASE, who)
            if _sprint(scene, runner, "flee") < _sprint(scene, who, "pursue"):
                scene.notice(Deed.CAUGHT, who, other=scene.restance(runner, fleeing=False).name)
        else:
            alike = {each.id for each in scene.fight.combatants if each.npc and who.npc and each.side == who.side}
            _dismiss(scene, [each for each in asked if each.who in {who.id, *alike}])
            scene.notice(Deed.LET_RUN, who)


def choices(fight: Fight) -> list[Choice]:
    name = fight[fight.awaited[0].who].name
    return [Choice("give_chase", Pursue(name)), Choice("let_run", Pursue(name, chase=False))]


def review(scene: Scene) -> None:
    """A runner whom nobody is left to chase gets away."""
    for each in scene.fight.awaited:
        if isinstance(each, Pursuit):
            runner, pursuer = scene.fight.get(each.runner), scene.fight[each.who]
            if not (runner and can_run(runner) and can_run(pursuer)) or pursuer.away:
                _dismiss(scene, [each])
    for who in scene.fight.combatants:
        if who.sheet.stance.fleeing and not _pursuits(scene.fight, who.id):
            scene.restance(who, fleeing=False)
            if can_run(who):
                rulings.Flee(who.name).play(scene)

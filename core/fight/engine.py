"""Playing steps: a fight and dice go in, a new fight and events come out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from random import Random

from core.dice.source import Dice, Faces, KeptDice, RandomDice
from core.fight import codec
from core.fight.contract import AnyRuleset, Choice, Step
from core.fight.events import Event
from core.fight.revisions import REVISION
from core.fight.scene import AnyScene, Scene
from core.fight.state import AnyFight, Fight, RetryOffer, Setting
from core.fight.turns import settle
from core.frozen import replace
from core.refusal import Refusal, Why, require

# Legality never depends on a die, so a trial run may use any.
_TRIAL_DICE = RandomDice(Random(0))
# Far more than a round of the largest fight needs. It keeps a fault in the rules from holding up the bot.
MAX_AUTOMATIC_STEPS = 1000


@dataclass(frozen=True)
class Played:
    step: Step
    dice: Faces
    events: tuple[Event, ...]
    fight: AnyFight


def new_fight(rules: AnyRuleset, house_rules: Mapping[str, Setting], revision: int = REVISION) -> AnyFight:
    chosen = {rule: house_rules.get(rule, values[0]) for rule, values in rules.house_rules.items()}
    return Fight(chosen, revision=revision)


def _scene_after(rules: AnyRuleset, fight: AnyFight, step: Step, dice: Dice) -> AnyScene:
    require(not fight.ended, Why.ENDED)
    rules.permit(fight, step)
    scene = Scene(rules, fight, dice)
    step.play(scene)
    settle(scene)
    return scene


def _outcome(scene: AnyScene, retry: RetryOffer | None) -> AnyFight:
    fight = scene.fight
    kept = scene.dice.left if fight.awaited else {}
    return fight if retry is fight.retry and kept == fight.kept_dice else replace(fight, retry=retry, kept_dice=kept)


def advance(rules: AnyRuleset, fight: AnyFight, step: Step, dice: Dice) -> AnyFight:
    """`apply` for a fight that nobody watches: no dice are noted, and no retry is offered."""
    return _outcome(_scene_after(rules, fight, step, dice), None)


def apply(rules: AnyRuleset, fight: AnyFight, step: Step, dice: Dice) -> Played:
    noted = KeptDice(dice, {})
    scene = _scene_after(rules, fight, step, noted)
    retry = None
    # A retry is not itself tried again.
    if scene.retry_offered and not scene.retrying and fight.round:
        who, purpose, failed = scene.retry_offered
        faces = scene.dice.given[purpose]
        kept = {**scene.dice.given, purpose: faces[:failed]}
        before = codec.dump_fight(rules, replace(fight, retry=None))
        retry = RetryOffer(who, before, codec.write_step(step), kept, faces[failed], len(scene.events))
    return Played(step, noted.given, tuple(scene.events), _outcome(scene, retry))


def play(rules: AnyRuleset, fight: AnyFight, steps: Iterable[Step], dice: Dice) -> list[Played]:
    """Apply the steps, each followed by those that the bot takes by itself. Past the bound, a person is asked."""
    played: list[Played] = []
    for given in steps:
        step: Step | None = given
        for _ in range(1 + MAX_AUTOMATIC_STEPS):
            if step is None:
                break
            played.append(apply(rules, fight, step, dice))
            fight = played[-1].fight
            step = None if fight.ended else rules.automatic(fight)
    return played


def obstacle(rules: AnyRuleset, fight: AnyFight, step: Step) -> Enum | None:
    """Why the step would be refused, if it would."""
    try:
        rules.permit(fight, step)
        step.play(Scene(rules, fight, _TRIAL_DICE))
    except Refusal as refusal:
        return refusal.why
    return None


def is_legal(rules: AnyRuleset, fight: AnyFight, step: Step) -> bool:
    """Buttons are offered by trying their step, so they cannot disagree with the rules."""
    return obstacle(rules, fight, step) is None


def legal_choices(rules: AnyRuleset, fight: AnyFight, choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if is_legal(rules, fight, choice.step)]

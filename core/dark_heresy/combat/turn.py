"""The turn's budget, and small changes that many rules make."""

from enum import Enum, auto

from core.dark_heresy.combat.decisions import Asks, Decision, Fight
from core.dark_heresy.events import Deed, Health, HealthChanged, Rolled
from core.dark_heresy.sheet.gear import HALF
from core.dark_heresy.sheet.sheet import Fighter, Sheet, Status
from core.fight import scene as shared
from core.fight.events import Who
from core.fight.grappling import NoHold
from core.fight.scene import on_turn
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.sheet import Effect
from core.value import MAX_COUNT

Scene = shared.Scene[Sheet, Decision]
# States of mind that allow neither an action nor a Reaction.
PARALYSED = ("frozen", "sobbing", "unresponsive")


class NoAction(Enum):
    ALREADY_TAKEN = auto()
    NO_FATE = auto()
    NO_TIME = auto()
    PANICKED = auto()
    PRONE = auto()
    UNTRAINED = auto()


class NoAnswer(Enum):
    NOT_ASKED = auto()


def asked(scene: Scene, name: str, *asks: Asks) -> tuple[Fighter, Decision]:
    """Takes the question that the named combatant is answering."""
    who, question = scene.fight.named(name), scene.fight.question
    if question and question.who != who.id:
        raise Refusal(Why.ANSWER_FIRST, name=scene.fight[question.who].name)
    require(question and question.asks in asks, NoAnswer.NOT_ASKED)
    return who, scene.answered()


def able(fight: Fight, name: str) -> Fighter:
    who = on_turn(fight, name)
    require(not who.has("stunned", "helpless", *PARALYSED), Why.CANNOT_ACT, name=name)
    return who


def require_time(who: Fighter, kind: str, halves: int) -> None:
    require(kind == "grapple" or not who.grappling, NoHold.GRAPPLING, name=who.name)
    require(kind not in who.sheet.stance.taken, NoAction.ALREADY_TAKEN)
    require(halves <= who.sheet.stance.halves, NoAction.NO_TIME)
    if who.has("panicked") and kind not in ("move", "stand"):
        is_the_one_half = halves <= HALF and set(who.sheet.stance.taken) <= {"move", "stand"}
        if not is_the_one_half:
            raise who.hindered_by("panicked", NoAction.PANICKED)


def take_action(scene: Scene, name: str, kind: str, halves: int) -> Fighter:
    """Any action ends an Aim and a Feint, so an attack reads them first."""
    who = able(scene.fight, name)
    require_time(who, kind, halves)
    scene.fight = replace(scene.fight, acted=True)
    stance = who.sheet.stance
    return scene.restance(who, halves=stance.halves - halves, taken=(*stance.taken, kind), aim=0, feinted=None)


def target_of(fight: Fight, name: str) -> Fighter:
    who = fight.named(name)
    require(not who.sheet.dead and not who.fled, Why.TARGET_GONE, name=name)
    return who


def helpless(who: Fighter) -> bool:
    return who.sheet.status is Status.UNCONSCIOUS or who.has("helpless")


def spend_fate(scene: Scene, who: Fighter) -> Fighter:
    sheet = scene.now(who).sheet
    require(sheet.fate_left, NoAction.NO_FATE)
    scene.notice(Deed.FATE_SPENT, who)
    return scene.amend(who, fate_spent=sheet.fate_spent + 1)


def roll(scene: Scene, purpose: str, what: str, dice: int, sides: int) -> int:
    """A d5 is a d10 halved, rounded up."""
    faces = tuple(scene.dice.roll(purpose, max(sides, 10)) for _ in range(dice))
    values = tuple((face + 1) // 2 for face in faces) if sides == 5 else faces
    scene.tell(Rolled(what, values))
    return sum(values)


def suffer(scene: Scene, who: Fighter, condition: str, rounds: int | None = None) -> None:
    """Of two spells of one condition, the longer stands."""
    for held in scene.now(who).effects:
        if held.name == condition and (held.rounds is None or (rounds is not None and held.rounds >= rounds)):
            return
    scene.afflict(who, Effect(condition, rounds))


def tire(scene: Scene, who: Fighter, levels: int) -> None:
    if scene.now(who).sheet.status is Status.ACTIVE:
        scene.restance(who, turns_unconscious=0)
    scene.amend(who, fatigue=min(scene.now(who).sheet.fatigue + levels, MAX_COUNT))
    scene.notice(Deed.FATIGUED, who, levels)


def kill(scene: Scene, who: Fighter) -> None:
    who = scene.amend(scene.put(replace(scene.now(who), effects=())), dead=True)
    if who.sheet.fate and not who.npc and scene.fight.round:
        scene.ask(Decision(who.id, Asks.BURN))


def report_health(scene: Scene, who: Fighter) -> None:
    scene.tell(HealthChanged(Who.of(who), Health.of(scene.now(who).sheet)))

"""Frenzy and Rötschreck: holding the Beast back, and what it allows once it is loose.

`provoke` makes either check in the middle of a step, and `loose` skips the check. Neither ever refuses.
"""

from enum import Enum, auto

from core.chronicle.checks import Check, CheckOutcome
from core.chronicle.rolls import RollNamed
from core.chronicle.secrets import as_secret_as
from core.fight.contract import Step
from core.fight.events import Who
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.sheet import Effect, Lasts
from core.vampire.checks import checks, named_checks
from core.vampire.checks.beast_events import Aftermath, DifficultyAdjusted, Followed
from core.vampire.checks.dice import DIFFICULTY, clamped
from core.vampire.checks.named_checks import FRENZY, ROTSCHRECK
from core.vampire.combat.turn import NoAction, Scene, able, less_willpower
from core.vampire.sheet.sheet import Fighter, Status, Struggle

TO_CALM = 5
TASTE = Check((FRENZY,), 0, subtype="taste_of_blood")
# The effect that shows a struggle. The GM ends the struggle by ending it.
HOLDING = {FRENZY: "holding_frenzy", ROTSCHRECK: "holding_rotschreck"}
_CONSIDERED = ("dodge", "aim", "delay", "take_cover", "stake", "pull_stake", "give_blood", "pin", "disarm")
# The steps, and the moves of a grapple, that the Beast will not take.
_BARRED = {
    FRENZY: (*_CONSIDERED, "run"),
    ROTSCHRECK: (*_CONSIDERED, "approach", "attack", "feed", "use", "grab", "hurt", "kiss"),
}


class NoControl(Enum):
    FRENZIED = auto()
    PANICKED = auto()


def follow(scene: Scene, who: Fighter, what: Aftermath, *numbers: int, key: str = "", other: str = "") -> None:
    scene.tell(Followed(Who.of(who), what, numbers, key, other))


def mark(scene: Scene, who: Fighter, effect: Effect) -> None:
    """Start an effect with no event of its own, because another event reports it."""
    holder = scene.without(who, effect.name)
    scene.put(replace(holder, effects=(*holder.effects, effect)))


def _tell_difficulty(scene: Scene, who: Fighter, check: Check) -> None:
    if terms := named_checks.adjustments(who, check):
        base, adjusted = named_checks.base_difficulty(check), named_checks.difficulty(who, check)
        scene.tell(DifficultyAdjusted(Who.of(who), base, terms, adjusted))


def roll(scene: Scene, who: Fighter, check: Check) -> CheckOutcome:
    """Roll a named check and tell it, with no consequence."""
    _tell_difficulty(scene, who, check)
    result, sheet = checks.roll(who, named_checks.plain(who, check), scene.dice, scene.fight.house_rules)
    scene.tell(result)
    scene.write(who, sheet)
    return result.outcome


def by_instinct(who: Fighter, check: Check) -> bool | None:
    """Whether Instinct keeps them calm. None if the check is one that they roll."""
    if check.traits[0] != FRENZY or not who.sheet.rides_the_beast:
        return None
    return who.sheet["instinct"] > named_checks.difficulty(who, check)


def resist(scene: Scene, who: Fighter, check: Check) -> CheckOutcome:
    calm = by_instinct(who, check)
    if calm is None:
        return roll(scene, who, check)
    _tell_difficulty(scene, who, check)
    follow(scene, who, Aftermath.WITHIN_INSTINCT if calm else Aftermath.ABOVE_INSTINCT)
    return CheckOutcome(calm, TO_CALM * calm)


def _struggle(who: Fighter, name: str) -> Struggle | None:
    return who.sheet.stance.struggles.get(name) if who.has(HOLDING[name]) else None


def _keep(scene: Scene, who: Fighter, name: str, struggle: Struggle | None) -> None:
    others = {key: each for key, each in scene.now(who).sheet.stance.struggles.items() if key != name}
    scene.restance(who, struggles=others | ({name: struggle} if struggle else {}))
    if struggle:
        mark(scene, who, Effect(HOLDING[name], lasts=Lasts.SCENE))
    else:
        scene.put(scene.now(who).without(HOLDING[name]))


def loose(scene: Scene, who: Fighter, name: str, difficulty: int = DIFFICULTY, *, botch: bool = False) -> None:
    """Start FRENZY or ROTSCHRECK, by `name`. The effect's source distinguishes it from the GM's plain condition."""
    for each in HOLDING if name == FRENZY else (name,):
        _keep(scene, who, each, None)
    scene.put(scene.now(who).without(ROTSCHRECK))
    scene.restance(who, provoked_at=difficulty, in_control=None)
    mark(scene, who, Effect(name, lasts=Lasts.UNTIL_ENDED if botch else Lasts.SCENE, source=who.name))
    follow(scene, who, Aftermath.FRENZIED if name == FRENZY else Aftermath.PANICKED)
    if botch:
        follow(scene, who, Aftermath.LOST_TO_THE_BEAST)
    if name == FRENZY and who.sheet.of_clan("gangrel"):
        follow(scene, who, Aftermath.BEAST_MARK)


def face(scene: Scene, who: Fighter, check: Check) -> None:
    """A frenzy or Rötschreck check. Its successes add to those of a struggle that is going on."""
    name, outcome = check.traits[0], resist(scene, who, check)
    if not outcome.passed:
        return loose(scene, who, name, named_checks.difficulty(who, check), botch=outcome.botch)
    earlier = _struggle(who, name)
    successes = outcome.score + (earlier.successes if earlier else 0)
    if successes >= TO_CALM:
        _keep(scene, who, name, None)
        return follow(scene, who, Aftermath.CALMED)
    again = Struggle(check.difficulty, check.subtype, check.number, successes, outcome.score)
    _keep(scene, who, name, again)
    return follow(scene, who, Aftermath.HELD, outcome.score, successes, TO_CALM)


def _can_be_provoked(who: Fighter, name: str) -> bool:
    awake = who.sheet.status not in (Status.DEAD, Status.TORPOR)
    return awake and who.sheet.kind in named_checks.ROWS[name].kinds and not who.has(FRENZY, name)


def _face_unasked(scene: Scene, who: Fighter, check: Check) -> None:
    """Nobody has called for this roll, so it tells its own heading."""
    scene.tell(RollNamed(Who.of(who), check=check))
    face(scene, scene.now(who), check)


def provoke(scene: Scene, who: Fighter, name: str, difficulty: int) -> None:
    """`name` is FRENZY or ROTSCHRECK. Nothing happens to someone who has no Beast to rouse."""
    if _can_be_provoked(scene.now(who), name):
        _face_unasked(scene, who, Check((name,), 0, clamped(difficulty)))


def tempt(scene: Scene, who: Fighter) -> None:
    """A hungry feeder tastes blood. One who is holding the Beast back already does not roll twice."""
    if who.sheet.hungry and _can_be_provoked(who, FRENZY) and not _struggle(who, FRENZY):
        follow(scene, who, Aftermath.TEMPTED)
        face(scene, who, TASTE)


def begin_turn(scene: Scene, who: Fighter) -> None:
    """Count down a frenzy that is being held back. Each success holds one turn, and then the check is made again."""
    if not scene.restance(who, in_control=None).sheet.stance.struggles:
        return
    for name in HOLDING:
        with as_secret_as(scene, who, HOLDING[name]):
            _count_down(scene, who, name)


def _count_down(scene: Scene, who: Fighter, name: str) -> None:
    struggle = _struggle(scene.now(who), name)
    if struggle and not _can_be_provoked(scene.now(who), name):
        _keep(scene, who, name, None)
    elif struggle and not struggle.turns:
        _face_unasked(scene, who, Check((name,), struggle.modifier, struggle.difficulty, subtype=struggle.circumstance))
    if struggle := _struggle(scene.now(who), name):
        _keep(scene, who, name, replace(struggle, turns=struggle.turns - 1))


def ruled_by(who: Fighter) -> str | None:
    """FRENZY or ROTSCHRECK, while the Beast chooses their actions."""
    if not who.effects:
        return None
    loosed = (each.name for each in who.effects if each.name in HOLDING and each.source)
    return None if who.sheet.stance.in_control else next(loosed, None)


def require_allowed(who: Fighter, do: str) -> None:
    if (name := ruled_by(who)) and do in _BARRED[name]:
        raise who.hindered_by(name, NoControl.FRENZIED if name == FRENZY else NoControl.PANICKED)


class TakeControl(Step):
    """Control the Beast for this turn, with a point of Willpower or one roll of Instinct. It takes no action."""

    do = "take_control"
    by: str
    instinct: bool = False

    def play(self, scene: Scene) -> None:
        who = able(scene, self.by)
        sheet, name = who.sheet, ruled_by(who)
        require(name, Why.NOTHING_TO_CHANGE)
        if self.instinct:
            untried = sheet.stance.in_control is None
            require(name == FRENZY and sheet.rides_the_beast and untried, Why.BAD_OPTION, key="instinct")
            check = Check(("instinct",), 0, sheet.stance.provoked_at)
            scene.tell(RollNamed(Who.of(who), check=check))
            result, _ = checks.roll(who, check, scene.dice, scene.fight.house_rules)
            scene.tell(result)
            won = result.outcome.passed
        else:
            require(not sheet.stance.willed, NoAction.WILLED)
            scene.write(who, less_willpower(sheet))
            scene.restance(who, willed=True)
            won = True
        scene.restance(who, in_control=won)
        means = "instinct" if self.instinct else "willpower"
        follow(scene, who, Aftermath.IN_CONTROL if won else Aftermath.OUT_OF_CONTROL, key=means)

"""Time passing: scenes, the clock, and rest."""

from core.fight.contract import Step
from core.fight.events import Event, SheetEvent, Who
from core.fight.scene import AnyScene
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import Change
from core.sheet.sheet import Effect, Lasts


class SceneOpened(Event):
    title: str
    who: tuple[str, ...]
    night: int
    clock: int | None
    description: str = ""


class SceneEnded(Event):
    title: str = ""


class ClockMoved(Event):
    # In seconds since midnight. Time passes even if the clock is not set.
    was: int | None
    now: int | None
    # The time that has passed without rest.
    minutes: int = 0


class TimePassed(Event):
    span: str
    # The number of the night that has come.
    night: int
    # The night on which this stretch of rest began, and the ids of the characters who have rested through it so far.
    began: int = 0
    rested: tuple[int, ...] = ()


class Rested(SheetEvent):
    changes: tuple[Change, ...]


def _end_effects(scene: AnyScene, name: str, *ending: Lasts) -> None:
    who = scene.fight.named(name)
    for effect in who.effects:
        if effect.lasts in ending:
            scene.relieve(who, effect.name)


def _aged(effect: Effect, minutes: int) -> Effect | None:
    """None once it has run out."""
    if not effect.hours:
        return effect
    hours, gone = divmod(effect.minutes_gone + minutes, 60)
    return replace(effect, hours=effect.hours - hours, minutes_gone=gone) if hours < effect.hours else None


def _pass_minutes(scene: AnyScene, name: str, minutes: int) -> None:
    who = scene.fight.named(name)
    for effect in who.effects:
        if _aged(effect, minutes) is None:
            scene.relieve(who, effect.name)
    left = (_aged(each, minutes) for each in scene.now(who).effects)
    scene.put(replace(scene.now(who), effects=tuple(filter(None, left))))


class PassTime(Step):
    do = "pass_time"
    who: str
    minutes: int

    def play(self, scene: AnyScene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        require(self.minutes > 0, Why.NOTHING_TO_CHANGE)
        who, rounds = scene.fight.named(self.who), self.minutes * 60 // scene.rules.downtime.seconds_a_round
        for effect in who.effects:
            if effect.rounds and effect.rounds <= rounds:
                scene.relieve(who, effect.name)
        left = (replace(each, rounds=each.rounds - rounds) if each.rounds else each for each in scene.now(who).effects)
        scene.put(replace(scene.now(who), effects=tuple(left)))
        _pass_minutes(scene, self.who, self.minutes)


class EndScene(Step):
    do = "end_scene"
    who: str

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        if scene.fight.in_lobby and (sheet := scene.rules.after_fight(who.sheet)) != who.sheet:
            scene.write(who, sheet)
            if changes := scene.rules.form.changes(who.sheet, sheet):
                scene.tell(Rested(Who.of(who), changes))
        _end_effects(scene, self.who, Lasts.SCENE)


class Rest(Step):
    do = "rest"
    who: str
    span: str
    healing: bool = True
    # With none, vampires hunt only in a month.
    hunting: bool | None = None

    def play(self, scene: AnyScene) -> None:
        downtime, who = scene.rules.downtime, scene.fight.named(self.who)
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        require(self.span in downtime.spans, Why.BAD_OPTION, key=self.span)
        sheet = (downtime.rest if self.healing else downtime.rest_unhealed)(who.sheet, self.span, self.hunting)
        scene.write(who, sheet)
        if changes := scene.rules.form.changes(who.sheet, sheet):
            scene.tell(Rested(Who.of(who), changes))
        _end_effects(scene, self.who, Lasts.SCENE, *[Lasts.NIGHT] * bool(downtime.nights(self.span)))
        _pass_minutes(scene, self.who, downtime.hours(self.span) * 60)

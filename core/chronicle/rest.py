"""Time passing: scenes, the clock, and rest."""

from core.fight.contract import Step
from core.fight.events import Event, SheetEvent, Who
from core.fight.scene import AnyScene
from core.fight.state import AnyCombatant
from core.refusal import Why, require
from core.sheet.form import Change
from core.sheet.sheet import Lasts, Sheet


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


def _end_effects(scene: AnyScene, who: AnyCombatant, *ending: Lasts) -> None:
    scene.age_effects(who, lambda effect: None if effect.lasts in ending else effect)


def _write_rested(scene: AnyScene, who: AnyCombatant, sheet: Sheet) -> None:
    scene.write(who, sheet)
    if changes := scene.rules.form.changes(who.sheet, sheet):
        scene.tell(Rested(Who.of(who), changes))


class PassTime(Step):
    do = "pass_time"
    who: str
    minutes: int

    def play(self, scene: AnyScene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        require(self.minutes > 0, Why.NOTHING_TO_CHANGE)
        who = scene.fight.named(self.who)
        rounds = self.minutes * 60 // scene.rules.downtime.seconds_a_round
        scene.age_effects(who, lambda effect: effect.after_rounds(rounds))
        scene.age_effects(who, lambda effect: effect.after_minutes(self.minutes))


class EndScene(Step):
    do = "end_scene"
    who: str

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        if scene.fight.in_lobby:
            _write_rested(scene, who, scene.rules.after_fight(who.sheet))
        _end_effects(scene, who, Lasts.SCENE)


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
        rest = downtime.rest if self.healing else downtime.rest_unhealed
        _write_rested(scene, who, rest(who.sheet, self.span, self.hunting))
        ending = (Lasts.SCENE, Lasts.NIGHT) if downtime.nights(self.span) else (Lasts.SCENE,)
        _end_effects(scene, who, *ending)
        scene.age_effects(who, lambda effect: effect.after_minutes(downtime.hours(self.span) * 60))

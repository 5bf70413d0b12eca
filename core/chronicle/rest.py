"""Time passing: the end of a scene, and rest."""

from core.fight.contract import AnyScene, Step
from core.fight.events import Event, SheetEvent, Who
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import Change
from core.sheet.sheet import Lasts


class SceneEnded(Event):
    pass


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


def _pass_hours(scene: AnyScene, name: str, hours: int) -> None:
    who = scene.fight.named(name)
    for effect in who.effects:
        if effect.hours and effect.hours <= hours:
            scene.relieve(who, effect.name)
    left = (replace(each, hours=each.hours - hours) if each.hours else each for each in scene.now(who).effects)
    scene.put(replace(scene.now(who), effects=tuple(left)))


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
        _pass_hours(scene, self.who, downtime.hours(self.span))

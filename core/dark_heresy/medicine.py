"""First aid, and stopping the bleeding."""

from dataclasses import dataclass

from core.dark_heresy.events import Deed
from core.dark_heresy.gear import FULL
from core.dark_heresy.sheet import Fighter
from core.dark_heresy.tests import attempt, require_training
from core.dark_heresy.turn import Scene, amend, report_health, take_action, target_of
from core.fight.contract import Step
from core.refusal import Why, require

_STAUNCHED = ("blood_loss", "broken_ribs")


def heal(scene: Scene, who: Fighter, amount: int) -> None:
    scene.write(who, scene.now(who).sheet.healed(amount))
    scene.notice(Deed.HEALED, who, amount)
    report_health(scene, who)


@dataclass(frozen=True)
class FirstAid(Step):
    do = "first_aid"
    by: str
    target: str
    # Roll at half if the medic has no Medicae.
    untrained: bool = False

    def play(self, scene: Scene) -> None:
        medic = take_action(scene, self.by, self.do, FULL)
        if not self.untrained:
            require_training(scene, medic, "medicae")
        patient = target_of(scene.fight, self.target)
        require(patient.sheet.severity != "unhurt" and not patient.sheet.treated, Why.NOTHING_TO_CHANGE)
        amend(scene, patient, treated=True)
        if attempt(scene, medic, "medicae"):
            heal(
                scene, patient, medic.sheet.bonus("intelligence") if patient.sheet.severity == "lightly_wounded" else 1
            )


@dataclass(frozen=True)
class Staunch(Step):
    do = "staunch"
    by: str
    target: str
    # Roll at half if the medic has no Medicae.
    untrained: bool = False

    def play(self, scene: Scene) -> None:
        medic = take_action(scene, self.by, self.do, FULL)
        if not self.untrained:
            require_training(scene, medic, "medicae")
        patient = target_of(scene.fight, self.target)
        require(patient.has(*_STAUNCHED), Why.NOTHING_TO_CHANGE)
        if attempt(scene, medic, "medicae", ("blood_loss", -10 * patient.has("blood_loss"))):
            for condition in _STAUNCHED:
                scene.relieve(patient, condition)

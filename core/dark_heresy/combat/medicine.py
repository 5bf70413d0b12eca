"""First aid, extended care, and stopping the bleeding."""

from collections.abc import Callable

from core.dark_heresy.checks.d100 import attempt, require_training, test
from core.dark_heresy.combat.turn import PARALYSED, Scene, kill, report_health, roll, take_action, target_of
from core.dark_heresy.events import Deed, Struck
from core.dark_heresy.sheet.gear import FULL, Harm, Location
from core.dark_heresy.sheet.sheet import Fighter, Footing, Sheet, Status
from core.fight.contract import Step
from core.fight.distance import require_within_reach
from core.fight.events import Who
from core.fight.revisions import Since
from core.refusal import Why, require

_STAUNCHED = ("blood_loss", "broken_ribs")
STAUNCHING, EXERTION = -10, -30
PER_EXTRA_PATIENT = -10
# Degrees of failure.
HARMFUL, RUINOUS = 3, 5


def heal(scene: Scene, who: Fighter, amount: int) -> None:
    scene.write(who, scene.now(who).sheet.healed(amount))
    scene.notice(Deed.HEALED, who, amount)
    report_health(scene, who)


def _medic(scene: Scene, name: str, action: str, untrained: bool = False) -> Fighter:
    if scene.fight.in_lobby:
        medic = scene.fight.named(name)
        able = medic.sheet.status is Status.ACTIVE and not medic.has("helpless", *PARALYSED)
        require(able, Why.CANNOT_ACT, name=name)
    else:
        medic = take_action(scene, name, action, FULL)
    if not untrained:
        require_training(scene, medic, "medicae")
    return medic


def _harm(scene: Scene, patient: Fighter, amount: int, *, fatal: Callable[[], bool]) -> None:
    """A medic's mistake. `fatal` decides for one who has too few wounds left to take it."""
    sheet = scene.now(patient).sheet
    lost = sheet.wounds_lost + amount
    scene.amend(patient, wounds_lost=min(lost, sheet.wounds))
    scene.tell(Struck(None, Who.of(patient), Location.BODY, Harm.RENDING, amount, loss=amount))
    if lost > sheet.wounds and fatal():
        kill(scene, patient)
    report_health(scene, patient)


class FirstAid(Step):
    do = "first_aid"
    by: str
    target: str
    # Roll at half if the medic has no Medicae.
    untrained: bool = False

    def play(self, scene: Scene) -> None:
        medic, patient = _medic(scene, self.by, self.do, self.untrained), target_of(scene.fight, self.target)
        require(patient.sheet.hurt and not patient.sheet.treated, Why.NOTHING_TO_CHANGE)
        require_within_reach(medic, patient)
        scene.amend(patient, treated=True)
        result = test(scene, medic, "test", "medicae", action=self.do)
        if result.passed:
            light = patient.sheet.severity == "lightly_wounded"
            heal(scene, patient, medic.sheet.bonus("intelligence") if light else 1)
        elif scene.fight.revision >= Since.FIRST_AID_CAN_HARM and (result.degrees or 0) >= HARMFUL:
            _harm(scene, patient, 1, fatal=lambda: not test(scene, patient, "survival", "toughness").passed)


def needs_care(sheet: Sheet) -> bool:
    return sheet.can_be_healed and not sheet.nursed


class ExtendedCare(Step):
    """One test for all the patients. A pass counts in their next day or week of healing."""

    do = "extended_care"
    by: str
    targets: tuple[str, ...]

    def play(self, scene: Scene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        medic = _medic(scene, self.by, self.do)
        patients = [scene.fight.named(name) for name in dict.fromkeys(self.targets)]
        require(patients and all(needs_care(each.sheet) for each in patients), Why.NOTHING_TO_CHANGE)
        extra = max(len(patients) - medic.sheet.bonus("intelligence"), 0)
        result = test(scene, medic, "test", "medicae", ("extra_patients", PER_EXTRA_PATIENT * extra))
        failure = 0 if result.passed else result.degrees or 0
        for patient in patients:
            scene.amend(patient, nursed=True, care_degrees=result.degrees if result.passed else None)
            if result.passed:
                scene.notice(Deed.NURSED, patient)
            elif failure >= RUINOUS:
                _harm(scene, patient, roll(scene, "care", "", 1, 10), fatal=lambda: True)
            elif failure >= HARMFUL and not patient.sheet.critical:
                _harm(scene, patient, 1, fatal=lambda: True)


def _exerted(who: Fighter) -> bool:
    stance = who.sheet.stance
    return stance.footing is Footing.RUNNING or "attack" in stance.taken


class Staunch(Step):
    do = "staunch"
    by: str
    target: str
    # Roll at half if the medic has no Medicae.
    untrained: bool = False

    def play(self, scene: Scene) -> None:
        medic, patient = _medic(scene, self.by, self.do, self.untrained), target_of(scene.fight, self.target)
        require(patient.has(*_STAUNCHED), Why.NOTHING_TO_CHANGE)
        require_within_reach(medic, patient)
        harder = scene.fight.revision >= Since.STAUNCHING_AFTER_EXERTION and _exerted(patient)
        penalty = ("exertion", EXERTION) if harder else ("blood_loss", STAUNCHING)
        penalties = [penalty] if patient.has("blood_loss") else []
        if attempt(scene, medic, "medicae", *penalties, action=self.do):
            for condition in _STAUNCHED:
                scene.relieve(patient, condition)

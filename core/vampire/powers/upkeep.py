"""Powers that are already at work: keeping them up, ending them, and throwing them off."""

from collections.abc import Iterator

from core.chronicle.checks import Check
from core.fight.contract import Move, Step
from core.fight.events import Who
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.sheet import Effect, Lasts
from core.vampire.combat.turn import Scene, less_willpower
from core.vampire.powers import states
from core.vampire.powers.casting import NoPower
from core.vampire.powers.events import PowerNote, Purpose
from core.vampire.powers.outcomes import let_go, note
from core.vampire.powers.rolls import roll
from core.vampire.powers.rows import Mark
from core.vampire.powers.table import POWERS, RESISTS_PRESENCE
from core.vampire.sheet.sheet import Fight, Fighter, Kind, Status

PRESENCE_DIFFICULTY = 8
# So many generations nearer to Caine, one needs no roll.
ELDER_BY = 3


def end_turn(scene: Scene, who: Fighter) -> None:
    if (grip := who.sheet.stance.focus) and grip.kept:
        scene.restance(who, focus=replace(grip, kept=False))
    else:
        let_go(scene, who)


def _swayed(who: Fighter, by: Fighter) -> list[str]:
    return [name for name in states.marked(who, Mark.PRESENCE) if states.under(who, by, name)]


def _transfixed(who: Fighter, by: Fighter) -> bool:
    """Whether `who` is held by Eyes of the Serpent and may break free: they are no mortal, and were attacked."""
    grip = by.sheet.stance.focus
    gazed = grip and (grip.power, grip.target) == ("eyes_of_the_serpent", who.id)
    return bool(gazed and who.sheet.stance.attacked_by and who.sheet.kind is not Kind.MORTAL)


def _can_defy(who: Fighter, other: Fighter) -> bool:
    awed = states.marked(other, Mark.MAJESTIC) and not states.under(who, other, *POWERS["majesty"].wards)
    return who.id != other.id and bool(awed or _swayed(who, other) or _transfixed(who, other))


class ShakeOff(Step):
    """A point of Willpower against someone's Presence or serpent's gaze. It takes no action."""

    do = "shake_off"
    who: str
    against: str

    def play(self, scene: Scene) -> None:
        who, other = scene.fight.named(self.who), scene.fight.named(self.against)
        require(who.sheet.status is Status.ACTIVE and not who.fled, Why.CANNOT_ACT, name=who.name)
        require(_can_defy(who, other), NoPower.NOTHING_TO_RESIST, name=who.name)
        who = scene.write(who, less_willpower(who.sheet))
        note(scene, PowerNote.DEFIES, who)
        if _transfixed(who, other):
            let_go(scene, other)
            return
        elder = who.sheet.vampire and states.generation(other) - states.generation(who) >= ELDER_BY
        if elder or roll(scene, who, Purpose.DEFY, Check(("willpower",), 0, PRESENCE_DIFFICULTY)).successes:
            for name in _swayed(who, other):
                scene.relieve(who, name)
            scene.afflict(who, Effect(RESISTS_PRESENCE, lasts=Lasts.NIGHT if elder else Lasts.SCENE, source=other.name))


def defiance(fight: Fight, who: Fighter) -> Iterator[Move]:
    for other in fight.combatants:
        if _can_defy(who, other):
            yield Move(("shake_off", Who.of(other)), ShakeOff(who.name, other.name), telling=True)

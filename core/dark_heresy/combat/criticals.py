"""The 160 critical effects, as data. Each row's parts happen, and roll their dice, in the order written."""

from dataclasses import dataclass
from enum import StrEnum, auto

from core.dark_heresy.sheet.gear import Harm

# A number, or how many dice of how many sides.
Amount = int | tuple[int, int]
D5, D10, TWO_D10 = (1, 5), (1, 10), (2, 10)


@dataclass(frozen=True)
class Fatigue:
    levels: Amount


@dataclass(frozen=True)
class Suffer:
    """A condition, for so many of the victim's turns or for the rest of the fight."""

    condition: str
    rounds: Amount | None = None


@dataclass(frozen=True)
class LastingInjury:
    """An injury that outlasts the fight."""

    kind: str
    amount: Amount = 0


@dataclass(frozen=True)
class Hurled:
    metres: Amount
    fatigue_a_metre: int = 0


class Plain(StrEnum):
    DEAD = auto()
    DROP = auto()
    HELD_ITEM_DESTROYED = auto()
    ARMOUR_DAMAGED = auto()
    ARMOUR_GONE = auto()


@dataclass(frozen=True)
class Test:
    characteristic: str
    failed: "Row"
    passed: "Row" = ()


@dataclass(frozen=True)
class IfArmoured:
    then: "Row"
    otherwise: "Row" = ()


@dataclass(frozen=True)
class OnD10:
    """The first row whose number is not under the die."""

    rows: tuple[tuple[int, "Row"], ...]


Part = Fatigue | Suffer | LastingInjury | Hurled | Plain | Test | IfArmoured | OnD10
Row = tuple[Part, ...]


def _stun(rounds: Amount) -> Suffer:
    return Suffer("stunned", rounds)


def _blind(rounds: Amount | None) -> Suffer:
    return Suffer("blinded", rounds)


def _slow(rounds: Amount | None) -> Suffer:
    return Suffer("slowed", rounds)


def _useless(rounds: Amount | None) -> Suffer:
    return Suffer("useless_limb", rounds)


def _tough(*failed: Part, otherwise: Row = ()) -> Test:
    return Test("toughness", failed, otherwise)


F, ST = Fatigue, _stun
DEAD, DROP = Plain.DEAD, Plain.DROP
PRONE, FLAT, HALF = Suffer("prone"), Suffer("knocked_flat"), Suffer("half_action", 1)
BLEEDS, BROKEN, LOST = Suffer("blood_loss"), LastingInjury("broken"), LastingInjury("limb_lost")
CATCHES_FIRE = Test("agility", (Suffer("on_fire"),))
LIMPS: Row = (_slow(None), LastingInjury("limps_until_treated"))
LIMP_ARM: Row = (_useless(None), LastingInjury("useless_until_treated"))
HAND, FOOT = _tough(LastingInjury("hand_lost")), _tough(LastingInjury("foot_lost"), otherwise=LIMPS)
BLIND_FOR_GOOD: Row = (_blind(None), LastingInjury("blind"), LastingInjury("fellowship_becomes", D10))
FATAL: Row = (DEAD,)
TORN_OFF: Row = (_tough(DEAD), LOST, ST(D10), F(D10), BLEEDS)
SMASHED_OFF: Row = (_tough(DEAD), LOST, ST(D10), F(D5), BLEEDS)
BURNT_OFF: Row = (LOST, F(D10), BLEEDS, _tough(ST(1)))

# fmt: off
CRITICALS: dict[tuple[Harm, str], tuple[Row, ...]] = {
    (Harm.ENERGY, "head"): (
        (Suffer("dazed", 1),),
        (_blind(1),),
        (ST(1), F(1)),
        (F(2), _blind(D5)),
        (F(3), _blind(D10)),
        (F(D5), _blind(None), LastingInjury("blind_for_hours", D10), LastingInjury("fellowship_loses", D10)),
        (F(D10), *BLIND_FOR_GOOD),
        FATAL, FATAL, FATAL,
    ),
    (Harm.ENERGY, "arm"): (
        (Suffer("numb_arm", 1),),
        (_useless(D5), F(1)),
        (ST(1), F(2), _useless(D5)),
        (ST(1), F(3), _useless(D10)),
        (Suffer("maimed", 1), F(D5)),
        (Suffer("maimed", D10), F(D5), HAND),
        (BROKEN, ST(1), F(D5)),
        BURNT_OFF,
        (_tough(DEAD), LOST, F(D10), ST(1)),
        FATAL,
    ),
    (Harm.ENERGY, "body"): (
        (HALF,),
        (F(1),),
        (F(2), ST(1)),
        (F(D10),),
        (PRONE, F(D5), CATCHES_FIRE),
        (PRONE, ST(D10), F(D5), CATCHES_FIRE),
        (ST(TWO_D10), LastingInjury("toughness_halved")),
        (ST(TWO_D10), LastingInjury("body_ruined")),
        FATAL, FATAL,
    ),
    (Harm.ENERGY, "leg"): (
        (F(1),),
        (_slow(1),),
        (ST(1), _slow(D5)),
        (F(D5), _slow(D5)),
        (F(1), _slow(TWO_D10)),
        (F(2), FOOT),
        (BROKEN, F(D5), _tough(ST(1))),
        BURNT_OFF,
        (_tough(DEAD), LOST),
        FATAL,
    ),
    (Harm.IMPACT, "head"): (
        (_tough(F(1)),),
        (F(1), Suffer("shaken", 1)),
        (F(2), _blind(1)),
        (F(D5),),
        (ST(1),),
        (F(2), ST(D5)),
        (ST(D10), _slow(None), LastingInjury("slowed_for_hours", D10)),
        FATAL, FATAL, FATAL,
    ),
    (Harm.IMPACT, "arm"): (
        (DROP,),
        (F(1),),
        (F(1), DROP),
        (F(1), ST(1), _useless(D5)),
        (F(1), Suffer("maimed", D10), Test("agility", (DROP,))),
        (F(1), LastingInjury("fingers_broken", D5), HAND),
        (F(2), BROKEN),
        SMASHED_OFF,
        FATAL, FATAL,
    ),
    (Harm.IMPACT, "body"): (
        (HALF,),
        (F(1),),
        (F(2), ST(1)),
        (F(D5), ST(1)),
        (F(D5), ST(2)),
        (F(D5), ST(2), PRONE, Hurled(D5)),
        (F(D5), Suffer("broken_ribs")),
        (F(D10), BLEEDS, PRONE),
        FATAL, FATAL,
    ),
    (Harm.IMPACT, "leg"): (
        (F(1),),
        (F(1), _slow(1)),
        (F(1), ST(1), _slow(D5)),
        (F(D5), _slow(D5)),
        (F(D5), Suffer("lamed", D10)),
        (F(2), FOOT),
        (F(2), BROKEN, PRONE),
        SMASHED_OFF,
        FATAL, FATAL,
    ),
    (Harm.EXPLOSIVE, "head"): (
        (HALF, F(1)),
        (F(2), _blind(1), Suffer("deafened", 1)),
        (F(2),),
        (F(2), PRONE, ST(1)),
        (F(D5), ST(D10), LastingInjury("deaf"), Suffer("half_action"), LastingInjury("half_actions_for_hours", D5),
         LastingInjury("fellowship_loses", D10)),
        FATAL, FATAL, FATAL, FATAL, FATAL,
    ),
    (Harm.EXPLOSIVE, "arm"): (
        (F(1),),
        (F(2), DROP),
        (F(3), LastingInjury("fingers_lost", D5), Plain.HELD_ITEM_DESTROYED),
        (F(D5), ST(1), *LIMP_ARM),
        (F(D5), _tough(LastingInjury("hand_lost"), otherwise=LIMP_ARM)),
        (F(D5), BROKEN, BLEEDS),
        TORN_OFF,
        FATAL, FATAL, FATAL,
    ),
    (Harm.EXPLOSIVE, "body"): (
        (Hurled(D5, 1), PRONE),
        (Hurled(D10, 1),),
        (IfArmoured((Plain.ARMOUR_GONE, LastingInjury("armour_destroyed")), (Hurled(D10, 2),)),),
        (F(D5), ST(1), PRONE, FLAT),
        (F(D10), ST(1), PRONE),
        (F(D10), ST(1), BLEEDS),
        (F(D10), ST(D10), PRONE, BLEEDS, Suffer("half_action"), LastingInjury("half_actions_for_hours", D10)),
        FATAL, FATAL, FATAL,
    ),
    (Harm.EXPLOSIVE, "leg"): (
        (Hurled(1),),
        (PRONE, F(1)),
        (F(1), ST(1), _slow(D5)),
        (Hurled(D5, 1), PRONE, FLAT, _slow(D10)),
        (F(D5), FOOT),
        (F(D10), BROKEN, BLEEDS),
        TORN_OFF,
        FATAL, FATAL, FATAL,
    ),
    (Harm.RENDING, "head"): (
        (IfArmoured((), (F(1),)),),
        (F(1), Suffer("shaken", D10)),
        (IfArmoured((Plain.ARMOUR_GONE,), (LastingInjury("ear_lost"), F(2))),),
        (LastingInjury("eye_lost"), F(D5), ST(1)),
        (F(D5), ST(D5), IfArmoured((Plain.ARMOUR_GONE,))),
        (F(D5), BLEEDS, OnD10((
            (3, (LastingInjury("eye_lost"),)),
            (7, (LastingInjury("nose_lost"),)),
            (10, (LastingInjury("ear_lost"), LastingInjury("fellowship_loses", D10))),
        ))),
        (F(D10), BLEEDS, *BLIND_FOR_GOOD),
        FATAL, FATAL, FATAL,
    ),
    (Harm.RENDING, "arm"): (
        (DROP,),
        (F(1), DROP),
        (F(2), DROP),
        (F(2), PRONE, _useless(D10)),
        (F(D5), DROP, *LIMP_ARM, BLEEDS),
        (F(3), LastingInjury("fingers_lost", D5), HAND),
        (F(D5), BROKEN, BLEEDS),
        TORN_OFF,
        FATAL, FATAL,
    ),
    (Harm.RENDING, "body"): (
        (IfArmoured((), (F(1),)),),
        (F(1), IfArmoured((Plain.ARMOUR_DAMAGED,), (ST(1),))),
        (F(2), ST(1)),
        (F(D5),),
        (F(D5),),
        (F(D10), PRONE),
        (F(D5), BLEEDS, _useless(None), LastingInjury("gut_wound")),
        (_tough(DEAD), LastingInjury("toughness_loses", D10), F(D10), BLEEDS),
        FATAL, FATAL,
    ),
    (Harm.RENDING, "leg"): (
        (F(1),),
        (F(1), Test("agility", (PRONE,))),
        (F(1), BLEEDS),
        (F(2), *LIMPS),
        (F(D5), _slow(None), LastingInjury("slowed_for_hours", D10)),
        (F(D5), FOOT),
        (F(D10), BROKEN, BLEEDS),
        TORN_OFF,
        FATAL, FATAL,
    ),
}
# fmt: on

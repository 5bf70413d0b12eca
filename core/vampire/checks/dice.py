"""The three ways to roll a pool of d10s."""

from enum import StrEnum, auto

from core.dice.source import Dice
from core.value import Value

NEW_TARGET = 8
DIFFICULTY = 6
MAX_ADDED = 100


class Style(StrEnum):
    NEW = auto()
    CHANCE = auto()
    OLD = auto()
    SOAK = auto()


class PoolRoll(Value):
    """`botch` is also a chance die's dramatic failure."""

    style: Style
    target: int
    faces: tuple[int, ...]
    successes: int
    added: tuple[int, ...] = ()
    botch: bool = False
    # One of the successes was bought with Willpower.
    sure: bool = False


def clamped(difficulty: int) -> int:
    return min(max(difficulty, 2), 10)


def _faces(dice: Dice, purpose: str, pool: int) -> tuple[int, ...]:
    return tuple([dice.roll(purpose, 10) for _ in range(pool)])


def new_dice(dice: Dice, purpose: str, pool: int) -> PoolRoll:
    style, target = (Style.NEW, NEW_TARGET) if pool > 0 else (Style.CHANCE, 10)
    faces = _faces(dice, purpose, max(pool, 1))
    added: list[int] = []
    while len(added) < min(faces.count(10) + added.count(10), MAX_ADDED):
        added.append(dice.roll(purpose, 10))
    successes = sum([face >= target for face in (*faces, *added)])
    return PoolRoll(style, target, faces, successes, tuple(added), botch=pool <= 0 and faces[0] == 1)


def old_dice(
    dice: Dice, purpose: str, pool: int, difficulty: int = DIFFICULTY, *, sure: bool = False, tens_twice: bool = False
) -> PoolRoll:
    faces = _faces(dice, purpose, pool)
    rolled = sum(face >= difficulty for face in faces) + tens_twice * faces.count(10)
    successes = max(rolled - faces.count(1), 0) + sure
    return PoolRoll(Style.OLD, difficulty, faces, successes, botch=1 in faces and not (rolled or sure), sure=sure)


def soak_dice(dice: Dice, purpose: str, pool: int, difficulty: int) -> PoolRoll:
    faces = _faces(dice, purpose, pool)
    return PoolRoll(Style.SOAK, difficulty, faces, sum([face >= difficulty for face in faces]))

"""One use of a power, worked out once for its options, its preview and its roll."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TypeVar

from core.chronicle.checks import Check
from core.fight.contract import Use
from core.fight.state import Setting
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.vampire.checks import bonds
from core.vampire.checks.dice import DIFFICULTY, clamped
from core.vampire.powers import states
from core.vampire.powers.rows import WILLPOWER_LEFT, Against, Hold, Power, Reach, Veil, Wear
from core.vampire.powers.table import LADDERS
from core.vampire.sheet.sheet import FULL_BOND, Fight, Fighter, Kind, Sheet, Status
from core.vampire.sheet.traits import TRACKS

T = TypeVar("T", bound=Setting)

KEEPSAKE = 2
# Mind control is this much harder on the frenzied, and their resistance this much easier.
FRENZIED = 2
# A thrall resists the donor's Dominate this much harder.
ENTHRALLED = 2
_MODIFIERS = (0, -3, -2, -1, 1, 2, 3)
_NO_YES = (False, True)


class NoPower(Enum):
    IN_FORCE = auto()
    NEEDS_TARGET = auto()
    NEXT_TURN = auto()
    NOT_KNOWN = auto()
    NOTHING_TO_RESIST = auto()
    TOO_MANY_TARGETS = auto()
    USED_TONIGHT = auto()


def known(sheet: Sheet) -> dict[str, Power]:
    rows = {row.id: row for trait, ladder in LADDERS.items() for row in ladder[: sheet[trait]]}
    return rows | {own.id: own.row for own in sheet.powers}


def most_targets(sheet: Sheet, row: Power) -> int:
    return sheet[row.targets] if isinstance(row.targets, str) else row.targets


def _first(usual: int, values: range) -> tuple[int, ...]:
    return (usual, *(each for each in values if each != usual))


def _sum_of(who: Fighter, traits: Sequence[str]) -> int:
    return sum(who.sheet.willpower_left if each == WILLPOWER_LEFT else states.rating(who, each) for each in traits)


def _has(who: Fighter, traits: Sequence[str]) -> bool:
    """Willpower or Humanity 0 means that the sheet does not track it."""
    rated = ("willpower" if each == WILLPOWER_LEFT else each for each in traits)
    return all(who.sheet[each] for each in rated if each in TRACKS)


class Casting:
    """One use of a power. What a target's sheet would decide becomes an option when the target has no sheet."""

    def __init__(self, fight: Fight, use: Use, row: Power | None = None) -> None:
        """`row` is for a roll that follows from a power later."""
        self.by = fight.named(use.by)
        row = row or known(self.by.sheet).get(use.power)
        if row is None:
            raise Refusal(NoPower.NOT_KNOWN, name=use.by, key=use.power)
        self.targets = tuple(map(fight.named, dict.fromkeys(use.targets)))
        self.offered: dict[str, Sequence[Setting]] = {}
        self.chosen: dict[str, Setting] = {}
        work = self.by.sheet.stance.work
        self.work = work if work and work.power == row.id else None
        self._given = use.options
        self.way: str | None = None
        self.row = row = self._shaped(row)
        if row.reach is Reach.WITNESSES and fight.round:
            foes = (who for who in fight.combatants if who.side != self.by.side and not who.fled)
            self.targets = tuple(who for who in foes if who.sheet.status is Status.ACTIVE)
        self.blood, self.turns = self._cost()
        # It cannot work on this target, whatever is rolled.
        self.futile = False
        self.secret_difficulty = False
        self.check: Check | None = None
        self.resistance: Check | None = None
        self.modifier = self._pick("modifier", _MODIFIERS) if row.pool else 0
        if row.pool and row.reach is not Reach.SPIT:
            self._rolls()
        self.averted = row.gaze and bool(self.targets) and not self._enthralled and self._pick("averted", _NO_YES)
        goals = [each.times for each in row.outcomes if isinstance(each, Wear) and self.targets]
        self.multiple = self._pick("multiple", goals[0]) if goals else 1

    @property
    def target(self) -> Fighter | None:
        return self.targets[0] if self.targets else None

    @property
    def _enthralled(self) -> bool:
        """A full bond lets Dominate work by voice alone."""
        return bool(self.row.gaze and self.target and bonds.step(self.target.sheet, self.by.name) == FULL_BOND)

    @property
    def kept_up(self) -> bool:
        """Whether this use only continues a hold on someone, with no cost and no roll."""
        grip, target = self.by.sheet.stance.focus, self.target
        if not grip or not target or (grip.power, grip.target) != (self.row.id, target.id):
            return False
        holds = any(isinstance(each, Hold) for each in self.row.outcomes)
        return holds and grip.turns != 0 and states.under(target, self.by, grip.condition)

    def require_options(self) -> None:
        for option, value in self._given.items():
            require(value in self.offered.get(option, ()), Why.BAD_OPTION, key=option)

    def _pick(self, option: str, values: Sequence[T]) -> T:
        """A power that is half paid for goes on as it was begun."""
        begun = self.work.options.get(option) if self.work else None
        values = sorted(values, key=lambda each: each != begun)
        if values[1:] or option in self._given:
            self.offered[option] = values
        self.chosen[option] = value = next((each for each in values if each == self._given.get(option)), values[0])
        return value

    def _shaped(self, row: Power) -> Power:
        ways = [way for way in row.ways if not self.targets or row.in_way(way).targets] or [*row.ways]
        if ways:
            ways.sort(key=lambda way: states.in_force(self.by, row.in_way(way)))
            self.way = self._pick("way", ways)
            row = row.in_way(self.way)
        if row.on_supernaturals:
            target = self.target
            supernatural = target.sheet.kind is not Kind.MORTAL if target else self._pick("supernatural", _NO_YES)
            if supernatural:
                row = replace(row, **row.on_supernaturals)
        return row

    def _cost(self) -> tuple[int, int]:
        row = self.row
        costs = (row.blood,) if isinstance(row.blood, int) else row.blood
        most = max(states.rating(self.by, row.blood_up_to), 1) if row.blood_up_to else max(costs)
        blood = self._pick("blood", [each for each in costs if each <= most])
        return blood, row.turns[min(costs.index(blood), len(row.turns) - 1)]

    def _difficulty(self) -> tuple[int, bool]:
        """The number, and whether the row's resistance applies."""
        target, secret = self.target, any(each.npc for each in self.targets)
        match self.row.difficulty:
            case Against(traits, least):
                if rated := [each for each in self.targets if _has(each, traits)]:
                    self.secret_difficulty = secret
                    return max(least, *(_sum_of(each, traits) for each in rated)), True
                return self._pick("difficulty", _first(max(DIFFICULTY, least), range(least, 11))), True
            case Veil(difficulty):
                self.secret_difficulty = secret
                if target:
                    veil = max(target.sheet["obfuscate"], target.sheet["chimerstry"])
                else:
                    veil = self._pick("veil", range(1, 10))
                gap = self.by.sheet["auspex"] - veil
                self.futile = gap < 0
                return difficulty - max(gap, 0), gap == 0
            case int(number):
                return number, True
            case numbers:
                return self._pick("difficulty", numbers), True

    def _rolls(self) -> None:
        row, target = self.row, self.target
        difficulty, resisted = self._difficulty()
        theirs = _sum_of(self.by, row.difficulty.traits) if isinstance(row.difficulty, Against) else difficulty
        shift = FRENZIED * bool(row.mind_control and target and not row.crowd and target.has("frenzy"))
        eased = KEEPSAKE * (row.keepsake and self._pick("keepsake", _NO_YES))
        willing = self._pick("willpower", _NO_YES if self.by.sheet["willpower"] else (False,))
        self.check = Check(row.pool, self.modifier, clamped(clamped(difficulty) + shift - eased), willpower=willing)
        if row.resisted_by and resisted:
            resisted_at = clamped(theirs - shift + ENTHRALLED * self._enthralled)
            if target and _has(target, row.resisted_by):
                self.resistance = Check(row.resisted_by, 0, resisted_at)
            else:
                self.resistance = Check((), self._pick("resistance", _first(4, range(1, 11))), resisted_at)

    def shut_out(self, target: Fighter) -> bool:
        older = self.row.gaze and target.sheet.vampire and states.generation(target) < states.generation(self.by)
        return older or states.under(target, self.by, *self.row.wards)

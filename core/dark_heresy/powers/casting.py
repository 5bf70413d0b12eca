"""A legal use of a power, worked out once for the preview, the odds and the roll."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.turn import able, helpless, require_time, target_of
from core.dark_heresy.powers.events import NoPower
from core.dark_heresy.powers.power_roll import MOST_SUSTAINED, PowerRoll, sustained
from core.dark_heresy.powers.rows import Extra, Power, Reach
from core.dark_heresy.sheet.sheet import Fighter, Sheet
from core.fight.contract import Use
from core.fight.distance import NoWay, apart
from core.fight.state import Setting
from core.refusal import Refusal, Why, require

MOST_TARGETS = 8
# Every die risks Phenomena, so the usual number is the fewest that give this chance.
_GOOD_CHANCE = 0.75
_ONE_MORE_TARGET = (Extra.MORE_TARGETS, Extra.MORE_BOLTS)


def known(sheet: Sheet, key: str) -> Power:
    for power in sheet.powers:
        if power.id == key:
            return power
    raise Refusal(NoPower.NOT_KNOWN, key=key)


def _without_overbleed(sheet: Sheet, power: Power) -> int:
    if power.reach is Reach.SEVERAL:
        return max(sheet.bonus("willpower"), 1)
    return int(power.reach is Reach.ONE or (power.reach is Reach.AREA and bool(power.mishaps)))


def most_targets(sheet: Sheet, power: Power) -> int:
    usual = _without_overbleed(sheet, power)
    return max(usual, MOST_TARGETS) if any(each in power.overbleed for each in _ONE_MORE_TARGET) else usual


def options(fight: Fight, who: Fighter, power: Power) -> dict[str, tuple[Setting, ...]]:
    roll, counts = PowerRoll.of(who, power, invoked=who.has("invoked")), range(1, who.sheet.psy_rating + 1)
    usual = next((count for count in counts if roll.to_work(count) >= _GOOD_CHANCE), who.sheet.psy_rating)
    # Further targets are asked for by naming them.
    extras = tuple(each.value for each in power.overbleed if each is not Extra.MORE_TARGETS)
    offered: dict[str, tuple[Setting, ...]] = {
        "power_dice": tuple(sorted(counts, key=lambda count: count != usual)),
        "overbleed": extras if extras[1:] else (),
        # In a fight it takes a turn of its own.
        "invocation": (False, True) if not fight.round and "invocation" in who.sheet.skills else (),
        "release": (False, True) if power in sustained(who) else (),
    }
    return {key: values for key, values in offered.items() if values}


def psyker(fight: Fight, name: str) -> Fighter:
    """Someone who could reach for the warp now."""
    who = able(fight, name) if fight.round else fight.named(name)
    require(not who.sheet.dead and not helpless(who), Why.CANNOT_ACT, name=name)
    require(who.sheet.psy_rating, NoPower.NO_RATING, name=name)
    who.require_free_of("cut_off", NoPower.CUT_OFF)
    return who


def _chosen(fight: Fight, who: Fighter, power: Power, given: dict[str, Setting]) -> dict[str, Setting]:
    offered, rating = options(fight, who, power), who.sheet.psy_rating
    for key, value in given.items():
        fits = any(value == each and type(value) is type(each) for each in offered.get(key, ()))
        require(fits or key != "power_dice" or who.npc, Why.OUT_OF_RANGE, key=key, low=1, high=rating)
        require(fits, Why.BAD_OPTION, key=key)
    return {key: values[0] for key, values in offered.items()} | given


def _require_in_range(by: Fighter, target: Fighter, power: Power) -> None:
    """Overbleed is not known until the roll, so it does not count. A power with no range given has no limit."""
    metres, most = apart(by, target), power.metres * (by.sheet.bonus("willpower") if power.by_bonus else 1)
    require(not power.metres or metres <= most, NoWay.BEYOND_RANGE, name=target.name, metres=metres, key=power.id)


@dataclass(frozen=True)
class Casting:
    by: Fighter
    power: Power
    targets: tuple[Fighter, ...]
    dice: int
    preferred: Setting
    invokes: bool

    @classmethod
    def of(cls, fight: Fight, use: Use) -> Self:
        by = psyker(fight, use.by)
        power = known(by.sheet, use.power)
        chosen = _chosen(fight, by, power, use.options)
        fixed = power.reach is Reach.SELF and not power.overbleed
        require(not (fixed and power in sustained(by)), NoPower.IN_FORCE, key=power.id)
        others = [each for each in sustained(by) if each.id != power.id]
        require(len(others) < MOST_SUSTAINED, NoPower.SUSTAINS_TOO_MANY, limit=MOST_SUSTAINED)
        targets = tuple(target_of(fight, name) for name in dict.fromkeys(use.targets))
        require(len(targets) <= most_targets(by.sheet, power), NoPower.TOO_MANY_TARGETS, key=power.id)
        require(power.healing or by not in targets, Why.SELF_TARGET)
        for target in targets:
            _require_in_range(by, target, power)
        if fight.round:
            require(targets or power.reach in (Reach.SELF, Reach.AREA), NoPower.NEEDS_TARGET, key=power.id)
            require(use.do not in by.sheet.stance.taken, NoPower.ONE_A_TURN)
            require_time(by, use.do, power.halves)
        dice = int(chosen["power_dice"] or 0)
        return cls(by, power, targets, dice, chosen.get("overbleed"), bool(chosen.get("invocation")))

    def extras(self, excess: int) -> Counter[Extra]:
        """The excess goes on the targets that were named, then on the preferred extra, then on any other."""
        further = max(len(self.targets) - _without_overbleed(self.by.sheet, self.power), 0)
        bought: Counter[Extra] = Counter()
        steps = self.power.overbleed
        for extra in sorted(steps, key=lambda each: (each is not Extra.MORE_TARGETS, each != self.preferred)):
            afforded = excess // steps[extra]
            bought[extra] = min(afforded, further) if extra is Extra.MORE_TARGETS else afforded
            excess -= bought[extra] * steps[extra]
        return +bought

    def reached(self, extras: Counter[Extra]) -> tuple[Fighter, ...]:
        further = sum(extras[each] for each in _ONE_MORE_TARGET)
        return self.targets[: _without_overbleed(self.by.sheet, self.power) + further]

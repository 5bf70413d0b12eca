"""The tables of docs/dark-heresy-criticals.md."""

from core.dark_heresy.combat.criticals import (
    CRITICALS,
    Fatigue,
    Hurled,
    IfArmoured,
    LastingInjury,
    OnD10,
    Plain,
    Suffer,
    Test,
)
from core.dark_heresy.sheet.gear import Harm
from tests.manual.dark_heresy.cells import dice, sentence, span
from tests.manual.dark_heresy.fights import part_name
from tests.manual.tables import either

_PLAIN = {
    Plain.DEAD: ("death", "смерть"),
    Plain.DROP: ("drops the held item", "роняет то, что в руках"),
    Plain.HELD_ITEM_DESTROYED: ("the held item is destroyed", "предмет в руках уничтожен"),
    Plain.ARMOUR_DAMAGED: ("armour −1", "броня −1"),
    Plain.ARMOUR_GONE: ("armour falls to 0", "броня падает до 0"),
}
# These notes name a condition and say how long it lasts, so the condition is not listed beside them.
_NOTED = {
    "blind": "blinded",
    "blind_for_hours": "blinded",
    "half_actions_for_hours": "half_action",
    "limps_until_treated": "slowed",
    "slowed_for_hours": "slowed",
    "useless_until_treated": "useless_limb",
}


def _parts(_, row):
    noted = [Suffer(_NOTED[part.kind]) for part in row if isinstance(part, LastingInjury) and part.kind in _NOTED]
    return [_part(_, part) for part in row if part not in noted]


def _amount(_, amount):
    return amount if isinstance(amount, int) else dice(_, *amount)


def _branches(_, *branches):
    return "; ".join(f"{when}: {', '.join(_parts(_, row))}" for when, row in branches if row)


def _part(_, part):
    match part:
        case Fatigue(levels):
            return f"{_.name('fatigue')} {_amount(_, levels)}"
        case Suffer(condition, rounds):
            return f"{_.name(condition)} ({_amount(_, rounds)})" if rounds else _.name(condition)
        case LastingInjury(kind, amount):
            return f"{_.name(kind)} {_amount(_, amount)}" if amount else _.name(kind)
        case Hurled(metres, fatigue):
            thrown = either(_, "thrown {} m", "отбрасывает на {} м").format(_amount(_, metres))
            tiring = either(_, ", Fatigue {} a metre", ", Усталость {} за метр").format(fatigue)
            return thrown + tiring if fatigue else thrown
        case Test(characteristic, failed, passed):
            fails = either(_, "{} test, if failed", "{}, при провале").format(_.name(characteristic))
            return _branches(_, (fails, failed), (either(_, "if passed", "при успехе"), passed))
        case IfArmoured(then, otherwise):
            armoured, bare = either(_, "if armoured", "в броне"), either(_, "if unarmoured", "без брони")
            return _branches(_, (armoured, then), (bare, otherwise))
        case OnD10(rows):
            lows = (1, *(high + 1 for high, _row in rows[:-1]))
            faces = ((span(low, high), row) for low, (high, row) in zip(lows, rows, strict=True))
            return f"{dice(_, 1, 10)}, {_branches(_, *faces)}"
    return either(_, *_PLAIN[part])


def _table(_, harm):
    columns = {part: rows for (kind, part), rows in CRITICALS.items() if kind is harm}
    yield either(_, "Total", "Сумма"), *(sentence(part_name(_, part)) for part in columns)
    for total, rows in enumerate(zip(*columns.values(), strict=True), 1):
        yield total, *("<br>".join(map(sentence, _parts(_, row))) for row in rows)


def energy_criticals(_):
    return _table(_, Harm.ENERGY)


def impact_criticals(_):
    return _table(_, Harm.IMPACT)


def explosive_criticals(_):
    return _table(_, Harm.EXPLOSIVE)


def rending_criticals(_):
    return _table(_, Harm.RENDING)

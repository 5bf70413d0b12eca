"""The nights between fights: healing, hunger, and rising from torpor."""

from collections.abc import Iterator

from core.frozen import replace
from core.sheet.downtime import DAY, WEEK, Care, Downtime
from core.vampire.checks import bonds
from core.vampire.sheet.health import Harm, Track
from core.vampire.sheet.sheet import Sheet, Status

MONTH = 30 * DAY
AGGRAVATED_COST = 5
# Hours for a mortal to heal each box, from the first to the seventh.
HEALING_HOURS = {
    Harm.BASHING: (1, 1, 1, 1, 3, 6, 12),
    Harm.LETHAL: (DAY, 3 * DAY, WEEK, MONTH, 2 * MONTH, 3 * MONTH, 5 * MONTH),
}
# The hours in each span. Even the shortest takes a vampire to the next dusk.
_SPANS = {"night": 8, "day": DAY, "week": WEEK, "month": MONTH}
_DUSK = 20 * 3600


def _with_blood(sheet: Sheet, levels: int) -> Sheet:
    return replace(sheet, blood=sheet.blood - levels, damage=sheet.damage.healed(levels))


def _aggravated_healed(sheet: Sheet) -> Sheet:
    return replace(sheet, blood=sheet.blood - AGGRAVATED_COST, damage=sheet.damage.plus(Harm.AGGRAVATED, -1))


def _curable(sheet: Sheet) -> int:
    return sheet.damage.bashing + sheet.damage.lethal


def _awake(sheet: Sheet) -> bool:
    return sheet.status in (Status.ACTIVE, Status.INCAPACITATED)


def _vampire_rests(sheet: Sheet, nights: int) -> Sheet:
    """Healing never spends the blood that it takes to wake on the nights still to come."""
    for left in range(nights, 0, -1):
        if not _awake(sheet):
            return replace(sheet, mending=False)
        sheet = _with_blood(sheet, max(min(_curable(sheet), sheet.blood - left - 1), 0))
        mending = sheet.damage.aggravated > 0 and sheet.blood - left > AGGRAVATED_COST
        sheet = _aggravated_healed(sheet) if mending else sheet
        sheet = replace(sheet, blood=sheet.blood - 1, mending=mending)
    return sheet


def _hours_for_a_box(track: Track) -> int:
    """Bashing first, one box at a time from the lowest marked."""
    return HEALING_HOURS[Harm.BASHING if track.bashing else Harm.LETHAL][track.marked - 1]


def _mortal_rests(sheet: Sheet, hours: int) -> Sheet:
    """Time short of a box is carried over, unless it was towards a slower box that has since been healed."""
    left, track = hours, sheet.damage
    if track.marked and sheet.hours_rested < _hours_for_a_box(track):
        left += sheet.hours_rested
    while track.marked and _hours_for_a_box(track) <= left:
        left, track = left - _hours_for_a_box(track), track.healed(1)
    drained = max(sheet.drained - hours // DAY, 0)
    return replace(sheet, damage=track, hours_rested=left if track.marked else 0, drained=drained)


class VampireDowntime(Downtime[Sheet]):
    spans = tuple(_SPANS)
    seconds_a_round = 3

    def rest(self, sheet: Sheet, span: str, hunting: bool | None = None) -> Sheet:
        if sheet.status is Status.DEAD:
            return sheet
        hours, sheet = _SPANS[span], replace(sheet, drank_from=())
        if not sheet.vampire:
            return _mortal_rests(sheet, hours)
        if hunting is None:
            hunting = hours >= MONTH
        if not hunting or hours < WEEK:
            return _vampire_rests(sheet, self.nights(span))
        for _ in range(hours // DAY):
            sheet = _vampire_rests(replace(sheet, blood=sheet.limits.pool), 1) if _awake(sheet) else sheet
        return sheet

    def rest_unhealed(self, sheet: Sheet, span: str, hunting: bool | None = None) -> Sheet:
        if not _awake(sheet):
            return replace(sheet, drank_from=())
        rested = self.rest(replace(sheet, damage=Track()), span, hunting)
        return replace(rested, damage=sheet.damage, hours_rested=sheet.hours_rested)

    def can_hunt(self, sheet: Sheet, span: str) -> bool:
        return sheet.vampire and _SPANS[span] >= WEEK and _awake(sheet)

    def nights(self, span: str) -> int:
        return max(_SPANS[span] // DAY, 1)

    def clock_after(self, span: str, clock: int) -> int:
        return _DUSK

    def care(self, sheet: Sheet) -> Iterator[Care[Sheet]]:
        if sheet.status is Status.DEAD:
            return
        if sheet.staked:
            yield Care(("pull_stake",), replace(sheet, staked=False))
        if sheet.torpor:
            yield Care(("wake",), sheet.risen(), risk="gms_word")
        room = sheet.limits.pool - sheet.blood
        for points in sorted({min(each, room) for each in (1, 3, room)} - {0}):
            yield Care(("feed", points), replace(sheet, blood=sheet.blood + points))
        if _awake(sheet):
            yield from _healing(sheet)
        if sheet.willpower_spent:
            yield Care(("regain_willpower",), replace(sheet, willpower_spent=sheet.willpower_spent - 1))
        for donor in sheet.bonds:
            if (bound := bonds.deepened(sheet, donor)) != sheet:
                yield Care(("drink_again", donor), bound)


def _healing(sheet: Sheet) -> Iterator[Care[Sheet]]:
    most = min(_curable(sheet), sheet.blood)
    for levels in sorted({min(1, most), most} - {0}):
        yield Care(("heal", levels), _with_blood(sheet, levels), sheet.risk_of_spending(levels))
    if sheet.mending and sheet.damage.aggravated and sheet.blood >= AGGRAVATED_COST and sheet.willpower_left:
        healed = replace(_aggravated_healed(sheet), willpower_spent=sheet.willpower_spent + 1)
        yield Care(("heal_aggravated",), healed, sheet.risk_of_spending(AGGRAVATED_COST))

"""Narrative time between fights: rest, Fate and reloading."""

from collections.abc import Iterator

from core.dark_heresy.sheet.sheet import Sheet
from core.frozen import replace
from core.sheet.downtime import DAY, WEEK, Care, Downtime

SLEEP = 8
SECONDS_A_ROUND = 5
# Each span's hours, and whether they are spent resting and cared for.
_SPANS = {
    "hour": (1, True),
    "night": (SLEEP, True),
    "day": (DAY, True),
    "week": (WEEK, True),
    "busy_day": (DAY, False),
    "busy_week": (WEEK, False),
}


def _recovery(sheet: Sheet, *, resting: bool) -> tuple[int, int]:
    """How many hours heal how many wounds."""
    if sheet.critical:
        return WEEK, 1
    hours = DAY if sheet.severity == "lightly_wounded" else WEEK
    return hours, max(sheet.bonus("toughness"), 1) if resting else 1


class DarkHeresyDowntime(Downtime[Sheet]):
    spans = tuple(_SPANS)
    seconds_a_round = SECONDS_A_ROUND
    counts_days = True

    def rest(self, sheet: Sheet, span: str, hunting: bool | None = None) -> Sheet:
        if sheet.dead:
            return sheet
        hours, resting = _SPANS[span]
        # Time carried towards a week's healing is not days of healing for an injury that has since become light.
        left = sheet.hours_rested if sheet.hours_rested < _recovery(sheet, resting=resting)[0] else 0
        if resting or not sheet.critical:
            left += hours
        while sheet.hurt:
            needed, healed = _recovery(sheet, resting=resting)
            if needed > left:
                break
            if sheet.care_degrees is not None:
                healed = 2 * healed + sheet.care_degrees
            left, sheet = left - needed, replace(sheet.healed(healed), nursed=False, care_degrees=None)
        if not sheet.hurt:
            sheet = replace(sheet, nursed=False, care_degrees=None)
        return replace(
            sheet,
            hours_rested=left if sheet.hurt else 0,
            fatigue=0 if hours >= SLEEP else max(sheet.fatigue - hours, 0),
            characteristic_damage={key: n - hours for key, n in sheet.characteristic_damage.items() if n > hours},
            fate_spent=sheet.fate_spent if span == "hour" else 0,
        )

    def rest_unhealed(self, sheet: Sheet, span: str, hunting: bool | None = None) -> Sheet:
        rested = self.rest(sheet, span)
        return replace(
            sheet,
            fatigue=rested.fatigue,
            fate_spent=rested.fate_spent,
            characteristic_damage=rested.characteristic_damage,
        )

    def nights(self, span: str) -> int:
        return 0 if span == "hour" else max(_SPANS[span][0] // DAY, 1)

    def hours(self, span: str) -> int:
        return _SPANS[span][0]

    def care(self, sheet: Sheet) -> Iterator[Care[Sheet]]:
        if sheet.dead:
            if sheet.fate:
                yield Care(("burn_fate",), sheet.with_fate_burnt(), risk="gms_word")
            return
        if sheet.ammo or sheet.jammed:
            yield Care(("reload_all",), replace(sheet, ammo={}, jammed=()))
        if sheet.hurt:
            yield Care(("mend", 1), sheet.healed(1))
            yield Care(("mend", "in_full"), sheet.healed(sheet.critical + sheet.wounds_lost), risk="gms_word")
        if sheet.fatigue:
            yield Care(("catch_breath",), replace(sheet, fatigue=0))
        for face in dict.fromkeys(sheet.malignancies):
            kept = tuple(each for each in sheet.malignancies if each != face)
            yield Care(("strike_off", "malignancy", face), replace(sheet, malignancies=kept), risk="gms_word")
        for injury in sheet.injuries:
            others = tuple(each for each in sheet.injuries if each != injury)
            yield Care(("strike_off", injury.kind), replace(sheet, injuries=others), risk="gms_word")

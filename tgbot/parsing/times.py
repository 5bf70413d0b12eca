"""A time of day, such as `23:00`, and a stretch of time, such as `+1h 30m`."""

import re

from tgbot.i18n.glossary import SHARED, spellings

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-4])[:.]([0-5][0-9])")
_TWELVE_HOURS = re.compile(r"(1[0-2]|0?[1-9])(?:[:.]([0-5][0-9]))? ?([ap])\.?m\.?", re.IGNORECASE)
_PART = re.compile(r"([0-9]{1,5})\s*([^\W\d]+)\.?\s*")
_STRETCH = re.compile(rf"\+\s*(?:{_PART.pattern})+")
_MINUTES_IN = {"unit_minutes": 1, "unit_hours": 60, "unit_days": 24 * 60, "unit_weeks": 7 * 24 * 60}


def time_of_day(text: str) -> int | None:
    """In seconds since midnight."""
    if found := _TWELVE_HOURS.fullmatch(text):
        hour = int(found[1]) % 12 + (12 if found[3] in "pP" else 0)
        return hour * 3600 + int(found[2] or 0) * 60
    found = _TIME_OF_DAY.fullmatch(text)
    return int(found[1]) % 24 * 3600 + int(found[2]) * 60 if found else None


def stretch(text: str) -> int | None:
    """In minutes. A number needs its unit."""
    units = {word: size for key, size in _MINUTES_IN.items() for word in spellings(SHARED, key)[1:]}
    parts = _PART.findall(text.casefold()) if _STRETCH.fullmatch(text) else []
    if not parts or any(unit not in units for _, unit in parts):
        return None
    return sum(int(number) * units[unit] for number, unit in parts)


def period(text: str) -> int | None:
    """The same with no plus. A unit alone is one of it."""
    return stretch(f"+1{text}" if text.isalpha() else f"+{text}")

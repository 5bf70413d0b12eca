"""A time of day, such as `23:00`, and a stretch of time, such as `+1h 30m`."""

import re

from tgbot.i18n.glossary import SHARED, spellings

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-4])[:.]([0-5][0-9])")
_PART = re.compile(r"([0-9]{1,5})\s*([^\W\d]+)\.?\s*")
_STRETCH = re.compile(rf"\+\s*(?:{_PART.pattern})+")
_MINUTES_IN = {"unit_minutes": 1, "unit_hours": 60}
_LONG_UNITS = {"unit_days": 24 * 60, "unit_weeks": 7 * 24 * 60}


def time_of_day(text: str) -> int | None:
    """In seconds since midnight."""
    found = _TIME_OF_DAY.fullmatch(text)
    return int(found[1]) % 24 * 3600 + int(found[2]) * 60 if found else None


def stretch(text: str) -> int | None:
    """In minutes. A number needs its unit."""
    return _minutes(text, _MINUTES_IN)


def period(text: str) -> int | None:
    """The same with no plus, and with days. A unit alone is one of it."""
    return _minutes(f"+1{text}" if text.isalpha() else f"+{text}", _MINUTES_IN | _LONG_UNITS)


def _minutes(text: str, sizes: dict[str, int]) -> int | None:
    units = {word: size for key, size in sizes.items() for word in spellings(SHARED, key)[1:]}
    parts = _PART.findall(text.casefold()) if _STRETCH.fullmatch(text) else []
    if not parts or any(unit not in units for _, unit in parts):
        return None
    return sum(int(number) * units[unit] for number, unit in parts)

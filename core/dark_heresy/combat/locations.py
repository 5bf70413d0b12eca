"""Where hits land."""

from core.dark_heresy.sheet.gear import Location

_UP_TO = (
    (10, Location.HEAD),
    (20, Location.RIGHT_ARM),
    (30, Location.LEFT_ARM),
    (70, Location.BODY),
    (85, Location.RIGHT_LEG),
    (100, Location.LEFT_LEG),
)

# By the first hit: the first five, then all the rest.
_FURTHER = {
    "head": ("head", "head", "arm", "body", "arm", "body"),
    "arm": ("arm", "arm", "body", "head", "body", "arm"),
    "body": ("body", "body", "arm", "head", "arm", "body"),
    "leg": ("leg", "leg", "body", "arm", "head", "body"),
}


def at(d100: int) -> Location:
    return next(location for up_to, location in _UP_TO if d100 <= up_to)


def of_attack(roll: int) -> Location:
    """The roll with its digits swapped."""
    return at(int(f"{roll % 100:02}"[::-1]) or 100)


def series(first: Location, hits: int) -> tuple[Location, ...]:
    side = "left" if first.startswith("left") else "right"
    row = _FURTHER[first.part]
    parts = (row[min(hit, len(row) - 1)] for hit in range(hits))
    return tuple(Location(f"{side}_{part}" if part in ("arm", "leg") else part) for part in parts)

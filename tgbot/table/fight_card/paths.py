"""A move's path through the menus, as a label."""

from collections.abc import Sequence

from core.fight.distance import Metres
from core.fight.events import Who
from tgbot.i18n.language import Words

Path = Sequence[str | int | Who]


def _part(_: Words, part: str | int | Who) -> str:
    match part:
        case Who():
            return part.name
        case Metres():
            return str(_("{n} m", n=part))
        case int():
            return str(part)
    return _.menu(part)


def path_label(_: Words, path: Path) -> str:
    parts = [_part(_, each) for each in path]
    return ": ".join(parts[:2]) + "".join(f" · {part}" for part in parts[2:])


def trail(_: Words, path: Path) -> str:
    """The heading of the menu that the path leads to."""
    return " › ".join(_part(_, each) for each in path) + ":"


def care_label(_: Words, path: Path) -> str:
    """The same for Recover, where a number needs its unit if the game has a label for that."""
    match path:
        case (str(key), int(n)) if "{n}" in (label := _.menu(f"{key}_amount")):
            return label.format(n=n)
    return path_label(_, path)

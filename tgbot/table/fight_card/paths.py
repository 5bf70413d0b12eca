"""A move's path through the menus, as a label."""

from collections.abc import Sequence

from core.fight.events import Who
from tgbot.i18n.language import Words

Path = Sequence[str | int | Who]


def _parts(_: Words, path: Path) -> list[str]:
    return [
        part.name if isinstance(part, Who) else str(part) if isinstance(part, int) else _.menu(part) for part in path
    ]


def path_label(_: Words, path: Path) -> str:
    parts = _parts(_, path)
    return ": ".join(parts[:2]) + "".join(f" · {part}" for part in parts[2:])


def care_label(_: Words, path: Path) -> str:
    """The same for Recover, where a number needs its unit if the game has a label for that."""
    match path:
        case (str(key), int(n)) if "{n}" in (label := _.menu(f"{key}_amount")):
            return label.format(n=n)
    return path_label(_, path)

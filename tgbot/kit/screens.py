"""A screen is lines over rows of buttons. A button carries short ids, never names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from tgbot.i18n.language import Words
from tgbot.i18n.markup import Line, clip, plain

# The longest label that a phone shows whole, by the number of buttons in the row.
_WIDTHS = (34, 16, 9, 6, 4, 3, 2, 2)


class Verb(StrEnum):
    """What a button asks for. Buttons outlive releases, so a value is never given a new meaning."""

    AGAIN = auto()
    ALL_ATTACK = auto()
    ALSO = auto()
    ANSWER = auto()
    BACK = auto()
    BLANK = auto()
    CALL = auto()
    CARE = auto()
    CATCH = auto()
    CHOOSE = auto()
    CONFIRM = auto()
    COPY = auto()
    DELETE = auto()
    DROP = auto()
    END = auto()
    END_TURN = auto()
    FIELD = auto()
    FIGHT = auto()
    GAME = auto()
    GIVE = auto()
    GM = auto()
    GROUP = auto()
    HOUSE_RULE = auto()
    INTERJECT = auto()
    JOIN = auto()
    LANGUAGE = auto()
    LEAVE = auto()
    LIST = auto()
    LOG = auto()
    MODIFIER = auto()
    MORE = auto()
    MOVE = auto()
    NEW = auto()
    NEXT_ROUND = auto()
    NEXT_TURN = auto()
    NOTES = auto()
    NPC = auto()
    NPCS = auto()
    NUDGE = auto()
    OPEN = auto()
    OPTION = auto()
    OWN = auto()
    PICK = auto()
    PREPARE = auto()
    RACK = auto()
    READY_MADE = auto()
    RENAME = auto()
    ROLL = auto()
    RULING = auto()
    SECTION = auto()
    SET = auto()
    SIDE = auto()
    SPREAD = auto()
    START = auto()
    SWITCH = auto()
    TARGET = auto()
    TARGETS = auto()
    TICK = auto()
    UNDO = auto()
    WEAPON = auto()
    WEAPONS = auto()


@dataclass(frozen=True)
class Button:
    label: str
    verb: Verb | None = None
    args: tuple[str | int, ...] = ()
    style: Literal["primary", "success", "danger"] | None = None
    url: str | None = None


Rows = list[list[Button]]


@dataclass(frozen=True)
class Screen:
    lines: Sequence[Line]
    rows: Sequence[Sequence[Button]] = ()


def button(
    label: Line, verb: Verb, *args: str | int, style: Literal["primary", "success", "danger"] | None = None
) -> Button:
    return Button(clip(plain(label), _WIDTHS[0] + 4), verb, args, style)


def link(label: Line, url: str) -> Button:
    return Button(plain(label), url=url)


def back(_: Words) -> Button:
    return button(_("‹ Back"), Verb.BACK)


def ticked(label: Line, on: object) -> str:
    return f"✓ {plain(label)}" if on else plain(label)


def toggle(label: Line, on: object) -> str:
    return f"{'☑' if on else '☐'} {plain(label)}"


def width(label: str) -> int:
    """In letters. An emoji takes the room of two."""
    return len(label) + sum(ord(each) > 0xFFFF or each in "⏭⏩✋" for each in label)


def grid(buttons: Iterable[Button], most: int = len(_WIDTHS)) -> Rows:
    """Rows as full as they can be with no label cut off."""
    rows: Rows = []
    for each in buttons:
        row = [*rows[-1], each] if rows else []
        if 0 < len(row) <= most and all(width(other.label) <= _WIDTHS[len(row) - 1] for other in row):
            rows[-1] = row
        else:
            rows.append([each])
    return rows

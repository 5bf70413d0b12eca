"""A screen is lines over rows of buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, TypeVar

from tgbot.i18n.folding import folded
from tgbot.i18n.language import Words
from tgbot.i18n.markup import NUMBERED, Line, clip, plain
from tgbot.kit.buttons import Back, Button, TurnNames

# The longest label that a phone shows whole, by the number of buttons in the row.
_WIDTHS = (34, 16, 9, 6, 4, 3, 2, 2)
_LONGEST_LABEL, _LONGEST_NUMBERED = _WIDTHS[0] + 4, 28
_A_CROWD = 10
_ROWS_OF_NAMES = 6

T = TypeVar("T")
Style = Literal["primary", "success", "danger"]


@dataclass(frozen=True)
class InlineButton:
    label: str
    # What it asks for, or the address that it opens.
    action: Button | str
    style: Style | None = None
    # One of a list of names, which has pages when it is long.
    listed: bool = False
    # The label before it was cut.
    whole: str = ""


Rows = list[list[InlineButton]]


@dataclass(frozen=True)
class Screen:
    lines: Sequence[Line]
    rows: Sequence[Sequence[InlineButton]] = ()


@dataclass(frozen=True)
class SearchResult:
    id: str
    title: str
    about: str
    text: str


def button(label: Line, action: Button, style: Style | None = None) -> InlineButton:
    """A phone cuts a label at its end, so one that ends in a number is shortened well before that."""
    text = plain(label)
    most = _LONGEST_NUMBERED if NUMBERED.search(text) else _LONGEST_LABEL
    return InlineButton(clip(text, most), action, style, whole=text)


def told_apart(rows: Sequence[Sequence[InlineButton]]) -> Rows:
    """Labels that are alike once their ends are cut off get their ends back."""
    wholes = [each.whole for row in rows for each in row]

    def apart(each: InlineButton) -> InlineButton:
        is_cut = each.whole and each.label.endswith("…")
        return replace(each, label=clip(each.whole, _LONGEST_LABEL, wholes)) if is_cut else each

    return [list(map(apart, row)) for row in rows]


def link(label: Line, url: str) -> InlineButton:
    return InlineButton(plain(label), url)


def back(_: Words) -> InlineButton:
    return button(_("‹ Back"), Back())


def ticked(label: Line, on: object) -> str:
    return f"✓ {plain(label)}" if on else plain(label)


def toggle(label: Line, on: object) -> str:
    return f"{'☑' if on else '☐'} {plain(label)}"


def switched(items: Iterable[T], item: T, on: bool) -> tuple[T, ...]:
    """The items with that one, or without it. A second tap of a toggle changes nothing."""
    others = tuple(each for each in items if each != item)
    return (*others, item) if on else others


def width(label: str) -> int:
    """In letters. An emoji takes the room of two."""
    return len(label) + sum(ord(each) > 0xFFFF or each in "⏭⏩✋" for each in label)


def _room_for(label: str) -> int:
    """A label that ends in a number must not be cut, so its broad letters count for more."""
    return width(label) + (sum(map(label.lower().count, "mwжмфшщыю")) // 2 if NUMBERED.search(label) else 0)


def fits_a_button(label: Line) -> bool:
    """Whether neither `button` nor a phone would cut it."""
    text = plain(label)
    return width(text) <= _WIDTHS[0] and not (NUMBERED.search(text) and len(text) > _LONGEST_NUMBERED)


def grid(buttons: Iterable[InlineButton], most: int = len(_WIDTHS)) -> Rows:
    """Rows as full as they can be with no label cut off."""
    rows: Rows = []
    for each in buttons:
        row = [*rows[-1], each] if rows else []
        if 0 < len(row) <= most and all(_room_for(other.label) <= _WIDTHS[len(row) - 1] for other in row):
            rows[-1] = row
        else:
            rows.append([each])
    return rows


def paginate(
    items: Sequence[T], size: int, page: int, turn: Callable[[int], Button]
) -> tuple[Sequence[T], list[InlineButton]]:
    """One page of the items, and a button for the next page if there are several. The last page leads to the first."""
    count = max(ceil(len(items) / size), 1)
    page %= count
    next_page = [button(f"{page + 1}/{count} ›", turn((page + 1) % count))] if count > 1 else []
    return items[page * size : (page + 1) * size], next_page


def listed(buttons: Iterable[InlineButton]) -> list[InlineButton]:
    """Mark a screen's list of names. The card turns its pages and remembers which is open."""
    return [replace(each, listed=True) for each in buttons]


def page_of_names(rows: Sequence[Sequence[InlineButton]], page: int) -> Sequence[Sequence[InlineButton]]:
    """The rows, with a long list of names cut down to one page."""
    at = [nth for nth, row in enumerate(rows) if any(each.listed for each in row)]
    if len(at) <= _ROWS_OF_NAMES:
        return rows
    first, end = at[0], at[-1] + 1
    shown, next_page = paginate(rows[first:end], _ROWS_OF_NAMES - 1, page, TurnNames)
    return [*rows[:first], *shown, next_page, *rows[end:]]


def fitted(lines: Sequence[Line], rows: Rows, below: Sequence[Line] = ()) -> Screen:
    """A screen whose lines fold if they do not fit above the rows, or above a page of them."""
    return Screen(folded(lines, page_of_names(rows, 0), below), rows)


def crowd(buttons: Iterable[InlineButton]) -> list[InlineButton]:
    """Many numbered names are shortened to go three in a row, unless two would then look alike."""

    def shortened(each: InlineButton) -> InlineButton:
        labels = (clip(each.label, most) for most in range(_WIDTHS[2], 5, -1) if NUMBERED.search(each.label))
        return replace(each, label=next((label for label in labels if _room_for(label) <= _WIDTHS[2]), each.label))

    whole = listed(buttons)
    short = list(map(shortened, whole))
    return short if len({each.label for each in short}) == len(whole) > _A_CROWD else whole

"""The buttons that lead to a sheet's parts: its sections, racks, lists and specialties."""

from collections.abc import Callable, Iterable
from typing import Any

from core.sheet.form import Form
from tgbot.i18n.language import Words
from tgbot.kit import Button, InlineButton
from tgbot.kit.screens import Rows, button, grid, paginate

_ROWS_ON_A_PAGE = 8


class OpenSection(Button, verb="section"):
    section: str


class OpenRack(Button, verb="rack"):
    rack: str


class OpenList(Button, verb="named_list"):
    key: str


class OpenSpecialties(Button, verb="specialties"): ...


def opens(form: Form[Any], part: str) -> Button:
    if part in form.sections:
        return OpenSection(part)
    if part in form.racks:
        return OpenRack(part)
    return OpenList(part) if part in form.lists else OpenSpecialties()


def neighbours(_: Words, form: Form[Any], part: str) -> Rows:
    """The other parts of its group, so that none needs a button on the summary."""
    others = dict.fromkeys(each for group in form.groups.values() if part in group for each in group if each != part)
    return grid((button(f"{_.menu(each)} ›", opens(form, each)) for each in others), most=3)


def paged(buttons: Iterable[InlineButton], most: int, page: int, turn: Callable[[int], Button]) -> Rows:
    rows = grid(buttons, most=most)
    if len(rows) <= _ROWS_ON_A_PAGE + 1:
        return rows
    shown, next_page = paginate(rows, _ROWS_ON_A_PAGE, page, turn)
    return [*shown, next_page]

"""A sheet's lists: its Merits, bonds, belongings and the like."""

from collections.abc import Iterable
from dataclasses import dataclass

from tgbot.features.sheets.editor import neighbours
from tgbot.features.sheets.edits import write
from tgbot.i18n.markup import Line, bold, dotted
from tgbot.kit import Button, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid, listed
from tgbot.parsing.edits import headed, wording
from tgbot.table.sheet_card import SHEET, Open, opened

feature = Feature()

# More dots than this would leave no room in the row for a name.
_DOTS_IN_A_ROW = 3


@dataclass(frozen=True)
class AtList(Open):
    key: str


class SetEntry(Button, verb="entry"):
    name: str
    rating: int


def _with_dots(name: str, rating: int, ratings: Iterable[int]) -> list[InlineButton]:
    dots = (button("●" if each <= rating else "○", SetEntry(name, each)) for each in ratings)
    return [button(f"✖ {name}", SetEntry(name, 0)), *dots]


def _draw_list(view: View, at: AtList) -> Screen:
    _, sheet = opened(view, at)
    form = sheet.form
    key = find(key_of(at.key), form.lists)
    lines: list[Line] = [dotted(bold(sheet.name), _.title(key)), _.menu(f"{key}_hint")]
    entries, ratings = form.listed(sheet.sheet, key), form.lists[key]
    if 0 < len(ratings) <= _DOTS_IN_A_ROW:
        rows = [_with_dots(name, rating, ratings) for name, rating in entries.items()]
    else:
        labels = {name: f"✖ {name} {rating}" if ratings else f"✖ {_.name(name)}" for name, rating in entries.items()}
        rows = grid((button(label, SetEntry(name, 0)) for name, label in labels.items()), most=2)
    return Screen(lines, [*map(listed, rows), *neighbours(_, form, key), [back(_)]])


LIST = feature.state("sheet_list", AtList, who=owner, draw=_draw_list, card=SHEET)


@LIST.on(SetEntry)
def set_entry(request: Request, at: AtList, tapped: SetEntry) -> Go:
    _, sheet = opened(request, at)
    key = find(key_of(at.key), sheet.form.lists)
    name = find(tapped.name, sheet.form.listed(sheet.sheet, key))
    write(request, sheet, sheet.form.set_listed(sheet.sheet, key, name, tapped.rating))
    return LIST(at)


@LIST.typed()
def add_entries(request: Request, at: AtList) -> Go:
    _, sheet = opened(request, at)
    key, changed = find(key_of(at.key), sheet.form.lists), sheet.sheet
    for part in wording.parts(request.text):
        dropped = part.startswith(("-", "−"))
        edit = headed.read_entry(sheet.rules, part) or headed.list_entry(sheet.rules, key, part, dropped=dropped)
        changed = edit.made(sheet.form, changed)
    write(request, sheet, changed)
    return LIST(at).at_the_bottom()

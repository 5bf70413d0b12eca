"""A sheet's lists of free names: Merits, Flaws, blood bonds, derangements and belongings."""

from dataclasses import dataclass

from tgbot.features.sheets.editing.parts import neighbours
from tgbot.features.sheets.edits import write
from tgbot.i18n.markup import Line, bold, dotted
from tgbot.kit import Button, Feature, Go, Request, Screen, View, find
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid
from tgbot.parsing.edits import lists, wording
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


def _draw(view: View, at: AtList) -> Screen:
    _, sheet = opened(view, at)
    form = sheet.form
    key = find(key_of(at.key), form.lists)
    lines: list[Line] = [dotted(bold(sheet.name), _.title(key)), _.menu(f"{key}_hint")]
    entries, ratings = form.listed(sheet.sheet, key), form.lists[key]
    if 0 < len(ratings) <= _DOTS_IN_A_ROW:
        rows = [
            [button(f"✖ {name}", SetEntry(name, 0)), *(button("●○"[n > rating], SetEntry(name, n)) for n in ratings)]
            for name, rating in entries.items()
        ]
    else:
        labels = {name: f"✖ {name} {rating}" if ratings else f"✖ {_.name(name)}" for name, rating in entries.items()}
        rows = grid((button(label, SetEntry(name, 0)) for name, label in labels.items()), most=2)
    return Screen(lines, [*rows, *neighbours(_, form, key), [back(_)]])


LIST = feature.state("sheet_list", AtList, who=owner, draw=_draw, card=SHEET)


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
        edit = lists.read(sheet.rules, part) or lists.entry(sheet.rules, key, part, dropped=part.startswith(("-", "−")))
        changed = edit.made(sheet.form, changed)
    write(request, sheet, changed)
    return LIST(at).at_the_bottom()

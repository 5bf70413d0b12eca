"""A sheet's lists of free names: blood bonds and derangements."""

from collections.abc import Iterator
from dataclasses import dataclass

from tgbot.cards.edits import write
from tgbot.cards.sheet import SHEET, SUMMARY, Open, Row, opened
from tgbot.i18n.markup import Line, bold, dotted
from tgbot.kit import Button, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.buttons import key_of
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid
from tgbot.parsing.edits import lists, wording

feature = Feature()


@dataclass(frozen=True)
class AtList(Open):
    key: str


class OpenList(Button, verb="named_list"):
    key: str


class SetEntry(Button, verb="entry"):
    name: str
    rating: int


@SUMMARY.shows(Row.PARTS, order=10)
def _button(view: View, at: Open) -> Iterator[InlineButton]:
    _, sheet = opened(view, at)
    if sheet.form.lists:
        yield button(_.menu("lists"), OpenList(next(iter(sheet.form.lists))))


def _draw(view: View, at: AtList) -> Screen:
    _, sheet = opened(view, at)
    form = sheet.form
    key = find(key_of(at.key), form.lists)
    lines: list[Line] = [dotted(bold(sheet.name), _.title(key)), _.menu(f"{key}_hint")]
    rows = []
    for name, rating in form.listed(sheet.sheet, key).items():
        steps = (button("●" if n <= rating else "○", SetEntry(name, n)) for n in form.lists[key])
        rows.append([button(f"✖ {_.name(name)}", SetEntry(name, 0)), *steps])
    others = (button(f"{_.title(each)} ›", OpenList(each)) for each in form.lists if each != key)
    return Screen(lines, [*rows, *grid([back(_), *others], most=2)])


LIST = feature.state("sheet_list", AtList, who=owner, draw=_draw, card=SHEET)


@SUMMARY.on(OpenList)
@LIST.on(OpenList)
def open_list(request: Request, at: Open, tapped: OpenList) -> Go:
    return LIST(AtList(at.character, find(tapped.key, opened(request, at)[1].form.lists)))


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

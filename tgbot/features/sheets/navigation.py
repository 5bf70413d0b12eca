"""From the summary to a part of the sheet, and from one part to its neighbours."""

from collections.abc import Iterator

from tgbot.features.sheets import editor, gear, lists, specialties
from tgbot.kit import Feature, Go, InlineButton, Request, View, find
from tgbot.kit.screens import button
from tgbot.table.sheet_card import SUMMARY, Open, Row, opened

feature = Feature()


@SUMMARY.shows(Row.PARTS)
def _group_buttons(view: View, at: Open) -> Iterator[InlineButton]:
    _, sheet = opened(view, at)
    return (button(_.menu(key), editor.opens(sheet.form, group[0])) for key, group in sheet.form.groups.items())


def open_section(request: Request, at: Open, tapped: editor.OpenSection) -> Go:
    return editor.SECTION(editor.AtSection(at.character, find(tapped.section, opened(request, at)[1].form.sections)))


def open_rack(request: Request, at: Open, tapped: editor.OpenRack) -> Go:
    return gear.RACK(gear.AtRack(at.character, find(tapped.rack, opened(request, at)[1].form.racks)))


def open_list(request: Request, at: Open, tapped: editor.OpenList) -> Go:
    return lists.LIST(lists.AtList(at.character, find(tapped.key, opened(request, at)[1].form.lists)))


for _state in SUMMARY, editor.SECTION, gear.RACK, lists.LIST:
    _state.on(editor.OpenSection)(open_section)
    _state.on(editor.OpenRack)(open_rack)
    _state.on(editor.OpenList)(open_list)
    _state.leads(editor.OpenSpecialties, specialties.SPECIALTIES)

"""Setting a sheet's traits, by taps or by typing."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from core.sheet.form import Form
from tgbot.delivery import jobs
from tgbot.features.sheets import edits
from tgbot.features.sheets.edits import Typed, write
from tgbot.i18n.language import Words
from tgbot.i18n.markup import bold, clip, dotted
from tgbot.kit import Back, Button, Event, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import Rows, back, button, grid, paginate
from tgbot.parsing import typed_edits
from tgbot.services.characters import OpenSheet
from tgbot.table.sheet_card import SHEET, Open, open_now, opened

feature = Feature()

_ROWS_ON_A_PAGE = 8
_LONGEST_VALUE = 18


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


def paged(buttons: Iterable[InlineButton], most: int, page: int) -> Rows:
    rows = grid(buttons, most=most)
    if len(rows) <= _ROWS_ON_A_PAGE + 1:
        return rows
    shown, next_page = paginate(rows, _ROWS_ON_A_PAGE, page, TurnPage)
    return [*shown, next_page]


@dataclass(frozen=True)
class AtSection(Open):
    section: str
    _: KW_ONLY
    page: int = 0


@dataclass(frozen=True)
class AtField(AtSection):
    field: str
    _: KW_ONLY
    page_of_values: int = 0


class OpenField(Button, verb="field"):
    field: str


class TurnPage(Button, verb="page"):
    page: int


class SetValue(Button, verb="set"):
    field: str
    value: str


class Clear(Button, verb="clear"): ...


def _shown(_: Words, sheet: OpenSheet, field: str) -> str:
    """Somebody's own words are not looked up in the glossary."""
    value = sheet.form.value(sheet.sheet, field)
    return (_.name(str(value)) if value in sheet.form.choices(sheet.sheet, field) else str(value)) or "—"


def _draw_section(view: View, at: AtSection) -> Screen:
    _, sheet = opened(view, at)
    fields = (
        button(f"{_.title(field)} {clip(_shown(_, sheet, field), _LONGEST_VALUE)}", OpenField(field))
        for field in sheet.form.sections[at.section]
    )
    lines = [dotted(bold(sheet.name), _.menu(at.section)), _("Tap a trait, then its value.")]
    return Screen(lines, [*paged(fields, 2, at.page), *neighbours(_, sheet.form, at.section), [back(_)]])


def _draw_field(view: View, at: AtField) -> Screen:
    _, sheet = opened(view, at)
    now, usual = sheet.form.value(sheet.sheet, at.field), sheet.form.usual(sheet.sheet, at.field)
    is_text = at.field in sheet.form.free_text
    values = (
        button(_.title(str(value)), SetValue(at.field, str(value)), "primary" if value == now else None)
        for value in (sorted(usual, key=lambda each: _.title(str(each))) if is_text else usual)
    )
    hint = _("Tap the new value, or type it.") if usual else _.menu(f"{at.field}_hint")
    lines = [dotted(bold(sheet.name), f"{_.title(at.field)}: {_shown(_, sheet, at.field)}"), hint]
    clear = [button(_("🗑 Delete"), Clear())] if is_text and now else []
    return Screen(lines, [*paged(values, 8, at.page_of_values), [back(_), *clear]])


SECTION = feature.state("section", AtSection, who=owner, draw=_draw_section, card=SHEET)
FIELD = feature.state("value", AtField, who=owner, draw=_draw_field, card=SHEET)
FIELD.leads(Back, SECTION)
FIELD.on(TurnPage)(lambda request, at, tapped: FIELD(replace(at, page_of_values=tapped.page)))
SECTION.on(TurnPage)(lambda request, at, tapped: SECTION(replace(at, page=tapped.page)))


def _section(at: AtField) -> Go:
    return SECTION(AtSection(at.character, at.section, page=at.page))


@FIELD.on(Clear)
def clear(request: Request, at: AtField, tapped: Clear) -> Go:
    _, sheet = opened(request, at)
    write(request, sheet, sheet.form.set(sheet.sheet, at.field, ""))
    return _section(at)


@SECTION.on(OpenField)
def open_field(request: Request, at: AtSection, tapped: OpenField) -> Go:
    field = find(tapped.field, opened(request, at)[1].form.fields)
    return FIELD(AtField(at.character, at.section, field, page=at.page))


@FIELD.on(SetValue)
def set_value(request: Request, at: AtField, tapped: SetValue) -> Go:
    _, sheet = opened(request, at)
    field = find(tapped.field, sheet.form.fields)
    before = sheet.sheet
    changed = sheet.form.set(before, field, find(tapped.value, sheet.form.choices(before, field)))
    write(request, sheet, changed)
    if over := edits.over_limit(_, sheet.form, before, changed):
        request.say(*over)
    return _section(at)


@FIELD.typed(when=lambda request, at: not edits.starts_a_paste(request))
def type_value(request: Request, at: AtField) -> Go:
    _, sheet = opened(request, at)
    text = request.wait_for(jobs.parse(typed_edits.for_field, _, sheet.rules, sheet.sheet, at.field, request.text))
    return edits.edit(request, Typed(at.character, text), then=_section(at))


@feature.on(Event.TEXT, when=lambda request: request.card and open_now(request))
def type_edits(request: Request) -> Go:
    at = open_now(request)
    assert at
    return edits.edit(request, Typed(at.character, request.text))

"""Setting a sheet's traits, by taps or by typing."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace

from tgbot.cards import edits
from tgbot.cards.edits import Typed, write
from tgbot.cards.sheet import SHEET, SUMMARY, Open, Row, open_now, opened
from tgbot.delivery import jobs
from tgbot.i18n.markup import bold, dotted
from tgbot.kit import Back, Button, Event, Feature, Go, InlineButton, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid
from tgbot.parsing import typed_edits

feature = Feature()

_ROWS_ON_A_PAGE = 9


@dataclass(frozen=True)
class AtSection(Open):
    section: str
    _: KW_ONLY
    page: int = 0


@dataclass(frozen=True)
class AtField(AtSection):
    field: str


class OpenSection(Button, verb="section"):
    section: str


class OpenField(Button, verb="field"):
    field: str


class TurnPage(Button, verb="page"):
    page: int


class SetValue(Button, verb="set"):
    field: str
    value: str


@SUMMARY.shows(Row.PARTS)
def _section_buttons(view: View, at: Open) -> Iterator[InlineButton]:
    _, sheet = opened(view, at)
    return (button(_.menu(section), OpenSection(section)) for section in sheet.form.sections)


def _draw_section(view: View, at: AtSection) -> Screen:
    _, sheet = opened(view, at)
    fields = (
        button(f"{_.title(field)} {_.name(str(sheet.form.value(sheet.sheet, field)))}", OpenField(field))
        for field in sheet.form.sections[at.section]
    )
    rows = grid(fields, most=2)
    pages = [rows[start : start + _ROWS_ON_A_PAGE] for start in range(0, len(rows), _ROWS_ON_A_PAGE)]
    page = at.page % len(pages)
    turn = [button(f"{page + 1}/{len(pages)} ›", TurnPage((page + 1) % len(pages)))] if pages[1:] else []
    lines = [dotted(bold(sheet.name), _.menu(at.section)), _("Tap a trait, then its value.")]
    return Screen(lines, [*pages[page], *grid(turn), [back(_)]])


def _draw_field(view: View, at: AtField) -> Screen:
    _, sheet = opened(view, at)
    now = sheet.form.value(sheet.sheet, at.field)
    values = (
        button(_.title(str(value)), SetValue(at.field, str(value)), "primary" if value == now else None)
        for value in sheet.form.usual(sheet.sheet, at.field)
    )
    lines = [dotted(bold(sheet.name), f"{_.title(at.field)}: {_.name(str(now))}"), _("Tap the new value, or type it.")]
    return Screen(lines, [*grid(values), [back(_)]])


SECTION = feature.state("section", AtSection, who=owner, draw=_draw_section, card=SHEET)
FIELD = feature.state("value", AtField, who=owner, draw=_draw_field, card=SHEET)
FIELD.leads(Back, SECTION)


@SUMMARY.on(OpenSection)
def open_section(request: Request, at: Open, tapped: OpenSection) -> Go:
    return SECTION(AtSection(at.character, find(tapped.section, opened(request, at)[1].form.sections)))


@SECTION.on(TurnPage)
def turn_page(request: Request, at: AtSection, tapped: TurnPage) -> Go:
    return SECTION(replace(at, page=tapped.page))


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
    return SECTION(AtSection(at.character, at.section, page=at.page))


@FIELD.typed(when=lambda request, at: not edits.starts_a_paste(request))
def type_value(request: Request, at: AtField) -> Go:
    _, sheet = opened(request, at)
    text = request.wait_for(jobs.parse(typed_edits.for_field, _, sheet.rules, sheet.sheet, at.field, request.text))
    return edits.edit(
        request, Typed(at.character, text), then=SECTION(AtSection(at.character, at.section, page=at.page))
    )


@feature.on(Event.TEXT, when=lambda request: request.card and open_now(request))
def type_edits(request: Request) -> Go:
    at = open_now(request)
    assert at
    return edits.edit(request, Typed(at.character, request.text))

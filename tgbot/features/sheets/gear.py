"""A sheet's racks: its weapons, armour, talents and powers."""

import re
from dataclasses import dataclass, field, replace

from tgbot.features.sheets.editor import TurnPage, neighbours, paged
from tgbot.features.sheets.edits import write
from tgbot.games import custom_items
from tgbot.games.registry import GAMES
from tgbot.i18n.markup import bold, dotted, italic
from tgbot.kit import Button, Event, Feature, Go, Request, Screen, View, find
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid, ticked
from tgbot.table.sheet_card import SHEET, SUMMARY, Open, ask, open_now, opened

feature = Feature()

_WEAPONS = "weapons"
_DICE = re.compile(r"\d[dкдk]\d", re.IGNORECASE)


@dataclass(frozen=True)
class AtRack(Open):
    rack: str
    page: int = field(default=0, kw_only=True)


@dataclass(frozen=True)
class TypedItem(AtRack):
    text: str


class OfClass(Button, verb="of_class"):
    kind: str


class Take(Button, verb="give"):
    item: str


class Drop(Button, verb="drop"):
    item: str


class DropOwn(Drop, verb="drop_own"): ...


class AddOwn(Button, verb="own"): ...


def _draw_rack(view: View, at: AtRack) -> Screen:
    _, sheet = opened(view, at)
    catalogue, held = sheet.form.racks[at.rack], sheet.form.held(sheet.sheet, at.rack)
    items = [button(ticked(each, True), DropOwn(each)) for each in dict.fromkeys(held) if each not in catalogue]
    for each in catalogue:
        count = f" ×{held.count(each)}" if held.count(each) > 1 else ""
        items.append(button(ticked(_.title(each) + count, each in held), Drop(each) if each in held else Take(each)))
        if each in held and each in sheet.form.stacking:
            items.append(button(f"+ {_.title(each)}", Take(each)))
    lines = [dotted(bold(sheet.name), _.menu(at.rack)), _("Tap to take it or to put it away.")]
    last = [back(_), button(_("✍️ Your own"), AddOwn())]
    return Screen(lines, [*paged(items, 2, at.page), *neighbours(_, sheet.form, at.rack), last])


def _ask_item(view: View, at: AtRack) -> Screen:
    _ = opened(view, at)[0]
    return ask(_, _.menu(f"own_{at.rack}_hint"))


def _ask_class(view: View, item: TypedItem) -> Screen:
    _, sheet = opened(view, item)
    kinds = (button(_.title(each), OfClass(each)) for each in custom_items.classes(sheet.rules, item.rack, item.text))
    return Screen([italic(item.text), _("Which class of weapon is it?")], [*grid(kinds, most=3), [back(_)]])


WHICH_CLASS = feature.state("own_item_class", TypedItem, who=owner, draw=_ask_class, card=SHEET)
RACK = feature.state("rack", AtRack, who=owner, draw=_draw_rack, card=SHEET)
OWN_ITEM = feature.state("own_item", AtRack, who=owner, draw=_ask_item, card=SHEET)
RACK.leads(AddOwn, OWN_ITEM)
RACK.on(TurnPage)(lambda request, at, tapped: RACK(replace(at, page=tapped.page)))


@RACK.on(Take)
def take(request: Request, at: AtRack, tapped: Take) -> Go:
    _, sheet = opened(request, at)
    write(request, sheet, sheet.form.give(sheet.sheet, at.rack, find(tapped.item, sheet.form.racks[at.rack])))
    return RACK(at)


@RACK.on(DropOwn)
@RACK.on(Drop)
def drop(request: Request, at: AtRack, tapped: Drop) -> Go:
    _, sheet = opened(request, at)
    items = sheet.form.held(sheet.sheet, at.rack) if isinstance(tapped, DropOwn) else sheet.form.racks[at.rack]
    write(request, sheet, sheet.form.drop(sheet.sheet, at.rack, find(tapped.item, items)))
    return RACK(at)


def _add_own(request: Request, item: TypedItem) -> Go:
    _, sheet = opened(request, item)
    if custom_items.classes(sheet.rules, item.rack, item.text):
        return WHICH_CLASS(item).at_the_bottom()
    added = custom_items.add(sheet.rules, sheet.sheet, item.rack, item.text)
    write(request, sheet, added)
    if lines := GAMES[sheet.rules.id].own_item_lines(_, added, item.rack, custom_items.tidy(item.text)):
        request.say(*lines)
    return SUMMARY(Open(item.character)).at_the_bottom()


@OWN_ITEM.typed()
def add_own(request: Request, at: AtRack) -> Go:
    return _add_own(request, TypedItem(at.character, at.rack, request.text))


@WHICH_CLASS.on(OfClass)
def choose_class(request: Request, item: TypedItem, tapped: OfClass) -> Go:
    _, sheet = opened(request, item)
    kind = find(tapped.kind, custom_items.classes(sheet.rules, item.rack, item.text))
    return _add_own(request, replace(item, text=f"{item.text}, {kind}"))


def _typed_weapon(request: Request) -> TypedItem | None:
    """A weapon with its dice needs no trip to its own screen, since no edit has dice."""
    at = open_now(request) if request.card else None
    if at is None or "\n" in request.text or not _DICE.search(request.text):
        return None
    _, sheet = opened(request, at)
    if not custom_items.fits(sheet.rules, sheet.sheet, _WEAPONS, request.text):
        return None
    return TypedItem(at.character, _WEAPONS, request.text)


@feature.on(Event.TEXT, when=_typed_weapon)
def type_weapon(request: Request) -> Go:
    item = _typed_weapon(request)
    assert item
    return _add_own(request, item)

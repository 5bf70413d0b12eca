"""The sheet's More…: its name, notes and own traits, copying and deleting."""

from dataclasses import replace

from core.refusal import require
from core.sheet.sheet import MAX_NOTES
from tgbot.features.sheets import edits
from tgbot.features.sheets.edits import Typed, write
from tgbot.i18n.language import phrase
from tgbot.i18n.markup import BLANK, Line, bold, italic
from tgbot.kit import Button, Feature, Go, Request, Screen, View
from tgbot.kit.guards import owner
from tgbot.kit.screens import back, button, grid, toggle
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters, tables
from tgbot.services.sheets import portraits
from tgbot.table import redrawing
from tgbot.table.fight_card import publishing
from tgbot.table.sheet_card import SHEET, SHEETS, SUMMARY, Open, Row, ask, opened

feature = Feature()


class More(Button, verb="more"): ...


class Rename(Button, verb="rename"): ...


class EditNotes(Button, verb="notes"): ...


class AddTrait(Button, verb="own"): ...


class Copy(Button, verb="copy"): ...


class LeaveFight(Button, verb="leave"): ...


class Delete(Button, verb="delete"): ...


class Confirm(Button, verb="confirm"): ...


class KeepAsTemplate(Button, verb="tick"):
    on: bool


class KeepAsRecurring(Button, verb="recurring"):
    on: bool


SUMMARY.offers(phrase("More…"), More(), Row.LAST, order=1)


def _draw(view: View, at: Open) -> Screen:
    _, sheet = opened(view, at)
    is_template, recurring = sheet.character.is_template, sheet.character.recurring
    buttons = [
        button(_("✏️ Rename"), Rename()),
        button(_("📝 Notes"), EditNotes()),
        button(_("Own trait"), AddTrait()),
        button(_("Copy"), Copy()),
        button(toggle(_("NPC template"), is_template), KeepAsTemplate(not is_template)),
        *([button(toggle(_("Recurring"), recurring), KeepAsRecurring(not recurring))] if is_template else []),
        button(_("Leave the fight"), LeaveFight()) if sheet.fight else button(_("🗑 Delete"), Delete()),
    ]
    lines: list[Line] = [bold(sheet.name), *map(italic, sheet.sheet.notes.splitlines()[:50])]
    if is_template:
        lines += [BLANK, _("As the GM, add it to a fight with /npc and its name, or from your private screen.")]
        lines.append(
            _("A recurring NPC keeps wounds and ammunition from fight to fight, and is in one fight at a time.")
        )
    return Screen(lines, [*grid(buttons, most=2), [back(_)]])


def _ask_name(view: View, at: Open) -> Screen:
    _ = view.words
    return ask(_, _("Type the new name."))


def _ask_notes(view: View, at: Open) -> Screen:
    _ = view.words
    return ask(_, _("Type the notes, in place of the old ones. A dash clears them. Only you and your GM see them."))


def _ask_trait(view: View, at: Open) -> Screen:
    _ = opened(view, at)[0]
    return ask(_, _.menu("own_trait_hint"))


def _ask_to_delete(view: View, at: Open) -> Screen:
    _, sheet = opened(view, at)
    question = _("Delete the sheet <b>{name}</b>? This cannot be undone.", name=sheet.name)
    return Screen([question], [[back(_), button(_("Yes, delete"), Confirm(), "danger")]])


OPTIONS = feature.state("more", Open, who=owner, draw=_draw, card=SHEET)
RENAMING = feature.state("renaming", Open, who=owner, draw=_ask_name, card=SHEET)
NOTES = feature.state("notes", Open, who=owner, draw=_ask_notes, card=SHEET)
OWN_TRAIT = feature.state("own_trait", Open, who=owner, draw=_ask_trait, card=SHEET)
DELETING = feature.state("deleting", Open, who=owner, draw=_ask_to_delete, card=SHEET)
SUMMARY.leads(More, OPTIONS)
OPTIONS.leads(Rename, RENAMING)
OPTIONS.leads(EditNotes, NOTES)
OPTIONS.leads(AddTrait, OWN_TRAIT)
OPTIONS.leads(Delete, DELETING)


@RENAMING.typed()
def rename(request: Request, at: Open) -> Go:
    _, sheet = opened(request, at)
    sheet.rename(request.text)
    publishing.refresh_if_changed(request, sheet.fight)
    redrawing.characters(request, [sheet.character])
    return SUMMARY(at).at_the_bottom()


@NOTES.typed()
def write_notes(request: Request, at: Open) -> Go:
    (_, sheet), text = opened(request, at), request.text.strip()
    require(len(text) <= MAX_NOTES, Unreadable.TOO_LONG, limit=MAX_NOTES)
    write(request, sheet, replace(sheet.sheet, notes="" if text in ("-", "–", "—") else text))
    return SUMMARY(at).at_the_bottom()


@OWN_TRAIT.typed()
def write_own_traits(request: Request, at: Open) -> Go:
    return edits.edit(request, Typed(at.character, request.text, own_traits=True)).at_the_bottom()


@OPTIONS.on(Copy)
def copy(request: Request, at: Open, tapped: Copy) -> Go:
    _, sheet = opened(request, at)
    name = _("{name} (copy)", name=sheet.name[:50]).unescape()
    made = characters.create(request.person, _.game, name, sheet.lasting_sheet)
    if portrait := portraits.of(sheet.character):
        portraits.keep(made, portrait)
    return SUMMARY(Open(made.id))


@OPTIONS.on(KeepAsTemplate)
def keep_as_template(request: Request, at: Open, tapped: KeepAsTemplate) -> Go:
    sheet = opened(request, at)[1]
    sheet.keep_as_template(tapped.on)
    redrawing.characters(request, [sheet.character])
    return OPTIONS(at)


@OPTIONS.on(KeepAsRecurring)
def keep_as_recurring(request: Request, at: Open, tapped: KeepAsRecurring) -> Go:
    opened(request, at)[1].keep_as_recurring(tapped.on)
    return OPTIONS(at)


@OPTIONS.on(LeaveFight)
def leave_fight(request: Request, at: Open, tapped: LeaveFight) -> Go:
    _, sheet = opened(request, at)
    sheet.leave_fight()
    publishing.refresh_if_changed(request, sheet.fight)
    return SUMMARY(at)


@DELETING.on(Confirm)
def delete(request: Request, at: Open, tapped: Confirm) -> Go:
    sheet = opened(request, at)[1]
    seated_at = tables.of_character(sheet.character)
    sheet.delete()
    redrawing.characters(request, [], *seated_at)
    return SHEETS()

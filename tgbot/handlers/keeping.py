"""The sheet's More…: its name, notes and own traits, copying and deleting. Also recovery, and /forget."""

import re
from dataclasses import replace
from typing import Any

from core.fight import codec
from core.fight.downtime import Care
from core.fight.state import MAX_NOTES
from core.refusal import require
from tgbot.handlers import desk, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.editor import Editing
from tgbot.handlers.visit import Visit
from tgbot.parsing.unreadable import Unreadable
from tgbot.services import characters, forgetting
from tgbot.services.denials import Denied
from tgbot.views import menus, sheets

_OWN_TRAIT = re.compile(r"(?P<name>.{1,64}?)(?:[\s:=]+\+?(?P<value>[0-9]{1,3}))?")


def more(visit: Visit) -> Place:
    editing = Editing(visit)
    character = editing.opened.character
    screen = sheets.more(*editing.shown, is_template=character.is_template, in_fight=bool(editing.opened.game))
    return visit.show(screen, Place.MORE)


def ask_name(visit: Visit) -> Place:
    _ = visit.words
    return visit.show(sheets.ask(_, _("Type the new name.")), Place.RENAMING)


def rename(visit: Visit) -> None:
    editing = Editing(visit)
    editing.opened.rename(visit.text)
    publishing.publish_if_changed(editing.opened.game)
    editing.summary_at_the_bottom()


def ask_notes(visit: Visit) -> Place:
    _ = visit.words
    question = _("Type the notes, in place of the old ones. A dash clears them. Only you and your GM see them.")
    return visit.show(sheets.ask(_, question), Place.NOTES)


def write_notes(visit: Visit) -> None:
    editing, text = Editing(visit), visit.text.strip()
    require(len(text) <= MAX_NOTES, Unreadable.TOO_LONG, limit=MAX_NOTES)
    editing.write(replace(editing.opened.sheet, notes="" if text in "-–—" else text))
    editing.summary_at_the_bottom()


def ask_own_trait(visit: Visit) -> Place:
    _ = Editing(visit).words
    return visit.show(sheets.ask(_, _.menu("own_trait_hint")), Place.OWN_TRAIT)


def write_own_trait(visit: Visit) -> None:
    editing = Editing(visit)
    sheet = editing.opened.sheet
    for line in visit.text.splitlines():
        found = _OWN_TRAIT.fullmatch(" ".join(line.split()).removeprefix("-").strip())
        require(found, Unreadable.EDIT, text=line)
        assert found
        value = None if line.strip().startswith("-") else int(found["value"] or 0)
        sheet = editing.form.set_own_trait(sheet, found["name"], value)
    editing.write(sheet)
    editing.summary_at_the_bottom()


def copy(visit: Visit) -> Place:
    opened = Editing(visit).opened
    _, character = visit.words, opened.character
    name = _("{name} (copy)", name=character.name[:50]).unescape()
    return desk.show_sheet(
        visit, characters.create(visit.person, character.ruleset, name, opened.rules.after_fight(opened.sheet))
    )


def keep_as_template(visit: Visit) -> Place:
    Editing(visit).opened.keep_as_template(bool(visit.number()))
    return more(visit)


def leave_fight(visit: Visit) -> Place:
    opened = Editing(visit).opened
    opened.leave_fight()
    publishing.publish_if_changed(opened.game)
    return Editing(visit).summary()


def ask_to_delete(visit: Visit) -> Place:
    return visit.show(sheets.deleting(visit.words, Editing(visit).opened.character.name), Place.DELETING)


def delete(visit: Visit) -> Place:
    Editing(visit).opened.delete()
    return desk.show_list(visit)


def ask_to_forget(visit: Visit) -> None:
    desk.open_desk(visit, lambda visit: visit.show(sheets.forgetting(visit.words), Place.FORGETTING))


def forget(visit: Visit) -> None:
    _ = visit.words
    forgetting.forget(visit.person)
    visit.say(_("Done: your sheets and settings are deleted."))


def _cares(editing: Editing) -> list[Care[Any]]:
    require(not editing.opened.fighting, Denied.SHEET_IN_FIGHT, name=editing.opened.character.name)
    return list(editing.opened.rules.downtime.care(editing.opened.sheet))


def _offer_care(editing: Editing) -> Place:
    if not _cares(editing):
        return editing.summary()
    return editing.visit.show(sheets.care(*editing.shown), Place.CARE, hurt=codec.dump_sheet(editing.opened.sheet))


def _sheet_has_changed(editing: Editing) -> bool:
    """The buttons go by position, and a rest or a ruling may have changed the list under them."""
    _ = editing.words
    changed: bool = editing.visit.card.draft["hurt"] != codec.dump_sheet(editing.opened.sheet)
    if changed:
        editing.outdate_buttons()
        editing.visit.toast(_("The sheet has changed meanwhile. Choose again."))
    return changed


def recover(visit: Visit) -> Place:
    """Healing, feeding and reloading between fights."""
    return _offer_care(Editing(visit))


def choose_care(visit: Visit) -> Place:
    editing = Editing(visit)
    if _sheet_has_changed(editing):
        return _offer_care(editing)
    if (care := visit.item(_cares(editing))).risk:
        screen = menus.confirmation(editing.words, editing.opened.character.name, care.path, care.risk, visit.number())
        return visit.show(screen, Place.CARE)
    return take_care(visit)


def take_care(visit: Visit) -> Place:
    editing = Editing(visit)
    if not _sheet_has_changed(editing):
        editing.write(visit.item(_cares(editing)).sheet)
        editing.outdate_buttons()
    return _offer_care(editing)

"""Editing the open sheet, by taps or by typing."""

from typing import Any

from core.refusal import require
from tgbot.cards import story
from tgbot.games import custom_items
from tgbot.handlers import desk, publishing
from tgbot.handlers.cards import Place
from tgbot.handlers.visit import Visit
from tgbot.i18n.matching import matches
from tgbot.parsing import typed_edits
from tgbot.services import characters
from tgbot.services.characters import OpenSheet
from tgbot.services.denials import Denied
from tgbot.views import sheets


class Editing:
    def __init__(self, visit: Visit) -> None:
        require("character" in visit.card.draft, Denied.OLD_BUTTON)
        self.visit = visit
        self.opened = OpenSheet(characters.own(visit.person, visit.card.draft["character"]), visit.dice)
        self.form = self.opened.rules.form
        self.words = visit.words.about(self.opened.rules.id)

    @property
    def shown(self) -> tuple[Any, str, Any]:
        """What every screen of the editor starts from."""
        return self.words, self.opened.character.name, self.opened.sheet

    def write(self, sheet: Any) -> None:
        self.opened.write(sheet)
        publishing.publish_if_changed(self.opened.game)

    def outdate_buttons(self) -> None:
        """For a list whose buttons go by position, once that list has changed."""
        self.visit.card.version += 1
        self.visit.card.save()

    def summary_at_the_bottom(self) -> None:
        desk.open_desk(self.visit, lambda visit: self.summary())

    def summary(self) -> Place:
        return desk.show_sheet(self.visit, self.opened.character)

    def section(self, key: str) -> Place:
        return self.visit.show(sheets.section(*self.shown, key), Place.SECTION, section=key)

    def rack(self, key: str) -> Place:
        return self.visit.show(sheets.rack(*self.shown, key), Place.RACK, rack=key)


def summary(visit: Visit) -> Place:
    return Editing(visit).summary()


def open_section(visit: Visit) -> Place:
    editing = Editing(visit)
    return editing.section(visit.key(editing.form.sections))


def back_to_section(visit: Visit) -> Place:
    return Editing(visit).section(visit.card.draft["section"])


def open_field(visit: Visit) -> Place:
    editing = Editing(visit)
    field = visit.key(editing.form.fields)
    return visit.show(sheets.values(*editing.shown, field), Place.VALUE, field=field)


def set_value(visit: Visit) -> Place:
    editing = Editing(visit)
    form, sheet = editing.form, editing.opened.sheet
    field = visit.key(form.fields)
    editing.write(form.set(sheet, field, visit.key(form.choices(sheet, field), at=1)))
    return editing.section(visit.card.draft["section"])


def open_rack(visit: Visit) -> Place:
    editing = Editing(visit)
    return editing.rack(visit.key(editing.form.racks))


def give(visit: Visit) -> Place:
    editing, rack = Editing(visit), visit.card.draft["rack"]
    editing.write(editing.form.give(editing.opened.sheet, rack, visit.key(editing.form.racks[rack])))
    return editing.rack(rack)


def drop(visit: Visit) -> Place:
    editing, rack = Editing(visit), visit.card.draft["rack"]
    form, sheet = editing.form, editing.opened.sheet
    if visit.press and "".join(visit.press.args).isdecimal():
        key = visit.item(form.held(sheet, rack))
        editing.outdate_buttons()
    else:
        key = visit.key(form.racks[rack])
    editing.write(form.drop(sheet, rack, key))
    return editing.rack(rack)


def _write_and_report(editing: Editing, sheet: Any) -> None:
    _, changes = editing.words, editing.form.changes(editing.opened.sheet, sheet)
    editing.write(sheet)
    editing.visit.say("✓ " + story.changes(_, changes) if changes else _("It was like that already."))


def type_edits(visit: Visit) -> Place:
    editing = Editing(visit)
    _write_and_report(editing, typed_edits.apply(editing.words, editing.opened.rules, editing.opened.sheet, visit.text))
    return editing.summary()


def type_value(visit: Visit) -> Place:
    editing, field, text = Editing(visit), visit.card.draft["field"], visit.text.strip()
    form, sheet = editing.form, editing.opened.sheet
    named = matches(text, typed_edits.word_choices(editing.opened.rules, sheet, field))
    is_number = text.removeprefix("-").isdecimal() and len(text) < 7
    if field in form.free_text and len(named) != 1:
        named = [" ".join(text.split())]
    if not is_number and len(named) != 1:
        return type_edits(visit)
    _write_and_report(editing, form.set(sheet, field, named[0] if len(named) == 1 else int(text)))
    return editing.section(visit.card.draft["section"])


def ask_own_item(visit: Visit) -> Place:
    _ = Editing(visit).words
    return visit.show(sheets.ask(_, _.menu(f"own_{visit.card.draft['rack']}_hint")), Place.OWN_ITEM)


def write_own_item(visit: Visit) -> None:
    editing = Editing(visit)
    editing.write(custom_items.add(editing.opened.rules, editing.opened.sheet, visit.card.draft["rack"], visit.text))
    editing.summary_at_the_bottom()
